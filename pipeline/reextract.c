#include "pipeline/reextract.h"

#include "base/memory.h"
#include "pipeline/saved_block.h"

/* The same values without their surroundings. A constant of the block becomes an argument, since the database
 * has no data for it; the arguments are the same whichever of them the program reads. */
static void detach(Ir *ir, const Program *block, const Program *from, Program *program) {
  program_copy(program, from);
  uint32_t *arguments = NEW(uint32_t, block->constants.count); /* of each constant, plus one */
  vec_each (value, &block->values) {
    const Op *op = op_at(ir, value->op);
    if (op->kind != OP_CONSTANT || arguments[op->number]) continue;
    vec_push(&program->inputs, (Input){.type = op->type, .is_weight = true});
    arguments[op->number] = (uint32_t)program->inputs.count;
  }
  vec_each (value, &program->values) {
    Op op = op_blank(OP_INPUT, op_at(ir, value->op)->type);
    if (op_at(ir, value->op)->kind == OP_CONSTANT) {
      op.number = arguments[op_at(ir, value->op)->number] - 1;
      value->op = op_intern(ir, &op);
    }
    value->pinned = false;
    value->destination = NO_VALUE;
  }
  free(arguments);
}

static Module *export_detached(SavedBlock *block, const Program *from, const char *label,
                               const ExportOptions *options) {
  const char *at = strrchr(label, '@');
  Program program = {0};
  detach(&block->ir, &block->program, from, &program);
  Module *module = export_module(&block->ir, &program, at && at[1] ? at + 1 : "main", options);
  program_free(&program);
  return module;
}

/* MLIR's verifier has the last word on whether a block may be searched. It gets a copy, since an export adds
 * to the pools, which are part of the key. */
static bool is_valid(const StoredGraph *stored, Diag *diag) {
  SavedBlock copy;
  Module *module = saved_block_read(stored, &copy) ? export_detached(&copy, &copy.program, "", NULL) : NULL;
  bool valid = module && module_verify(module, diag);
  module_free(module);
  saved_block_free(&copy);
  return valid;
}

static bool read_block(const ReextractOptions *options, StoredGraph *stored, SavedBlock *block, Diag *diag) {
  Store *store = store_open(&(StoreOptions){.path = options->workspace.database, .must_exist = true}, diag);
  bool fine = store && optimize_may_write(store, &options->paths, diag) &&
              store_load_named_graph(store, options->name, SAVED_SETTINGS_POOL, stored, diag);
  if (fine && !(is_valid(stored, diag) && saved_block_read(stored, block)))
    fine = diag_error(diag, store_path(store),
                      "the e-graph '%s' cannot stand alone: it is malformed, is from another version, or has "
                      "element types that only its source spells; run 'packsat opt' on that",
                      options->name);
  if (fine && block->had_extra_rules && !options->optimize.search.extra_rules)
    fine = diag_error(diag, store_path(store), "the e-graph '%s' was made with --rules; give that file again",
                      options->name);
  store_close(store);
  return fine;
}

static bool extract_block(Workspace *workspace, const ReextractOptions *options, SavedBlock *block,
                          const char *label, OptimizeReport *report, Diag *diag) {
  OptimizeOptions optimize = options->optimize;
  optimize.sizes_are_unified = true;
  optimize.search = block->options;
  optimize.export.reorders_sums = !block->options.terms.exact;
  optimize.search.extra_rules = options->optimize.search.extra_rules;
  if (options->optimize.search.max_nodes) optimize.search.max_nodes = options->optimize.search.max_nodes;
  Optimization result;
  if (!optimize_program(workspace, &block->ir, &block->program, label, &optimize, &result, report, diag))
    return false;
  CostScope scope = cost_scope(&block->ir, &block->program, &block->symbols);
  report->weight_cost = profile_price_program(workspace->profile, &scope, &result.best, NULL).weights;
  report->blocks = 1;
  Optimized detached = {.module = export_detached(block, &result.best, label, &optimize.export)};
  bool fine = module_verify(detached.module, diag) &&
              optimize_write(workspace, &detached, report, &options->paths, diag);
  optimized_free(&detached);
  optimization_free(&result);
  return fine;
}

bool reextract(const ReextractOptions *options, Workspace *workspace, OptimizeReport *report, Diag *diag) {
  StoredGraph stored = {0};
  SavedBlock block = {0};
  *workspace = (Workspace){0};
  bool fine = read_block(options, &stored, &block, diag) &&
              workspace_open(workspace, &options->workspace, block.options.terms.exact,
                             options->optimize.progress, diag) &&
              extract_block(workspace, options, &block, stored.label, report, diag);
  saved_block_free(&block);
  stored_graph_free(&stored);
  return fine;
}
