/* Seeded traces of engine calls, replayed beside the naive e-graph. A failing trace is shrunk and printed. */
#include "base/memory.h"
#include "base/random.h"
#include "egraph/explain.h"
#include "egraph/image.h"
#include "egraph/rules.h"
#include "tests/support/naive_egraph.h"
#include "tests/unit/unit.h"
#include <string.h>

/* A symbol is a table, except that each leaf is a symbol of its own. */
static const char declarations[] = "(datatype E (Leaf i64) (F E) (G E E) (H E E E) (K E E))";
static const char *const table_names[] = {"Leaf", "F", "G", "H", "K"};
static const uint32_t arities[] = {0, 1, 2, 3, 2};
enum { LEAF, TABLES = 5, RULES = 4, MAX_TERMS_TO_ITERATE = 120 };

typedef enum {
  CALL_ADD,
  CALL_UNION,
  CALL_TOUCH,
  CALL_REBUILD,
  CALL_ITERATE,
  CALL_RESTORE,
  CALL_KINDS
} CallKind;

/* Operands are taken modulo the number of terms, so a trace stays valid when calls are removed. */
typedef struct {
  CallKind kind;
  uint32_t table, operands[NAIVE_MAX_ARITY];
} Call;

typedef struct {
  Vec(Call) calls;
  NaiveRule rules[RULES];
  Text source;
} Trace;

typedef struct {
  const Trace *trace;
  EGraph *graph;
  NaiveGraph naive;
  U32Vec nodes; /* the engine's, for each naive term */
} Model;

/* The analysis is the height of a class's lowest term. */
static void make_height(void *context, const EGraph *graph, uint32_t id, void *value) {
  (void)context;
  EgraphNode node = egraph_node(graph, id);
  uint32_t *height = value;
  for (uint32_t i = 0; i < arities[node.table]; i++) {
    uint32_t above = *(const uint32_t *)egraph_analysis(graph, node.arguments[i]) + 1;
    if (above > *height) *height = above;
  }
}

static bool merge_heights(void *context, void *into, const void *from) {
  (void)context;
  bool lower = *(const uint32_t *)from < *(uint32_t *)into;
  if (lower) *(uint32_t *)into = *(const uint32_t *)from;
  return lower;
}

static EGraph *new_engine(const Trace *trace) {
  EGraph *graph = egraph_new(&(EgraphOptions){
      .explain = true, .analysis_bytes = sizeof(uint32_t), .make = make_height, .merge = merge_heights});
  Diag diag = {0};
  bool loaded = egraph_load(graph, &(Source){"rules", trace->source.at, trace->source.count}, NULL, &diag);
  ck_assert_msg(loaded, "%s", text_string(&diag.messages));
  return graph;
}

static uint32_t table_of(NaiveTerm term) { return term.arity ? term.symbol : LEAF; }

static void engine_arguments(const Model *model, NaiveTerm term, uint32_t *arguments) {
  if (!term.arity) arguments[0] = egraph_integer(model->graph, term.symbol - TABLES);
  for (uint32_t i = 0; i < term.arity; i++) arguments[i] = model->nodes.at[term.kids[i]];
}

static bool heights_agree(const Model *model) {
  const NaiveGraph *naive = &model->naive;
  uint32_t *heights = NEW(uint32_t, naive->count);
  for (size_t i = 0; i < naive->count; i++) heights[i] = (uint32_t)naive->count;
  for (bool changed = true; changed;) {
    changed = false;
    vec_each (term, naive) {
      uint32_t height = 0;
      for (uint32_t i = 0; i < term->arity; i++)
        if (heights[naive->at[term->kids[i]].label] >= height)
          height = heights[naive->at[term->kids[i]].label] + 1;
      changed |= merge_heights(NULL, &heights[term->label], &height);
    }
  }
  bool agree = true;
  for (size_t i = 0; i < naive->count; i++)
    agree &=
        heights[naive->at[i].label] == *(const uint32_t *)egraph_analysis(model->graph, model->nodes.at[i]);
  free(heights);
  return agree;
}

static bool cursors_agree(const Model *model, uint32_t term) {
  const NaiveGraph *naive = &model->naive;
  uint32_t label = naive->at[term].label, node = model->nodes.at[term];
  int members = 0, parents = 0;
  vec_each (other, naive) {
    members += !other->duplicate && other->label == label;
    parents += !other->duplicate && other->symbol == 2 && naive->at[other->kids[1]].label == label;
  }
  for (EgraphCursor at = egraph_class_nodes(model->graph, node, EGRAPH_ANY); egraph_next(model->graph, &at);)
    members -= egraph_find(model->graph, at.node) == egraph_find(model->graph, node) ? 1 : 1000;
  for (EgraphCursor at = egraph_argument_nodes(model->graph, 2, 1, node); egraph_next(model->graph, &at);)
    parents--;
  return !members && !parents;
}

static size_t union_number(const EGraph *graph, EgraphLink link) {
  size_t count = 0, number = 0;
  const EgraphStep *unions = egraph_unions(graph, &count);
  uint32_t from = link.backward ? link.step.to : link.step.from,
           to = link.backward ? link.step.from : link.step.to;
  while (number < count && (unions[number].from != from || unions[number].to != to)) number++;
  return number;
}

/* The chain must be unbroken, and use only unions made before `before`; so must each congruence in it. */
static bool explanation_holds(EGraph *graph, uint32_t from, uint32_t to, size_t before, int depth) {
  EgraphChain chain = {0};
  bool holds = egraph_explain(graph, from, to, &chain);
  vec_each (link, &chain) {
    size_t number = union_number(graph, *link);
    holds &= link->step.from == from && number < before;
    from = link->step.to;
    if (link->step.reason != EGRAPH_BY_CONGRUENCE || !depth) continue;
    uint32_t table = egraph_node(graph, from).table;
    holds &= table == egraph_node(graph, link->step.from).table;
    for (uint32_t i = 0; holds && i < arities[table]; i++)
      holds = explanation_holds(graph, egraph_original_arguments(graph, link->step.from)[i],
                                egraph_original_arguments(graph, from)[i], number, depth - 1);
  }
  vec_free(&chain);
  return holds && from == to;
}

/* With equal counts, it is enough that naive terms of one class are in one class of the engine. */
static const char *compare(Model *model) {
  EGraph *graph = model->graph;
  const NaiveGraph *naive = &model->naive;
  if (egraph_audit(graph)) return egraph_audit(graph);
  if (egraph_node_count(graph) != naive_node_count(naive)) return "the node counts differ";
  if (egraph_class_count(graph) != naive_class_count(naive)) return "the class counts differ";
  size_t union_count = 0;
  egraph_unions(graph, &union_count);
  for (uint32_t i = 0; i < naive->count; i++) {
    uint32_t arguments[NAIVE_MAX_ARITY];
    engine_arguments(model, naive->at[i], arguments);
    uint32_t found = egraph_lookup(graph, table_of(naive->at[i]), arguments);
    if (found == EGRAPH_NONE) return "a term is missing";
    if (i == model->nodes.count) vec_push(&model->nodes, found); /* a rule made it */
    if (egraph_find(graph, found) != egraph_find(graph, model->nodes.at[i])) return "a lookup is wrong";
  }
  for (uint32_t i = 0; i < naive->count; i++) {
    uint32_t node = model->nodes.at[i], peer = model->nodes.at[naive->at[i].label];
    if (egraph_find(graph, node) != egraph_find(graph, peer)) return "the classes differ";
    if (i % 16) continue;
    if (!explanation_holds(graph, node, peer, union_count, 2)) return "an explanation is wrong";
    if (!cursors_agree(model, i)) return "a cursor is wrong";
  }
  return heights_agree(model) ? NULL : "the analyses differ";
}

static void add_term(Model *model, Call call) {
  NaiveTerm term = {.symbol = call.table, .arity = model->naive.count ? arities[call.table] : 0};
  if (!term.arity) term.symbol = TABLES + call.operands[0] % 24;
  for (uint32_t i = 0; i < term.arity; i++) term.kids[i] = call.operands[i] % model->naive.count;
  uint32_t arguments[NAIVE_MAX_ARITY];
  engine_arguments(model, term, arguments);
  vec_push(&model->nodes, egraph_add(model->graph, table_of(term), arguments));
  naive_add(&model->naive, term);
}

static bool move_to_new_engine(Model *model) {
  EgraphImage image;
  egraph_rebuild(model->graph);
  egraph_save(model->graph, &image);
  egraph_free(model->graph);
  model->graph = new_engine(model->trace);
  bool restored = egraph_restore(model->graph, &image);
  egraph_image_free(&image);
  return restored;
}

static const char *perform(Model *model, Call call) {
  if (call.kind == CALL_ADD || !model->naive.count) {
    add_term(model, call);
    return NULL;
  }
  uint32_t left = call.operands[0] % model->naive.count, right = call.operands[1] % model->naive.count;
  if (call.kind == CALL_UNION) {
    egraph_union(model->graph, model->nodes.at[left], model->nodes.at[right], 0);
    naive_union(&model->naive, left, right);
    return NULL;
  }
  if (call.kind == CALL_TOUCH) {
    egraph_touch(model->graph, model->nodes.at[left]);
    return NULL;
  }
  if (call.kind == CALL_RESTORE && !move_to_new_engine(model)) return "an image was refused";
  if (call.kind == CALL_ITERATE && naive_node_count(&model->naive) < MAX_TERMS_TO_ITERATE) {
    /* The naive graph is too slow to follow an explosion, so the trace ends there. */
    if (egraph_run(model->graph, EGRAPH_ANY, &(EgraphLimits){.iterations = 1, .matches = 1000}).stop ==
        EGRAPH_MATCH_LIMIT)
      return "";
    naive_iterate(&model->naive, model->trace->rules, RULES);
  }
  egraph_rebuild(model->graph);
  return compare(model);
}

/* Returns what went wrong, or NULL. */
static const char *replay(const Trace *trace, size_t skipped) {
  Model model = {.trace = trace, .graph = new_engine(trace)};
  const char *problem = NULL;
  for (size_t i = 0; i < trace->calls.count && !problem; i++)
    if (i != skipped) problem = perform(&model, trace->calls.at[i]);
  egraph_free(model.graph);
  vec_free(&model.naive);
  vec_free(&model.nodes);
  return problem && *problem ? problem : NULL;
}

/* A left side notes its variables in `bound`, and a right side uses no others. */
static void make_pattern(Random *random, int depth, bool is_left, uint32_t *bound, NaivePattern *pattern,
                         Text *source) {
  bool may_stop = pattern->count || !is_left;
  if (depth && (!may_stop || random_below(random, 5) < 2)) {
    uint32_t table = 1 + random_below(random, TABLES - 1);
    vec_push(pattern, (NaiveTerm){.symbol = table, .arity = arities[table]});
    text_printf(source, " (%s", table_names[table]);
    for (uint32_t i = 0; i < arities[table]; i++)
      make_pattern(random, depth - 1, is_left, bound, pattern, source);
    text_printf(source, ")");
    return;
  }
  uint32_t variable = random_below(random, NAIVE_VARIABLES);
  if (random_below(random, 12) && (is_left || *bound >> variable & 1)) {
    *bound |= 1U << variable;
    vec_push(pattern, (NaiveTerm){.symbol = NAIVE_NONE, .kids = {variable}});
    text_printf(source, " x%u", variable);
  } else {
    vec_push(pattern, (NaiveTerm){.symbol = TABLES + variable});
    text_printf(source, " (Leaf %u)", variable);
  }
}

static Trace make_trace(uint64_t seed, size_t length, const uint32_t percent[CALL_KINDS]) {
  Random random = {seed};
  Trace trace = {0};
  text_printf(&trace.source, "%s\n", declarations);
  for (int i = 0; i < RULES; i++) {
    uint32_t bound = 0;
    text_printf(&trace.source, "(rewrite");
    make_pattern(&random, 3, true, &bound, &trace.rules[i].left, &trace.source);
    make_pattern(&random, 2, false, &bound, &trace.rules[i].right, &trace.source);
    text_printf(&trace.source, ")\n");
  }
  while (trace.calls.count < length) {
    Call call = {.table = random_below(&random, TABLES)};
    for (uint32_t roll = random_below(&random, 100); roll >= percent[call.kind]; call.kind++)
      roll -= percent[call.kind];
    /* Favouring early terms makes them shared, and so congruences common. */
    for (int i = 0; i < NAIVE_MAX_ARITY; i++)
      call.operands[i] = random_below(&random, random_below(&random, 2) ? 12 : 1000);
    vec_push(&trace.calls, call);
  }
  vec_push(&trace.calls, (Call){.kind = CALL_REBUILD});
  return trace;
}

static void shrink_and_fail(Trace *trace) {
  for (size_t i = trace->calls.count; i--;)
    if (replay(trace, i))
      memmove(&trace->calls.at[i], &trace->calls.at[i + 1], (--trace->calls.count - i) * sizeof(Call));
  static const char *const kind_names[] = {"add", "union", "touch", "rebuild", "iterate", "restore"};
  Text calls = {0};
  vec_each (call, &trace->calls)
    text_printf(&calls, "%s %s %u %u %u\n", kind_names[call->kind], table_names[call->table],
                call->operands[0], call->operands[1], call->operands[2]);
  ck_abort_msg("%s\n%s%s", replay(trace, SIZE_MAX), trace->source.at, text_string(&calls));
}

static void check_traces(uint64_t count, size_t length, const uint32_t percent[CALL_KINDS]) {
  for (uint64_t seed = 0; seed < count; seed++) {
    Trace trace = make_trace(seed, length, percent);
    if (replay(&trace, SIZE_MAX)) shrink_and_fail(&trace);
    for (int i = 0; i < RULES; i++) {
      vec_free(&trace.rules[i].left);
      vec_free(&trace.rules[i].right);
    }
    vec_free(&trace.calls);
    vec_free(&trace.source);
  }
}

START_TEST(bulk_rebuilds_agree_with_naive_closure) {
  check_traces(600, 150, (uint32_t[]){80, 15, 1, 3, 0, 1});
}
END_TEST

/* Large enough, with few enough unions between rebuilds, that dirty rows are found through indexes. */
START_TEST(incremental_rebuilds_agree_with_naive_closure) {
  check_traces(20, 700, (uint32_t[]){82, 4, 4, 10, 0, 0});
}
END_TEST

START_TEST(random_rules_agree_with_naive_matching) {
  check_traces(2000, 70, (uint32_t[]){74, 10, 2, 2, 11, 1});
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("egraph model", bulk_rebuilds_agree_with_naive_closure,
                    incremental_rebuilds_agree_with_naive_closure, random_rules_agree_with_naive_matching);
}
