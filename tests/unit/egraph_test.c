/* The engine as a host program uses it: primitives, analyses, limits, hooks and images. */
#include "base/memory.h"
#include "base/random.h"
#include "egraph/explain.h"
#include "egraph/export.h"
#include "egraph/image.h"
#include "egraph/rules.h"
#include "tests/unit/unit.h"
#include <math.h>
#include <string.h>

static const char datatype[] = "(datatype E (Leaf i64) (Name String) (Boxed Size) (F E) (G E) (Plus E E))";
enum { LEAF, NAME, BOXED, F, G, PLUS };
enum { SIZE_SORT = EGRAPH_STRING + 1, TERM_SORT };

static const char sums[] = "(rewrite (Plus a b) (Plus b a) :name \"commute\")\n"
                           "  (birewrite (Plus (Plus a b) c) (Plus a (Plus b c)))";
/* Each subset of two or more leaves is a class, with a node for each way to split it in two. */
enum { SUM_LEAVES = 6, SUM_NODES = 729 - 128 + 1 + SUM_LEAVES };

typedef struct {
  EGraph *graph;
  uint32_t calls, favourite;
  Vec(EgraphStep) unions;
} Host;

static void ignore_line(void *context, const char *line) { (void)context, (void)line; }

static void load_with(const Host *host, const char *text, const EgraphScript *script) {
  Diag diag = {0};
  bool loaded = egraph_load(host->graph, &(Source){"test.egg", text, strlen(text)}, script, &diag);
  ck_assert_msg(loaded, "%s", text_string(&diag.messages));
}

static void load(const Host *host, const char *text) { load_with(host, text, NULL); }
static void script(const Host *host, const char *text) {
  load_with(host, text, &(EgraphScript){.print = ignore_line});
}
static uint32_t add(const Host *host, uint32_t table, uint32_t first, uint32_t second) {
  return egraph_add(host->graph, table, (uint32_t[]){first, second});
}
static uint32_t leaf(const Host *host, int64_t number) {
  return add(host, LEAF, egraph_integer(host->graph, number), 0);
}
static EgraphRun run(const Host *host, EgraphLimits limits) {
  return egraph_run(host->graph, EGRAPH_ANY, &limits);
}
static bool same(const Host *host, uint32_t left, uint32_t right) {
  return egraph_find(host->graph, left) == egraph_find(host->graph, right);
}

/* The analysis: whether a class is a Name, or F of such a class. */
static void make_named(void *context, const EGraph *graph, uint32_t id, void *value) {
  (void)context;
  EgraphNode node = egraph_node(graph, id);
  *(bool *)value =
      node.table == NAME || (node.table == F && *(const bool *)egraph_analysis(graph, node.arguments[0]));
}

static bool merge_named(void *context, void *into, const void *from) {
  (void)context;
  bool learned = *(const bool *)from && !*(bool *)into;
  *(bool *)into |= learned;
  return learned;
}

static void note_union(void *context, const EGraph *graph, EgraphStep step) {
  ck_assert(egraph_find(graph, step.from) != egraph_find(graph, step.to));
  vec_push(&((Host *)context)->unions, step);
}

static bool halve(void *context, const uint32_t *arguments, uint32_t *result) {
  ((Host *)context)->calls++;
  *result = arguments[0] / 2;
  return arguments[0] % 2 == 0;
}

static bool is_named(void *context, const uint32_t *arguments, uint32_t *result) {
  *result = 0;
  return *(const bool *)egraph_analysis(((Host *)context)->graph, arguments[0]);
}

static bool is_favourite(void *context, const uint32_t *arguments, uint32_t *result) {
  *result = 0;
  return arguments[0] == ((Host *)context)->favourite;
}

/* Wraps a term in as many G as the size says. */
static bool tower(void *context, const uint32_t *arguments, uint32_t *result) {
  *result = arguments[1];
  for (uint32_t i = 0; i < arguments[0]; i++) *result = add(context, G, *result, 0);
  return true;
}

static void open_host(Host *host, const char *rules) {
  *host = (Host){0};
  host->graph = egraph_new(&(EgraphOptions){.explain = true,
                                            .audit = true,
                                            .context = host,
                                            .analysis_bytes = sizeof(bool),
                                            .make = make_named,
                                            .merge = merge_named,
                                            .before_union = note_union});
  ck_assert_uint_eq(egraph_declare_opaque_sort(host->graph, "Size"), SIZE_SORT);
  load(host, datatype);
  egraph_declare_primitive(host->graph, &(EgraphSignature){"halve", 1, {SIZE_SORT}, SIZE_SORT}, halve, host);
  egraph_declare_primitive(host->graph, &(EgraphSignature){"named", 1, {TERM_SORT}, EGRAPH_NONE}, is_named,
                           host);
  egraph_declare_primitive(host->graph, &(EgraphSignature){"favourite", 1, {SIZE_SORT}, EGRAPH_NONE},
                           is_favourite, host);
  egraph_declare_primitive(host->graph, &(EgraphSignature){"tower", 2, {SIZE_SORT, TERM_SORT}, TERM_SORT},
                           tower, host);
  load(host, rules);
}

static void close_host(Host *host) {
  egraph_free(host->graph);
  vec_free(&host->unions);
}

static uint32_t add_sum(const Host *host) {
  uint32_t sum = leaf(host, 0);
  for (int i = 1; i < SUM_LEAVES; i++) sum = add(host, PLUS, sum, leaf(host, i));
  return sum;
}

START_TEST(query_primitives_bind_compare_and_drop) {
  Host host;
  open_host(&host, "(rewrite (F (Boxed n)) (Boxed half) :when ((= half (halve n))))"
                   "(rewrite (Plus (Boxed n) (Boxed (halve n))) (Leaf 1))");
  uint32_t six = add(&host, BOXED, 6, 0), three = add(&host, BOXED, 3, 0);
  uint32_t even = add(&host, F, six, 0), odd = add(&host, F, three, 0);
  uint32_t fits = add(&host, PLUS, six, three), misses = add(&host, PLUS, six, six);
  ck_assert_int_eq(run(&host, (EgraphLimits){.iterations = 1}).matches, 2);
  ck_assert(same(&host, even, three) && egraph_find(host.graph, odd) == odd);
  ck_assert(same(&host, fits, leaf(&host, 1)) && !same(&host, misses, fits));
  close_host(&host);
}
END_TEST

START_TEST(host_primitives_see_only_whole_matches) {
  Host host;
  open_host(&host, "(rewrite (F (G (Boxed n))) (Boxed n) :when ((favourite n) (halve n)))");
  host.favourite = 4;
  add(&host, BOXED, 4, 0);
  for (uint32_t size = 5; size < 50; size++) add(&host, F, add(&host, G, add(&host, BOXED, size, 0), 0), 0);
  ck_assert(!run(&host, (EgraphLimits){0}).changed);
  ck_assert_uint_eq(host.calls, 0);
  close_host(&host);
}
END_TEST

START_TEST(a_failing_action_abandons_the_rest) {
  Host host;
  open_host(&host, "(rule ((= x (Boxed n))) ((F x) (let half (halve n)) (union x (tower half (Leaf 0)))))");
  uint32_t even = add(&host, BOXED, 4, 0), odd = add(&host, BOXED, 5, 0);
  ck_assert_int_eq(run(&host, (EgraphLimits){0}).stop, EGRAPH_SATURATED);
  ck_assert_uint_eq(egraph_table_size(host.graph, F), 2);
  ck_assert_uint_eq(egraph_table_size(host.graph, G), 2);
  uint32_t top = add(&host, G, add(&host, G, leaf(&host, 0), 0), 0);
  ck_assert(same(&host, even, top) && !same(&host, odd, top));
  ck_assert_uint_eq(egraph_creator(host.graph, top), 0);
  ck_assert_uint_eq(egraph_creator(host.graph, even), EGRAPH_NONE);
  close_host(&host);
}
END_TEST

START_TEST(guards_follow_analyses_without_naive) {
  Host host;
  open_host(&host, "(rewrite (G x) x :when ((named x)))");
  uint32_t bottom = leaf(&host, 0), inner = add(&host, F, add(&host, F, bottom, 0), 0),
           outer = add(&host, G, inner, 0);
  ck_assert(!run(&host, (EgraphLimits){0}).changed);
  egraph_union(host.graph, bottom, add(&host, NAME, egraph_string(host.graph, "x"), 0), 7);
  run(&host, (EgraphLimits){0});
  ck_assert(same(&host, outer, inner));
  ck_assert_uint_eq(host.unions.count, 2);
  ck_assert(host.unions.at[0].reason == 7 && host.unions.at[0].rule == EGRAPH_NONE);
  ck_assert(host.unions.at[1].from == outer && host.unions.at[1].to == inner && host.unions.at[1].rule == 0);
  close_host(&host);
}
END_TEST

START_TEST(host_facts_need_naive_or_a_touch) {
  Host host;
  open_host(&host, "(rule ((= x (Boxed n)) (favourite n)) ((F x)))"
                   "(rule ((= x (Boxed n)) (favourite n)) ((G x)) :naive)");
  uint32_t boxed = add(&host, BOXED, 1, 0);
  run(&host, (EgraphLimits){0});
  host.favourite = 1;
  run(&host, (EgraphLimits){0});
  ck_assert(egraph_table_size(host.graph, F) == 0 && egraph_table_size(host.graph, G) == 1);
  egraph_touch(host.graph, boxed);
  run(&host, (EgraphLimits){0});
  ck_assert_uint_eq(egraph_table_size(host.graph, F), 1);
  close_host(&host);
}
END_TEST

START_TEST(a_subsumed_root_drops_pending_matches) {
  Host host;
  open_host(&host,
            "(rewrite (F x) x :subsume) (rewrite (F x) (G x)) (rewrite (Plus x y) (Plus y x) :subsume)");
  uint32_t zero = leaf(&host, 0), wrapped = add(&host, F, zero, 0), twice = add(&host, PLUS, zero, zero);
  run(&host, (EgraphLimits){0});
  ck_assert(same(&host, wrapped, zero) && egraph_node(host.graph, wrapped).subsumed);
  ck_assert_uint_eq(egraph_table_size(host.graph, G), 0);
  ck_assert_uint_eq(add(&host, F, zero, 0), wrapped);
  ck_assert_msg(!egraph_node(host.graph, twice).subsumed, "a node that replaces itself must stay");
  close_host(&host);
}
END_TEST

START_TEST(class_cursors_are_snapshots) {
  Host host;
  open_host(&host, "");
  uint32_t zero = leaf(&host, 0), one = leaf(&host, 1), wrapped = add(&host, F, zero, 0);
  egraph_union(host.graph, zero, wrapped, 0);
  egraph_rebuild(host.graph);
  uint32_t seen = 0, fresh = add(&host, G, one, 0);
  egraph_union(host.graph, one, zero, 0);
  for (EgraphCursor at = egraph_class_nodes(host.graph, wrapped, EGRAPH_ANY); egraph_next(host.graph, &at);) {
    seen |= 1U << at.node;
    for (int i = 0; i < 100; i++) egraph_union(host.graph, zero, leaf(&host, i), 0);
  }
  ck_assert_uint_eq(seen, 1U << zero | 1U << wrapped);
  EgraphCursor at = egraph_class_nodes(host.graph, fresh, G);
  ck_assert(egraph_next(host.graph, &at) && at.node == fresh && !egraph_next(host.graph, &at));
  egraph_rebuild(host.graph);
  seen = 0;
  for (at = egraph_table_nodes(host.graph, LEAF); egraph_next(host.graph, &at);)
    seen += same(&host, at.node, zero);
  ck_assert_uint_eq(seen, 100);
  close_host(&host);
}
END_TEST

START_TEST(the_node_limit_is_never_overshot) {
  Host host;
  open_host(&host, sums);
  for (uint32_t limit = 2 * SUM_LEAVES; limit < SUM_NODES; limit += 7) {
    egraph_reset(host.graph);
    add_sum(&host);
    ck_assert_int_eq(run(&host, (EgraphLimits){.nodes = limit}).stop, EGRAPH_NODE_LIMIT);
    ck_assert_uint_le(egraph_node_count(host.graph), limit);
    ck_assert_int_eq(run(&host, (EgraphLimits){0}).stop, EGRAPH_SATURATED);
    ck_assert_uint_eq(egraph_node_count(host.graph), SUM_NODES);
  }
  close_host(&host);
}
END_TEST

START_TEST(the_node_limit_binds_primitives) {
  Host host;
  open_host(&host, "(rewrite (Boxed n) (tower n (Leaf 0)) :subsume)");
  uint32_t boxed = add(&host, BOXED, 100, 0);
  ck_assert_int_eq(run(&host, (EgraphLimits){.nodes = 20}).stop, EGRAPH_NODE_LIMIT);
  ck_assert_uint_eq(egraph_node_count(host.graph), 20);
  ck_assert(!host.unions.count && !egraph_node(host.graph, boxed).subsumed);
  close_host(&host);
}
END_TEST

START_TEST(match_limits_and_backoff_lose_nothing) {
  Host host;
  open_host(&host, sums);
  add_sum(&host);
  EgraphRun cut = run(&host, (EgraphLimits){.matches = 300});
  ck_assert(cut.stop == EGRAPH_MATCH_LIMIT && cut.matches == 300);
  ck_assert_int_eq(run(&host, (EgraphLimits){.iterations = 1}).stop, EGRAPH_ITERATION_LIMIT);
  ck_assert_msg(!run(&host, (EgraphLimits){.iterations = 1, .backoff_matches = 2}).changed,
                "all should sit out");
  ck_assert_int_eq(run(&host, (EgraphLimits){.backoff_matches = 2}).stop, EGRAPH_SATURATED);
  ck_assert_uint_eq(egraph_node_count(host.graph), SUM_NODES);
  close_host(&host);
}
END_TEST

START_TEST(rules_are_listed_counted_and_disabled) {
  Host host;
  open_host(&host, sums);
  ck_assert_uint_eq(egraph_rule_count(host.graph), 3);
  const EgraphRule *commute = egraph_rule(host.graph, 0), *forward = egraph_rule(host.graph, 1),
                   *backward = egraph_rule(host.graph, 2);
  ck_assert_str_eq(commute->name, "commute");
  ck_assert_str_eq(backward->name, "test.egg:2");
  ck_assert(backward->line == 2 && backward->column == 3 && backward->reversed && !forward->reversed);
  egraph_enable_rule(host.graph, 0, false);
  add(&host, PLUS, add(&host, PLUS, leaf(&host, 0), leaf(&host, 1)), leaf(&host, 2));
  run(&host, (EgraphLimits){0});
  ck_assert(commute->matches == 0 && forward->applications == 1 && backward->matches == 1 &&
            backward->applications == 0);
  egraph_enable_rule(host.graph, 0, true);
  run(&host, (EgraphLimits){0});
  ck_assert_uint_eq(egraph_table_size(host.graph, PLUS), 12);
  close_host(&host);
}
END_TEST

START_TEST(a_small_change_is_matched_alone) {
  Host host;
  open_host(&host, "(ruleset lift) (rewrite (F (G x)) (G (F x)) :ruleset lift) (rewrite (G x) x)");
  uint32_t top = leaf(&host, 0);
  for (int i = 0; i < 300; i++) top = add(&host, G, top, 0);
  add(&host, F, top, 0);
  EgraphRun result = egraph_run(host.graph, egraph_find_ruleset(host.graph, "lift"), &(EgraphLimits){0});
  ck_assert(result.iterations == 301 && result.matches == 300);
  close_host(&host);
}
END_TEST

START_TEST(detours_around_a_hub_find_each_match_once) {
  Host host;
  open_host(&host, "(relation Edge (Size Size)) (relation Cycle (Size Size Size))"
                   "(rule ((Edge a b) (Edge b c) (Edge c a)) ((Cycle a b c)))");
  uint32_t edge = egraph_find_table(host.graph, "Edge"), spokes = 2000;
  for (uint32_t i = 1; i <= spokes; i++) {
    add(&host, edge, 0, i);
    add(&host, edge, i, 0);
    add(&host, edge, i, i + 1);
  }
  ck_assert_uint_eq(run(&host, (EgraphLimits){.iterations = 1}).matches, 3 * (spokes - 1));
  close_host(&host);
}
END_TEST

START_TEST(a_reset_repeats_top_level_actions) {
  Host host;
  open_host(&host, "(let zero (Leaf 0)) (union (G zero) zero) (rewrite (F zero) zero)");
  add(&host, F, leaf(&host, 0), 0);
  run(&host, (EgraphLimits){0});
  egraph_reset(host.graph);
  ck_assert(egraph_node_count(host.graph) == 2 && egraph_rule(host.graph, 0)->applications == 0);
  script(&host, "(F (G (Leaf 0))) (run 1) (check (= (F zero) zero))");
  close_host(&host);
}
END_TEST

static EgraphImage save_sum(Host *host) {
  open_host(host, sums);
  add(host, NAME, egraph_string(host->graph, "kept"), 0);
  egraph_subsume(host->graph, leaf(host, INT64_MAX));
  add_sum(host);
  run(host, (EgraphLimits){.iterations = 3});
  EgraphImage image;
  egraph_save(host->graph, &image);
  close_host(host);
  open_host(host, sums);
  return image;
}

START_TEST(an_image_saturates_further_in_another_engine) {
  Host host;
  EgraphImage image = save_sum(&host);
  egraph_string(host.graph, "takes the value that the image used");
  egraph_integer(host.graph, INT64_MIN);
  ck_assert(egraph_restore(host.graph, &image));
  ck_assert_str_eq(egraph_string_value(host.graph, egraph_node(host.graph, 0).arguments[0]), "kept");
  ck_assert(egraph_node(host.graph, leaf(&host, INT64_MAX)).subsumed);
  ck_assert_uint_gt(egraph_rule(host.graph, 0)->applications, 0);
  run(&host, (EgraphLimits){0});
  ck_assert_uint_eq(egraph_node_count(host.graph), SUM_NODES + 2);
  egraph_image_free(&image);
  close_host(&host);
}
END_TEST

/* The audit runs at the end of each restore, so an image that is accepted is also sound. */
START_TEST(a_damaged_image_is_refused_or_sound) {
  Host host;
  EgraphImage image = save_sum(&host);
  struct {
    void *words;
    size_t bytes;
  } parts[] = {{image.nodes.at, image.nodes.count * sizeof(EgraphImageNode)},
               {image.arguments.at, image.arguments.count * sizeof(uint32_t)},
               {image.unions.at, image.unions.count * sizeof(EgraphStep)}};
  Random random = {1};
  int refused = 0;
  for (size_t round = 0; round < 900; round++) {
    uint32_t *word = (uint32_t *)parts[round % 3].words +
                     random_below(&random, (uint32_t)parts[round % 3].bytes / 4),
             good = *word;
    *word = random_below(&random, round % 2 ? UINT32_MAX : 300);
    if (!egraph_restore(host.graph, &image)) refused += egraph_id_count(host.graph) == 0;
    *word = good;
  }
  ck_assert_int_gt(refused, 450);
  image.unions.count--;
  ck_assert(!egraph_restore(host.graph, &image));
  egraph_image_free(&image);
  close_host(&host);
}
END_TEST

static void print_size(void *context, uint32_t sort, uint32_t value, Text *out) {
  (void)context, (void)sort;
  text_printf(out, "<%u>", value);
}

static double price(void *context, uint32_t node) {
  return egraph_node(context, node).table == F ? INFINITY : 0.25;
}

START_TEST(exports_ask_the_host) {
  Host host;
  open_host(&host, "");
  uint32_t root = add(&host, F, add(&host, BOXED, 8, 0), 0);
  egraph_rebuild(host.graph);
  Text json = {0};
  egraph_export_json(host.graph, &(EgraphExport){host.graph, print_size, price, &root, 1}, &json);
  ck_assert_ptr_nonnull(
      strstr(json.at, "\"op\": \"Boxed <8>\", \"children\": [], \"eclass\": \"c0\", \"cost\": 0.25}"));
  ck_assert_ptr_nonnull(
      strstr(json.at, "[\"n0\"], \"eclass\": \"c1\", \"cost\": 1000000000000, \"subsumed\": true}"));
  ck_assert_ptr_nonnull(strstr(json.at, "\"root_eclasses\": [\"c1\"]"));
  vec_free(&json);
  close_host(&host);
}
END_TEST

START_TEST(a_file_of_rules_holds_no_commands) {
  Host host;
  open_host(&host, "");
  Diag diag = {0};
  ck_assert(!egraph_load(host.graph, &(Source){"user.egg", " (run 1)", 8}, NULL, &diag));
  ck_assert_ptr_nonnull(strstr(diag.messages.at, "user.egg:1:2: error: 'run' cannot be used"));
  diag_free(&diag);
  close_host(&host);
}
END_TEST

/* Any mix of the language's own words is either run or refused with a position. */
START_TEST(mangled_programs_never_crash) {
  static const char *const words[] = {"(relation R (",
                                      "E",
                                      "i64",
                                      "))",
                                      "(let g (F (Leaf",
                                      "1",
                                      ")))",
                                      "(rewrite",
                                      "(Plus",
                                      "x",
                                      "(F",
                                      "y",
                                      "))",
                                      "(G",
                                      "x",
                                      ")",
                                      ":when",
                                      "(",
                                      "(!=",
                                      "x",
                                      "g",
                                      "))",
                                      ":subsume",
                                      ")",
                                      "(rule",
                                      "(",
                                      "(=",
                                      "z",
                                      "(Leaf",
                                      "n",
                                      "))",
                                      "(<",
                                      "n",
                                      "(+",
                                      "1",
                                      "2",
                                      ")))",
                                      "(",
                                      "(let",
                                      "w",
                                      "(F",
                                      "z",
                                      "))",
                                      "(R",
                                      "w",
                                      "n",
                                      ")",
                                      "(union",
                                      "w",
                                      "z",
                                      ")",
                                      "(subsume",
                                      "(F",
                                      "z",
                                      "))))",
                                      "(Plus",
                                      "g",
                                      "g",
                                      ")",
                                      "(run",
                                      "2",
                                      ")",
                                      "(check",
                                      "(R",
                                      "_",
                                      "1",
                                      "))",
                                      "(extract",
                                      "g",
                                      ")",
                                      "(explain",
                                      "g",
                                      "(Leaf 1)",
                                      ")",
                                      "(print-size",
                                      "F",
                                      ")"};
  Random random = {2};
  int accepted = 0;
  for (int round = 0; round < 3000; round++) {
    Host host;
    Text text = {0};
    Diag diag = {0};
    open_host(&host, "");
    for (size_t i = 0; i < COUNT_OF(words); i++)
      text_printf(&text, "%s ",
                  words[random_below(&random, 40) ? i : random_below(&random, COUNT_OF(words))]);
    if (egraph_load(host.graph, &(Source){"fuzz", text.at, text.count}, &(EgraphScript){.print = ignore_line},
                    &diag))
      accepted++;
    else
      ck_assert_int_eq(strncmp(diag.messages.at, "fuzz:1:", 7), 0);
    diag_free(&diag);
    vec_free(&text);
    close_host(&host);
  }
  ck_assert(accepted > 100 && accepted < 1500);
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("egraph", query_primitives_bind_compare_and_drop, host_primitives_see_only_whole_matches,
                    a_failing_action_abandons_the_rest, guards_follow_analyses_without_naive,
                    host_facts_need_naive_or_a_touch, a_subsumed_root_drops_pending_matches,
                    class_cursors_are_snapshots, the_node_limit_is_never_overshot,
                    the_node_limit_binds_primitives, match_limits_and_backoff_lose_nothing,
                    rules_are_listed_counted_and_disabled, a_small_change_is_matched_alone,
                    detours_around_a_hub_find_each_match_once, a_reset_repeats_top_level_actions,
                    an_image_saturates_further_in_another_engine, a_damaged_image_is_refused_or_sound,
                    exports_ask_the_host, a_file_of_rules_holds_no_commands, mangled_programs_never_crash);
}
