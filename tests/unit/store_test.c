#include "base/file.h"
#include "base/memory.h"
#include "egraph/rules.h"
#include "store/timings.h"
#include "store/upkeep.h"
#include "tests/support/store_graph.h"
#include "tests/support/store_scratch.h"
#include "tests/unit/unit.h"
#include <math.h>
#include <sqlite3.h>
#include <unistd.h>

static void save_sum(Store *store, const char *key, uint32_t terms) {
  EGraph *graph = store_graph_of_sum(terms);
  StoredGraph stored = {.key = scratch_bytes(key), .label = key};
  StorePool *pool = stored_graph_add_pool(&stored, "words");
  vec_push(&pool->items, scratch_bytes("one"));
  vec_push(&pool->items, scratch_bytes(""));
  vec_push(&pool->items, (StoreBytes){"a\0b", 3});
  ck_assert(store_save_graph(store, &stored, graph, &(Diag){0}));
  stored_graph_free(&stored);
  egraph_free(graph);
}

static StoreLookup find_graph(Store *store, const char *key) {
  StoredGraph stored = {0};
  StoreLookup lookup = store_load_graph(store, scratch_bytes(key), &stored, &(Diag){0});
  stored_graph_free(&stored);
  return lookup;
}

static void put_time(Store *store, const char *machine, const char *signature, double seconds) {
  ck_assert(store_put_measurement(store, &(StoreMachine){machine, 1},
                                  &(StoreMeasurement){signature, "it's \"odd\"", "[1]", seconds, 0},
                                  &(Diag){0}));
}

static void expect_error(Diag *diag, const char *part) {
  ck_assert_msg(strstr(text_string(&diag->messages), part), "no '%s' in: %s", part,
                text_string(&diag->messages));
  diag_free(diag);
}

START_TEST(results_are_confirmed_by_key_and_checksum) {
  Store *store = scratch_open(":memory:");
  Diag diag = {0};
  Text value = {0};
  ck_assert(store_put_result(store, "a", scratch_bytes("key"), (StoreBytes){"x\0y", 3}, &diag));
  ck_assert(store_put_result(store, "a", (StoreBytes){0}, (StoreBytes){0}, &diag));
  ck_assert_int_eq(store_get_result(store, "a", (StoreBytes){0}, &value, &diag), STORE_HIT);
  ck_assert_int_eq(store_get_result(store, "b", scratch_bytes("key"), &value, &diag), STORE_MISS);
  ck_assert_int_eq(store_get_result(store, "a", scratch_bytes("key"), &value, &diag), STORE_HIT);
  ck_assert_uint_eq(value.count, 3);
  ck_assert_mem_eq(value.at, "x\0y", 3);
  scratch_expect_sql("./:memory:", "UPDATE results SET value = x'00' WHERE length(key) = 0", "");
  scratch_expect_sql("./:memory:", "UPDATE results SET key = x'01' WHERE length(key) = 3", "");
  ck_assert_int_eq(store_get_result(store, "a", (StoreBytes){0}, &value, &diag), STORE_MISS);
  ck_assert_int_eq(store_get_result(store, "a", scratch_bytes("key"), &value, &diag), STORE_MISS);
  vec_free(&value);
  store_close(store);
}

START_TEST(a_graph_comes_back_and_is_still_saturated) {
  Store *store = scratch_open("a.db");
  save_sum(store, "key", 3);
  save_sum(store, "key", 8);
  store_close(store);
  store = scratch_open("a.db");
  StoredGraph stored = {0};
  ck_assert_int_eq(find_graph(store, "other"), STORE_MISS);
  ck_assert_int_eq(store_load_graph(store, scratch_bytes("key"), &stored, &(Diag){0}), STORE_HIT);
  EGraph *original = store_graph_of_sum(8);
  EgraphImage image = {0};
  egraph_save(original, &image);
  ck_assert(store_graph_images_equal(&image, &stored.image));
  Interner words = {0};
  ck_assert(stored_graph_fill_interner(&stored, "words", 3, &words));
  ck_assert_mem_eq(intern_data(&words, 2), "a\0b", 3);
  EGraph *restored = store_graph_blank();
  ck_assert(egraph_restore(restored, &stored.image));
  ck_assert(!egraph_run(restored, EGRAPH_ANY, &(EgraphLimits){0}).changed);
  intern_free(&words);
  egraph_free(restored);
  egraph_free(original);
  egraph_image_free(&image);
  stored_graph_free(&stored);
  store_close(store);
}

static void spell_nodes(const EGraph *graph, const EgraphImage *image, Text *nodes, Text *arguments,
                        Text *classes) {
  const uint32_t *argument = image->arguments.at;
  for (uint32_t id = 0; id < image->nodes.count; id++) {
    const EgraphImageNode *node = &image->nodes.at[id];
    const EgraphSignature *signature = egraph_table_signature(graph, node->table);
    text_printf(nodes, "%u|%s|%u|%d|%s\n", id, signature->name, node->class_id, node->twin == id,
                node->creator == EGRAPH_NONE ? "" : egraph_rule(graph, node->creator)->name);
    for (uint32_t i = 0; i < signature->arity; i++) text_printf(arguments, "%u|%u|%u\n", id, i, *argument++);
    const int32_t *words = egraph_analysis(graph, id);
    if (node->class_id == id) text_printf(classes, "%u|[%d,%d]\n", id, words[0], words[1]);
  }
}

START_TEST(plain_sql_reads_a_graph) {
  Store *store = scratch_open("a.db");
  save_sum(store, "other", 3);
  save_sum(store, "key", 8);
  store_close(store);
  EGraph *graph = store_graph_of_sum(8);
  EgraphImage image = {0};
  egraph_save(graph, &image);
  ck_assert_uint_gt(image.nodes.count, 4096);
  static const char *const queries[] = {
      "SELECT node, operator, class, live, rule FROM graph_nodes WHERE graph = 2 ORDER BY node",
      "SELECT node, position, value FROM graph_arguments WHERE graph = 2 ORDER BY node, position",
      "SELECT class, words FROM graph_classes NATURAL JOIN graph_analyses WHERE graph = 2 ORDER BY 1",
      "SELECT from_node, to_node, rule FROM graph_unions WHERE graph = 2 ORDER BY step",
      "SELECT value FROM graph_integers WHERE graph = 2 ORDER BY number",
  };
  Text expected[COUNT_OF(queries)] = {0};
  spell_nodes(graph, &image, &expected[0], &expected[1], &expected[2]);
  vec_each (step, &image.unions) {
    text_printf(&expected[3], "%u|%u|%s\n", step->from, step->to,
                step->rule == EGRAPH_NONE ? "" : egraph_rule(graph, step->rule)->name);
  }
  vec_each (integer, &image.integers) text_printf(&expected[4], "%lld\n", (long long)*integer);
  for (size_t i = 0; i < COUNT_OF(queries); i++) {
    scratch_expect_sql("a.db", queries[i], expected[i].at);
    vec_free(&expected[i]);
  }
  scratch_expect_sql("a.db", "SELECT number, hex(bytes) FROM graph_items WHERE graph = 2 AND pool = 'words'",
                     "0|6F6E65\n1|\n2|610062\n");
  egraph_image_free(&image);
  egraph_free(graph);
}

START_TEST(a_graph_is_exported_by_label_or_hash) {
  Store *store = scratch_open("a.db");
  save_sum(store, "other", 2);
  save_sum(store, "sum", 3);
  char *hash = scratch_sql("a.db", "SELECT hash FROM graphs WHERE label = 'sum'");
  hash[6] = '\0';
  Text by_label = {0};
  Text by_hash = {0};
  Diag diag = {0};
  ck_assert(store_export_graph(store, "sum", &by_label, &diag) &&
            store_export_graph(store, hash, &by_hash, &diag));
  ck_assert_str_eq(by_label.at, by_hash.at);
  static const char *const nodes[] = {
      "\"0\":{\"op\":\"Name it's x\",\"children\":[]", "\"1\":{\"op\":\"Number -536870912\"",
      "\"3\":{\"op\":\"Number -2147483648\"", "\"2\":{\"op\":\"Add\",\"children\":[\"0\",\"1\"]"};
  for (size_t i = 0; i < COUNT_OF(nodes); i++)
    ck_assert_msg(strstr(by_label.at, nodes[i]), "%.400s", by_label.at);
  ck_assert(!store_export_graph(store, "", &by_hash, &diag));
  expect_error(&diag, "no e-graph is named");
  vec_free(&by_label);
  vec_free(&by_hash);
  free(hash);
  store_close(store);
}

START_TEST(damage_is_a_miss_that_check_finds_and_prune_removes) {
  static const char *const damages[] = {
      "UPDATE graph_columns SET base = base + 1 WHERE graph = 2 AND name = 'arguments'",
      "UPDATE graph_columns SET first = 1000000 WHERE graph = 2",
      "UPDATE graph_columns SET width = 9 WHERE graph = 2",
      "DELETE FROM graph_columns WHERE graph = 2 AND word = 1",
      "UPDATE graph_parts SET count = 1 << 40 WHERE graph = 2",
      "DELETE FROM graph_parts WHERE graph = 2 AND name = 'unions'",
      "UPDATE graph_pools SET lengths = '[4,-1]' WHERE graph = 2",
      "UPDATE graphs SET key = x'00' WHERE id = 2",
  };
  Store *store = scratch_open("a.db");
  save_sum(store, "sound", 3);
  for (size_t i = 0; i < COUNT_OF(damages); i++) {
    save_sum(store, "hurt", 4);
    scratch_expect_sql("a.db", damages[i], "");
    ck_assert_int_eq(find_graph(store, "hurt"), STORE_MISS);
    Diag diag = {0};
    ck_assert(!store_check(store, &diag));
    expect_error(&diag, "e-graph 2 is damaged");
    Text summary = {0};
    ck_assert(store_prune(store, &(StorePrune){UINT64_MAX, INFINITY}, &summary, &diag) &&
              store_check(store, &diag));
    vec_free(&summary);
    scratch_expect_sql("a.db", "SELECT label FROM graphs", "sound\n");
  }
  store_close(store);
}

static void expect_refused_untouched(const char *path, const char *message) {
  Diag diag = {0};
  Text before = {0};
  Text after = {0};
  ck_assert(file_read(path, SIZE_MAX, &before, &diag));
  ck_assert_ptr_null(store_open(&(StoreOptions){.path = path}, &diag));
  ck_assert(file_read(path, SIZE_MAX, &after, &diag));
  ck_assert(before.count == after.count && !memcmp(before.at, after.at, before.count));
  expect_error(&diag, message);
  vec_free(&before);
  vec_free(&after);
}

/* Leaves the change in the write-ahead log, as a killed process would. */
static void write_without_checkpoint(const char *path, const char *sql) {
  sqlite3 *connection = NULL;
  sqlite3_open(path, &connection);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  ck_assert(!sqlite3_exec(connection, sql, NULL, NULL, NULL));
  sqlite3_close(connection);
}

START_TEST(foreign_and_newer_files_are_refused_untouched) {
  ck_assert(file_write("text", "func.func", 9, &(Diag){0}) && file_write("byte", "x", 1, &(Diag){0}));
  expect_refused_untouched("text", "not a packsat database");
  expect_refused_untouched("byte", "not a packsat database");
  scratch_expect_sql("foreign", "CREATE TABLE t(x)", "");
  expect_refused_untouched("foreign", "not a packsat database");
  write_without_checkpoint("logged", "PRAGMA journal_mode = WAL; CREATE TABLE t(x)");
  expect_refused_untouched("logged", "not a packsat database");
  store_close(scratch_open("newer"));
  write_without_checkpoint("newer", "PRAGMA user_version = 2");
  expect_refused_untouched("newer", "has format 2");
  scratch_expect_sql("newer", "PRAGMA user_version", "2\n");
  expect_refused_untouched("newer", "has format 2");
  ck_assert(access("newer-wal", F_OK) && access("foreign-journal", F_OK));
}

START_TEST(merging_is_idempotent_and_keeps_machines_apart) {
  Store *left = scratch_open("left.db");
  Store *right = scratch_open("right.db");
  Diag diag = {0};
  put_time(left, "zen", "k", 3);
  put_time(right, "arm", "k", 9);
  put_time(right, "zen", "k", 2);
  put_time(right, "zen", "k", 5);
  ck_assert(store_put_model(left, &(StoreMachine){"zen", 1}, "1", 10, &diag));
  ck_assert(store_put_model(right, &(StoreMachine){"zen", 1}, "2", 20, &diag));
  ck_assert(store_put_model(right, &(StoreMachine){"zen", 2}, "3", 5, &diag));
  ck_assert(store_put_result(right, "a", scratch_bytes("key"), scratch_bytes("value"), &diag));
  save_sum(left, "both", 3);
  save_sum(right, "right", 4);
  save_sum(right, "both", 3);
  for (int round = 0; round < 2; round++) {
    ck_assert(store_merge(left, "right.db", &diag) && store_merge(left, "./left.db", &diag));
    scratch_expect_sql("left.db",
                       "SELECT identity, seconds FROM measurements JOIN machines ON id = machine ORDER BY 1",
                       "arm|9.0\nzen|2.0\n");
    scratch_expect_sql("left.db", "SELECT threads, json FROM models JOIN machines ON id = machine ORDER BY 1",
                       "1|2\n2|3\n");
    scratch_expect_sql("left.db", "SELECT label FROM graphs UNION ALL SELECT value FROM results",
                       "both\nright\nvalue\n");
    ck_assert(find_graph(left, "right") == STORE_HIT && store_check(left, &diag));
  }
  store_close(left);
  store_close(right);
}

START_TEST(only_the_cache_is_capped_and_graphs_go_first) {
  enum { CAP = 400000, GRAPHS = 12 };
  Store *cache = store_open(&(StoreOptions){.cache_bytes = CAP}, &(Diag){0});
  Store *named = store_open(&(StoreOptions){.path = "named.db", .cache_bytes = CAP}, &(Diag){0});
  put_time(cache, "zen", "k", 1);
  for (int i = 0; i < GRAPHS; i++) {
    const char key[] = {(char)('a' + i), 0};
    save_sum(cache, key, 7);
    save_sum(named, key, 7);
  }
  ck_assert(find_graph(cache, "a") == STORE_MISS && find_graph(cache, "l") == STORE_HIT);
  scratch_expect_sql(store_path(cache), "SELECT count(*) FROM measurements", "1\n");
  scratch_expect_sql(store_path(cache), "SELECT count(*) FROM pragma_foreign_key_check", "0\n");
  scratch_expect_sql("named.db", "SELECT count(*) FROM graphs", "12\n");
  Text summary = {0};
  ck_assert(store_prune(named, &(StorePrune){CAP, INFINITY}, &summary, &(Diag){0}));
  scratch_expect_sql(
      "named.db", "SELECT page_count * page_size <= 400000 FROM pragma_page_count, pragma_page_size", "1\n");
  vec_free(&summary);
  store_close(cache);
  store_close(named);
}

Suite *unit_suite(void) {
  return scratch_suite("store",
                       (const TTest *const[]){results_are_confirmed_by_key_and_checksum,
                                              a_graph_comes_back_and_is_still_saturated,
                                              plain_sql_reads_a_graph, a_graph_is_exported_by_label_or_hash,
                                              damage_is_a_miss_that_check_finds_and_prune_removes,
                                              foreign_and_newer_files_are_refused_untouched,
                                              merging_is_idempotent_and_keeps_machines_apart,
                                              only_the_cache_is_capped_and_graphs_go_first, NULL});
}
