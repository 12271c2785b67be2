#include "pipeline/optimize.h"

#include "base/clock.h"
#include "cost/tuning.h"
#include "ir/fold.h"
#include "ir/unify.h"
#include "pipeline/emit.h"
#include "pipeline/saved_choice.h"
#include "pipeline/saved_search.h"
#include "pipeline/scramble.h"
#include "pipeline/verify.h"
#include <inttypes.h>

#define EXTRACT_BACKSTOP_SECONDS 60.0
/* A predicted time that is less than this share better is a tie, and one within the other needs measuring. */
#define TIME_TIE 0.005
#define TIME_DOUBT 0.15

typedef struct {
  Profile *profile;
  Store *store; /* NULL if nothing is to be kept */
  Ir *ir;
  const Program *input;
  const OptimizeOptions *options;
  Optimization *result;
  OptimizeReport *report;
  PriceCache prices;
  Text key;
  double lower_bound;
  bool has_choice_to_save;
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

static void forget_best(Optimization *result) {
  program_free(&result->best);
  result->best_nodes.count = 0;
  free(result->choice);
  result->choice = NULL;
}

static void keep_input(Job *job) {
  forget_best(job->result);
  program_copy(&job->result->best, job->input);
  program_prune(&job->result->best, job->ir);
}

static void adopt(Job *job, const Extraction *extraction) {
  Optimization *result = job->result;
  forget_best(result);
  result->choice = extraction->choice;
  job->lower_bound = extraction->lower_bound;
  job->report->out_of_time |= extraction->out_of_time;
  if (!emit_program(&result->search, &result->menu, result->choice, &result->best, &result->best_nodes))
    keep_input(job);
}

static void extract_best(Job *job) {
  Optimization *result = job->result;
  menu_price(&result->menu, &job->prices);
  if (job->options->scramble) scramble_costs(&result->menu, &result->search, job->options->scramble);
  Extraction extraction;
  if (!extract(&result->menu.problem, &(ExtractOptions){.effort = 1, .seconds = EXTRACT_BACKSTOP_SECONDS},
               &extraction))
    return keep_input(job);
  job->has_choice_to_save = !extraction.out_of_time;
  adopt(job, &extraction);
}

static double call_cost(const Job *job, const Program *program, Groups *guesses) {
  return profile_price_program(job->profile, &job->prices.scope, program, guesses).call;
}

/* Times the winner's kernels and extracts again, until the winner holds no guesses or the time is up. If the
 * input is about as fast, it is timed too, so that a guess is not compared with a measurement. */
static bool measure_and_extract(Job *job, bool *finished, Diag *diag) {
  double start = clock_seconds();
  MeasureOptions measuring = {start + job->options->measure_seconds - job->report->measuring_seconds,
                              job->options->progress, &job->report->warnings};
  Groups guesses = {0};
  bool fine = true;
  for (size_t measured = 1; fine && measured;) {
    guesses.count = 0;
    double after = call_cost(job, &job->result->best, &guesses);
    if (!guesses.count && after <= (1 - TIME_DOUBT) * call_cost(job, job->input, &guesses)) guesses.count = 0;
    fine = profile_measure(job->profile, &job->prices.scope, &guesses, &measuring, &measured, diag);
    if (fine && measured) extract_best(job);
  }
  *finished = !guesses.count;
  job->report->measuring_seconds += clock_seconds() - start;
  vec_free(&guesses);
  return fine;
}

/* A program that has used up a budget under one profile gets more time there only from a larger one. */
static bool measure_within_budget(Job *job, Diag *diag) {
  Text subject = {0}, spent = {0};
  text_printf(&subject, "%s; %" PRIx64 "\n", profile_identity(job->profile),
              profile_model_fingerprint(job->profile).low);
  text_append(&subject, text_string(&job->key), job->key.count);
  StoreBytes key = {subject.at, subject.count};
  StoreLookup found = job->store ? store_get_result(job->store, "budget", key, &spent, diag) : STORE_MISS;
  bool finished = true,
       exhausted = found == STORE_HIT && strtod(text_string(&spent), NULL) >= job->options->measure_seconds;
  bool fine = found != STORE_FAILED && (exhausted || measure_and_extract(job, &finished, diag));
  if (fine && !finished && job->store) {
    spent.count = 0;
    text_printf(&spent, "%.17g", job->options->measure_seconds);
    fine = store_put_result(job->store, "budget", key, (StoreBytes){spent.at, spent.count}, diag);
  }
  vec_free(&spent);
  vec_free(&subject);
  return fine;
}

/* The input stays unless the winner is cheaper, or as cheap and shorter. */
static void settle(Job *job) {
  OptimizeReport *report = job->report;
  double after = call_cost(job, &job->result->best, NULL);
  double before = profile_price_rival(job->profile, &job->prices.scope, job->input, &job->result->best);
  double slack = profile_fuses(job->profile) ? TIME_TIE : 0;
  bool shorter = count_ops(job->ir, &job->result->best) < count_ops(job->ir, job->input);
  if (after == before ? !shorter : after > (1 - slack) * before) {
    keep_input(job);
    after = before;
  }
  report->cost_before += before;
  report->cost_after += after;
  report->lower_bound += job->lower_bound < after ? job->lower_bound : after;
}

static bool saturate(Job *job, const SearchOptions *options, const char *label, Diag *diag) {
  Search *search = &job->result->search;
  bool loaded;
  progress_report(job->options->progress, "saturating", 0, 0);
  SearchKeeping keeping = {job->store,
                           options,
                           &job->key,
                           label,
                           profile_unit(job->profile),
                           profile_model_fingerprint(job->profile).low ^ job->options->scramble};
  if (!saved_search_saturate(&keeping, search, &loaded, diag)) return false;
  job->report->cached_blocks += loaded;
  job->report->nodes += egraph_node_count(search->terms.graph);
  if (search->stop != EGRAPH_SATURATED) job->report->stop = search->stop;
  return true;
}

static bool choose(Job *job, Diag *diag) {
  Search *search = &job->result->search;
  job->prices = (PriceCache){.profile = job->profile,
                             .scope = cost_scope(job->ir, job->input, search->terms.options.symbols)};
  progress_report(job->options->progress, "extracting", 0, 0);
  menu_build(&job->result->menu, search, profile_fuses(job->profile) || job->options->scramble & 2);
  /* An inspector reads the prices of all nodes. */
  bool keeps = !job->options->scramble && !job->options->inspector.inspect;
  ChoiceKeeping keeping = {keeps ? job->store : NULL, &job->key, &job->result->menu, &job->prices};
  Extraction saved;
  StoreLookup found = saved_choice_load(&keeping, &saved, diag);
  if (found == STORE_HIT) adopt(job, &saved);
  if (found == STORE_MISS) extract_best(job);
  bool fine = found != STORE_FAILED && (!profile_measures(job->profile) || measure_within_budget(job, diag));
  if (fine && job->has_choice_to_save && job->result->choice)
    fine = saved_choice_save(&keeping, job->result->choice, job->lower_bound, diag);
  if (fine && !job->options->scramble) settle(job);
  price_cache_free(&job->prices);
  return fine;
}

bool optimize_program(Workspace *workspace, Ir *ir, Program *program, const char *label,
                      const OptimizeOptions *options, Optimization *result, OptimizeReport *report,
                      Diag *diag) {
  SearchOptions searching = options->search;
  searching.terms.tiles = options->scramble ? scramble_tiles(&options->scramble)
                                            : (TileSource){propose_tiles, workspace->profile};
  if (!options->sizes_are_unified && !is_disabled(&searching, "cast")) unify_sizes(ir, program);
  *result = (Optimization){0};
  if (!search_open(&result->search, ir, program, &searching, diag)) return false;
  Job job = {.profile = workspace->profile,
             .store = label ? workspace->store : NULL,
             .ir = ir,
             .input = program,
             .options = options,
             .result = result,
             .report = report};
  if (job.store) saved_search_key(ir, program, &searching, &job.key);
  bool fine = saturate(&job, &searching, label, diag) && choose(&job, diag) &&
              (!options->verify || verify_steps(result, label, report, diag));
  if (!fine) optimization_free(result);
  vec_free(&job.key);
  return fine;
}

void optimization_free(Optimization *result) {
  search_close(&result->search);
  program_free(&result->best);
  vec_free(&result->best_nodes);
  menu_free(&result->menu);
  free(result->choice);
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
    CostScope scope = cost_scope(&ir, &program, own.search.terms.symbols);
    if (options->inspector.inspect)
      options->inspector.inspect(options->inspector.context,
                                 &(Inspection){block, import, &result, workspace->profile, scope});
    report->folded_constants += fold_constants(&ir, &result.best);
    report->weight_cost += profile_price_program(workspace->profile, &scope, &result.best, NULL).weights;
    profile_respell(workspace->profile, &ir, &result.best);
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
  module_fold_loop_bounds(module);
  if (!is_disabled(&options->search, "cast")) module_fold_opaque_casts(module);
  import_list_blocks(module, &blocks);
  bool fine = true;
  for (size_t i = 0; fine && i < blocks.count; i++)
    fine = optimize_block(workspace, module, &blocks.at[i], name, options, report, diag);
  vec_free(&blocks);
  return fine && module_verify(module, diag);
}

void optimize_report_free(OptimizeReport *report) {
  vec_free(&report->left_alone);
  vec_free(&report->warnings);
}

void optimize_print_cost(double cost, const char *unit, Text *out) {
  if (strcmp(unit, "seconds") != 0)
    text_printf(out, "%.0f %s", cost, unit);
  else if (cost > 0 && cost < 1e-4)
    text_printf(out, "%.3g us", 1e6 * cost);
  else
    text_printf(out, "%.4g ms", 1e3 * cost);
}
