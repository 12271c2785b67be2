/* What saving adds to a run, and how loading compares with saturating. Usage: saved_search DB PROFILE
 * MODEL... */
#include "pipeline/saved_search.h"
#include "base/clock.h"
#include "base/file.h"
#include "ir/unify.h"
#include "pipeline/optimize_file.h"
#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { ROUNDS = 3 };

static void require(bool fine, const Diag *diag) {
  if (!fine) fputs(text_string(&diag->messages), stderr), exit(EXIT_FAILURE);
}

static uint32_t propose_tiles(void *profile, const ContractionShape *shape, Tile tiles[TILE_MAX_PROPOSALS]) {
  return profile_propose_tiles(profile, shape, tiles);
}

/* Of getting the graphs of all blocks, and of closing the database, which is when its log is synced. */
static double seconds_to_saturate(const WorkspaceOptions *options, Module *module, bool stores,
                                  bool expects_hits) {
  Diag diag = {0};
  Workspace workspace;
  ModuleBlocks blocks = {0};
  require(workspace_open(&workspace, options, false, NULL, &diag), &diag);
  SearchOptions searching = {.terms.tiles = {propose_tiles, workspace.profile}};
  import_list_blocks(module, &blocks);
  double seconds = 0;
  vec_each (block, &blocks) {
    Ir ir = {0};
    Program program = {0};
    Search search;
    Text key = {0};
    bool loaded;
    Import *import = import_block(module, block, &(ImportOptions){0}, &ir, &program);
    unify_sizes(&ir, &program);
    require(search_open(&search, &ir, &program, &searching, &diag), &diag);
    seconds -= clock_seconds();
    if (stores) saved_search_key(&ir, &program, &searching, &key);
    SearchKeeping keeping = {stores ? workspace.store : NULL, &searching, &key, "", "bench", 0};
    require(saved_search_saturate(&keeping, &search, &loaded, &diag) && loaded >= expects_hits, &diag);
    seconds += clock_seconds();
    vec_free(&key);
    search_close(&search);
    import_free(import);
    program_free(&program);
    ir_free(&ir);
  }
  vec_free(&blocks);
  seconds -= clock_seconds();
  workspace_close(&workspace);
  return seconds + clock_seconds();
}

static double seconds_to_optimize(const WorkspaceOptions *options, const char *path) {
  Diag diag = {0};
  Workspace workspace;
  OptimizeReport report = {0};
  require(workspace_open(&workspace, options, false, NULL, &diag), &diag);
  double start = clock_seconds();
  require(optimize_file(&workspace, path, &(OutputPaths){"/dev/null", NULL}, &(OptimizeFileOptions){0},
                        &report, &diag),
          &diag);
  workspace_close(&workspace);
  optimize_report_free(&report);
  return clock_seconds() - start;
}

static void measure(const WorkspaceOptions *options, const char *path) {
  Diag diag = {0};
  Module *module = module_read(path, &diag);
  require(module, &diag);
  module_inline_calls(module);
  double plain = INFINITY, saving = INFINITY, loading = INFINITY, whole = INFINITY;
  for (int round = 0; round < ROUNDS; round++) {
    unlink(options->database);
    whole = fmin(whole, seconds_to_optimize(options, path));
    unlink(options->database);
    plain = fmin(plain, seconds_to_saturate(options, module, false, false));
    saving = fmin(saving, seconds_to_saturate(options, module, true, false));
    loading = fmin(loading, seconds_to_saturate(options, module, true, true));
  }
  double added = saving - plain;
  printf("%-28s run %5.0f ms  saturating %5.0f  saving %4.0f (+%.0f%% of the run)  loading %5.1f (%.1fx)\n",
         basename(path), 1e3 * whole, 1e3 * plain, 1e3 * added, 100 * added / (whole - added), 1e3 * loading,
         plain / loading);
  fflush(stdout);
  module_free(module);
}

int main(int argc, char **argv) {
  for (int i = 3; i < argc; i++)
    measure(&(WorkspaceOptions){.database = argv[1], .profile = argv[2]}, argv[i]);
  return EXIT_SUCCESS;
}
