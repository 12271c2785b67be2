#include "pipeline/optimize.h"

#include "base/clock.h"
#include "ir/fold.h"
#include "ir/unify.h"
#include "pipeline/emit.h"
#include "pipeline/scramble.h"

#define EXTRACT_BACKSTOP_SECONDS 60.0

typedef struct {
  Profile *profile;
  Ir *ir;
  const Program *input;
  const OptimizeOptions *options;
  Optimization *result;
  OptimizeReport *report;
  PriceCache prices;
  Menu menu;
  double lower_bound;
} Job;

static uint32_t propose_tiles(void *profile, const ContractionShape *shape, Tile tiles[TILE_MAX_PROPOSALS]) {
  return profile_propose_tiles(profile, shape, tiles);
}

static bool is_disabled(const SearchOptions *options, const char *family) {
  for (size_t i = 0; i < options->disabled_count; i++)
    if (!strncmp(options->disabled[i], family, strlen(family))) return true;
  return false;
}

static size_t count_ops(const Ir *ir, const Program *program) {
  size_t count = 0;
  vec_each (value, &program->values) count += op_at(ir, value->op)->operand_count != 0;
  return count;
}

static void keep_input(Job *job) {
  program_free(&job->result->best);
  job->result->best_nodes.count = 0;
  program_copy(&job->result->best, job->input);
  program_prune(&job->result->best, job->ir);
}

static void extract_best(Job *job) {
  Optimization *result = job->result;
  Extraction extraction;
  menu_price(&job->menu, &job->prices);
  if (job->options->scramble) scramble_costs(&job->menu, &result->search, job->options->scramble);
  program_free(&result->best);
  result->best_nodes.count = 0;
  bool found = extract(&job->menu.problem,
                       &(ExtractOptions){.effort = 1, .seconds = EXTRACT_BACKSTOP_SECONDS}, &extraction);
  if (!found ||
      !emit_program(&result->search, &job->menu, extraction.choice, &result->best, &result->best_nodes))
    keep_input(job);
  if (!found) return;
  job->lower_bound = extraction.lower_bound;
  job->report->out_of_time |= extraction.out_of_time;
  free(extraction.choice);
}

/* Times the winner's kernels and extracts again, until the winner holds no guesses or the time is up. */
static bool extract_measured(Job *job, Diag *diag) {
  MeasureOptions measuring = {clock_seconds() + job->options->measure_seconds, job->options->progress,
                              &job->report->warnings};
  Groups guesses = {0};
  bool fine = true;
  for (size_t measured = 1; fine && measured; guesses.count = 0) {
    extract_best(job);
    if (!profile_measures(job->profile)) break;
    profile_price_program(job->profile, &job->prices.scope, &job->result->best, &guesses);
    fine = profile_measure(job->profile, &job->prices.scope, &guesses, &measuring, &measured, diag);
  }
  vec_free(&guesses);
  return fine;
}

/* The input stays unless the winner is cheaper, or as cheap with fewer ops. */
static void settle(Job *job) {
  if (job->options->scramble) return;
  OptimizeReport *report = job->report;
  ProgramCost before = profile_price_program(job->profile, &job->prices.scope, job->input, NULL);
  ProgramCost after = profile_price_program(job->profile, &job->prices.scope, &job->result->best, NULL);
  if (after.call > before.call || (after.call == before.call && count_ops(job->ir, &job->result->best) >=
                                                                    count_ops(job->ir, job->input))) {
    keep_input(job);
    after = profile_price_program(job->profile, &job->prices.scope, &job->result->best, NULL);
  }
  report->cost_before += before.call;
  report->cost_after += after.call;
  report->lower_bound += job->lower_bound < after.call ? job->lower_bound : after.call;
}

bool optimize_program(Workspace *workspace, Ir *ir, Program *program, const char *label,
                      const OptimizeOptions *options, Optimization *result, OptimizeReport *report,
                      Diag *diag) {
  (void)label;
  SearchOptions searching = options->search;
  searching.terms.tiles = (TileSource){propose_tiles, workspace->profile};
  if (options->scramble) searching.terms.tiles = scramble_tiles(&options->scramble);
  if (!is_disabled(&searching, "cast")) unify_sizes(ir, program);
  *result = (Optimization){0};
  if (!search_open(&result->search, ir, program, &searching, diag)) return false;
  progress_report(options->progress, "saturating", 0, 0);
  search_add(&result->search, program);
  search_saturate(&result->search);
  report->nodes += egraph_node_count(result->search.terms.graph);
  if (result->search.stop != EGRAPH_SATURATED) report->stop = result->search.stop;

  Job job = {
      workspace->profile,
      ir,
      program,
      options,
      result,
      report,
      .prices = {.profile = workspace->profile, .scope = cost_scope(ir, program, searching.terms.symbols)}};
  progress_report(options->progress, "extracting", 0, 0);
  menu_build(&job.menu, &result->search, profile_fuses(job.profile) || options->scramble & 2);
  bool fine = extract_measured(&job, diag);
  if (fine)
    settle(&job);
  else
    optimization_free(result);
  menu_free(&job.menu);
  price_cache_free(&job.prices);
  return fine;
}

void optimization_free(Optimization *result) {
  search_close(&result->search);
  program_free(&result->best);
  vec_free(&result->best_nodes);
}

static void report_import(const Import *import, OptimizeReport *report) {
  const ImportSummary *summary = import_summary(import);
  report->blocks++;
  report->ops += summary->understood + summary->opaque.count;
  report->opaque_ops += summary->opaque.count;
  vec_each (opaque, &summary->opaque)
    text_printf(&report->left_alone, "%s:%u:%u: %s: %s\n", opaque->op.file, opaque->op.line,
                opaque->op.column, opaque->op.op_name, opaque->reason);
}

static bool optimize_block(Workspace *workspace, Module *module, const ModuleBlock *block, const char *name,
                           const OptimizeOptions *options, OptimizeReport *report, Diag *diag) {
  Ir ir = {0};
  Program program = {0};
  Optimization result;
  Text label = {0};
  text_printf(&label, "%s@%s", name, block->function);
  Import *import = import_block(module, block, &options->import, &ir, &program);
  report_import(import, report);
  AssumedBlock assumed = {options->assumptions, import};
  Symbols symbols = assumed_symbols(&assumed);
  OptimizeOptions own = *options;
  if (options->assumptions) own.search.terms.symbols = &symbols;
  bool usable = !ir.overflowed && import_summary(import)->understood;
  bool fine = !usable || optimize_program(workspace, &ir, &program, label.at, &own, &result, report, diag);
  if (usable && fine) {
    report->folded_constants += fold_constants(&ir, &result.best);
    CostScope scope = cost_scope(&ir, &program, own.search.terms.symbols);
    report->weight_cost += profile_price_program(workspace->profile, &scope, &result.best, NULL).weights;
    export_block(import, &result.best, &options->export);
    optimization_free(&result);
  }
  import_free(import);
  program_free(&program);
  ir_free(&ir);
  vec_free(&label);
  return fine;
}

bool optimize_module(Workspace *workspace, Module *module, const char *name, const OptimizeOptions *options,
                     OptimizeReport *report, Diag *diag) {
  ModuleBlocks blocks = {0};
  module_inline_calls(module);
  import_list_blocks(module, &blocks);
  OptimizeOptions remaining = *options;
  bool fine = true;
  for (size_t i = 0; fine && i < blocks.count; i++) {
    double start = clock_seconds();
    fine = optimize_block(workspace, module, &blocks.at[i], name, &remaining, report, diag);
    remaining.measure_seconds -= clock_seconds() - start;
  }
  vec_free(&blocks);
  return fine && module_verify(module, diag);
}

void optimize_report_free(OptimizeReport *report) {
  vec_free(&report->left_alone);
  vec_free(&report->warnings);
}
