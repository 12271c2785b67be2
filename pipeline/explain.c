#include "pipeline/explain.h"

#include "base/memory.h"
#include "egraph/export.h"
#include "pipeline/page.h"
#include <inttypes.h>
#include <math.h>

typedef struct {
  Explanation *explanation;
  const char *unit;
  Page page;
  uint32_t exported_nodes;
} Explainer;

/* What became of one source op. */
typedef struct {
  double before, after;
  Text steps;
  bool is_rewritten; /* beyond being put into normal form */
} Fate;

static void print_change(double before, double after, const char *unit, Text *out) {
  optimize_print_cost(before, unit, out);
  text_printf(out, " -> ");
  optimize_print_cost(after, unit, out);
  if (before == after) return;
  text_printf(out, after < before ? ", saves " : ", spends ");
  optimize_print_cost(fabs(before - after), unit, out);
}

static void add_costs(const Version *version, uint32_t origin_count, bool is_after, Fate *fates) {
  for (const Account *account = version->accounts;
       account < version->accounts + version->program->values.count; account++) {
    Fate *fate = &fates[account->origin == IR_NONE ? origin_count : account->origin];
    if (account->stage != STAGE_WEIGHT) *(is_after ? &fate->after : &fate->before) += account->cost;
  }
}

static bool only_restates(const EGraph *graph, const PathStep *step) {
  return step->rule != EGRAPH_NONE &&
         egraph_rule(graph, step->rule)->ruleset == egraph_find_ruleset(graph, "lift");
}

/* The last is for whatever serves no op in particular. */
static Fate *list_fates(const Story *story) {
  const Terms *terms = &story->block->optimization->search.terms;
  Fate *fates = NEW(Fate, story->origin_count + 1);
  add_costs(&story->before, story->origin_count, false, fates);
  add_costs(&story->after, story->origin_count, true, fates);
  vec_each (step, &story->path) {
    uint32_t origin = story_origin_of_step(story, step);
    Fate *fate = &fates[origin == IR_NONE ? story->origin_count : origin];
    Text *out = &fate->steps;
    fate->is_rewritten |= !only_restates(terms->graph, step);
    text_printf(out, "  %-26s ", path_rule_name(terms->graph, step));
    path_print_node(terms, step->from, out);
    text_printf(out, "  =>  ");
    path_print_node(terms, step->to, out);
    text_printf(out, "\n");
  }
  return fates;
}

static void print_fates(const Story *story, const Fate *fates, const char *unit, Text *out) {
  for (uint32_t origin = 0; origin <= story->origin_count; origin++) {
    const Fate *fate = &fates[origin];
    if (fate->before == fate->after && !fate->is_rewritten) continue;
    SourceOp op = import_origin(story->block->import, origin == story->origin_count ? IR_NONE : origin);
    text_printf(out, "%s:%u:%u: %s: ", op.file, op.line, op.column,
                *op.op_name ? op.op_name : "other values");
    print_change(fate->before, fate->after, unit, out);
    text_printf(out, "\n%s", text_string(&fate->steps));
  }
}

/* Gives a text for each value of the output. Changes to weights need no reason, and are only counted. */
static Text *print_remaining(const Story *story, const char *unit, Text *out) {
  const Program *program = story->after.program;
  Text *reasons = NEW(Text, program->values.count);
  Alternatives alternatives = {0};
  uint32_t on_weights = 0;
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    const Account *account = &story->after.accounts[id.at];
    if (!story_changes_layout(story->ir, program_op(program, story->ir, id))) continue;
    on_weights += account->stage == STAGE_WEIGHT;
    if (account->stage == STAGE_WEIGHT) continue;
    story_print_reason(story, id, &alternatives, &reasons[id.at]);
    text_printf(out, "remains: ");
    op_print(story->ir, program_value(program, id)->op, out);
    text_printf(out, ", for ");
    optimize_print_cost(account->cost, unit, out);
    text_printf(out, "\n  %s\n", reasons[id.at].at);
  }
  if (on_weights)
    text_printf(out, "remains: %u %s of weights, free as that is done once\n", on_weights,
                on_weights == 1 ? "pack or transpose" : "packs or transposes");
  alternatives_free(&alternatives);
  return reasons;
}

typedef struct {
  const Terms *terms;
  double *costs; /* by node */
} GraphExport;

static void print_attribute(void *context, uint32_t sort, uint32_t value, Text *out) {
  const Terms *terms = ((const GraphExport *)context)->terms;
  if (sort == egraph_find_sort(terms->graph, "Op"))
    op_print(terms->ir, (OpId){value}, out);
  else if (sort == egraph_find_sort(terms->graph, "Permutation"))
    path_print_permutation(terms->ir, (PermutationId){value}, out);
  else
    text_printf(out, "%u", value);
}

static double node_cost(void *context, uint32_t node) { return ((const GraphExport *)context)->costs[node]; }

/* Each node is priced as a kernel of its own. */
static void export_graph(const Inspection *block, Text *out) {
  Search *search = &block->optimization->search;
  EGraph *graph = search->terms.graph;
  GraphExport export = {&search->terms, NEW(double, egraph_id_count(graph))};
  PriceCache prices = {.profile = block->profile, .scope = block->scope};
  Menu menu = {0};
  menu_build(&menu, search, false);
  menu_price(&menu, &prices);
  for (uint32_t id = 0; id < egraph_id_count(graph); id++)
    export.costs[id] = egraph_node(graph, id).table < TERM_NIL ? INFINITY : 0;
  for (size_t i = 0; i < menu.candidates.count; i++)
    export.costs[menu.candidates.at[i].nodes[ROLE_MAIN]] = menu.problem.nodes.at[i].cost;
  out->count = 0;
  egraph_export_json(
      graph, &(EgraphExport){&export, print_attribute, node_cost, search->roots.at, search->roots.count},
      out);
  menu_free(&menu);
  price_cache_free(&prices);
  free(export.costs);
}

static void explain_block(void *context, const Inspection *block) {
  Explainer *explainer = context;
  Explanation *explanation = explainer->explanation;
  Text *out = &explanation->text;
  Story story;
  story_open(&story, block);
  text_printf(out, "%s%s@%s: ", out->count ? "\n" : "", block->block->is_function_body ? "" : "a block in ",
              block->block->function);
  print_change(story.before.cost, story.after.cost, explainer->unit, out);
  text_printf(out, block->optimization->choice ? "\n" : "\nnothing better than the input was found\n");
  Fate *fates = list_fates(&story);
  print_fates(&story, fates, explainer->unit, out);
  Text *reasons = print_remaining(&story, explainer->unit, out), *steps = NEW(Text, story.origin_count + 1);
  for (uint32_t origin = 0; origin <= story.origin_count; origin++) steps[origin] = fates[origin].steps;
  if (explanation->wants_page) page_add_block(&explainer->page, &story, steps, reasons);
  uint32_t nodes = egraph_node_count(block->optimization->search.terms.graph);
  if (explanation->wants_graph && nodes > explainer->exported_nodes)
    explainer->exported_nodes = nodes, export_graph(block, &explanation->graph);
  for (uint32_t origin = 0; origin <= story.origin_count; origin++) vec_free(&steps[origin]);
  for (size_t at = 0; at < story.after.program->values.count; at++) vec_free(&reasons[at]);
  free(steps);
  free(reasons);
  free(fates);
  story_close(&story);
}

static void print_report(const OptimizeReport *report, Text *out) {
  if (!out->count) text_printf(out, "there is no tensor code that packsat understands\n");
  if (report->opaque_ops) text_printf(out, "\nleft alone:\n%s", text_string(&report->left_alone));
  if (report->stop != EGRAPH_SATURATED)
    text_printf(out, "\nthe search ended at its %s\n", egraph_stop_name(report->stop));
  if (report->checked_steps + report->unchecked_steps)
    text_printf(out, "\n%" PRIu64 " of %" PRIu64 " steps were checked by sampling\n", report->checked_steps,
                report->checked_steps + report->unchecked_steps);
}

bool explain_module(Workspace *workspace, Module *module, const char *name, const OptimizeOptions *options,
                    Explanation *explanation, Diag *diag) {
  Explainer explainer = {.explanation = explanation, .unit = profile_unit(workspace->profile)};
  OptimizeOptions inspected = *options;
  OptimizeReport report = {0};
  inspected.inspector = (Inspector){explain_block, &explainer};
  bool fine = optimize_module(workspace, module, name, &inspected, &report, diag);
  print_report(&report, &explanation->text);
  if (explanation->wants_page) page_finish(&explainer.page, name, explainer.unit, &explanation->page);
  if (fine && explanation->wants_graph && !explanation->graph.count)
    fine = diag_error(diag, name, "there is no tensor code to make an e-graph of");
  optimize_report_free(&report);
  return fine;
}
