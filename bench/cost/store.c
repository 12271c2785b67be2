/* Times saving and loading an e-graph against saturating it. Usage: store FILE.db [TERMS] */
#include "base/clock.h"
#include "tests/support/store_graph.h"
#include <stdio.h>
#include <sys/stat.h>

int main(int argc, char **argv) {
  StoreOptions options = {.path = argc > 1 ? argv[1] : "bench.db"};
  Diag diag = {0};
  StoredGraph stored = {.key = {"sum", 3}, .label = "sum"};
  double start = clock_seconds();
  EGraph *graph = store_graph_of_sum(argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 11);
  double saturated = clock_seconds();
  Store *store = store_open(&options, &diag);
  bool ok = store && store_save_graph(store, &stored, graph, &diag);
  store_close(store);
  double saved = clock_seconds();
  StoredGraph found = {0};
  EGraph *restored = store_graph_blank();
  store = store_open(&options, &diag);
  ok = ok && store && store_load_graph(store, stored.key, &found, &diag) == STORE_HIT;
  double read = clock_seconds();
  ok = ok && egraph_restore(restored, &found.image);
  double loaded = clock_seconds();
  store_close(store);
  struct stat file;
  ok = ok && !stat(options.path, &file);
  if (ok)
    printf("%u ids, %.1f MB: saturate %.0f ms, save %.0f ms, read %.0f ms, restore %.0f ms\n",
           egraph_id_count(graph), 1e-6 * (double)file.st_size, 1e3 * (saturated - start),
           1e3 * (saved - saturated), 1e3 * (read - saved), 1e3 * (loaded - read));
  fputs(text_string(&diag.messages), stderr);
  diag_free(&diag);
  stored_graph_free(&found);
  egraph_free(restored);
  egraph_free(graph);
  return !ok;
}
