/* Compares the tile that the host profile chooses with the fastest of all candidates, on shapes that tuning
 * never sees. The choice is made as `opt` makes it: by price, measuring the winner until it is no guess.
 * Usage: tiles FILE.db [FIRST COUNT] */
#include "cost/tiles.h"

#include "base/memory.h"
#include "cost/specimen.h"
#include "kernels/measure.h"
#include "pipeline/workspace.h"
#include <math.h>
#include <stdio.h>

enum { ROUNDS = 4 };

/* None of these is among the shapes that tuning draws from. */
static ContractionShape unseen_shape(uint32_t number) {
  static const int64_t shapes[][4] = {
      {160, 896, 896, 1},  {90, 2560, 640, 1}, {120, 576, 2304, 1}, {1, 5120, 1280, 1},  {324, 160, 160, 9},
      {640, 192, 576, 1},  {40, 1152, 384, 1}, {6, 3584, 896, 1},   {900, 240, 40, 1},   {484, 80, 112, 9},
      {257, 1280, 320, 1}, {20, 704, 2816, 1}, {1, 1408, 1408, 1},  {1225, 288, 720, 1}, {144, 384, 256, 9},
      {50, 2304, 768, 1},  {300, 416, 416, 1}, {12, 1664, 832, 1},  {2500, 72, 216, 1},  {1296, 48, 64, 9}};
  const int64_t *sizes = shapes[number % COUNT_OF(shapes)];
  return (ContractionShape){1, sizes[0], sizes[1], sizes[2], sizes[3], ELEMENT_F32, ELEMENT_F32, false, true};
}

static bool choose(Profile *profile, Ir *ir, const ContractionShape *shape, Tile *chosen, Diag *diag) {
  CostScope scope = {.ir = ir, .weight_bytes = INFINITY};
  Tile tiles[TILE_MAX_PROPOSALS];
  uint32_t count = profile_propose_tiles(profile, shape, tiles);
  for (size_t measured = 1; measured;) {
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
      Group group = specimen_product(ir, shape, tiles[i], false);
      double cost = profile_price(profile, &scope, &group).cost;
      if (cost < least) *chosen = tiles[i];
      least = fmin(least, cost);
    }
    Group winner = specimen_product(ir, shape, *chosen, false);
    if (!profile_measure(profile, &scope, &(Groups){&winner, 1, 1}, &(MeasureOptions){.deadline = INFINITY},
                         &measured, diag))
      return false;
  }
  return true;
}

/* The least of several medians: the fastest run of a kernel may have found its weights in cache. */
static bool time_all(Host *host, Ir *ir, const Group *groups, uint32_t count, double *seconds, Diag *diag) {
  for (uint32_t i = 0; i < count; i++) seconds[i] = INFINITY;
  for (uint32_t round = 0; round < ROUNDS; round++) {
    Timing timings[TILE_MAX_CANDIDATES];
    if (!measure_groups(host, ir, groups, count, false, &(TimingOptions){0}, timings, diag)) return false;
    for (uint32_t i = 0; i < count; i++)
      if (timings[i].status == TIMING_DONE)
        seconds[i] = fmin(seconds[i], timings[i].seconds * (1 + timings[i].noise));
  }
  return true;
}

static void print_tile(Tile tile, double seconds) {
  printf("  %2ux%2ux%-2u %-3s %8.1f us", tile.m, tile.n, tile.k, tile.packs == TILE_ALL ? "all" : "rhs",
         seconds * 1e6);
}

static bool compare(Profile *profile, Host *host, Ir *ir, ContractionShape shape, double *loss, Diag *diag) {
  Tile chosen = {0};
  Tile tiles[TILE_MAX_CANDIDATES];
  Group groups[TILE_MAX_CANDIDATES];
  double seconds[TILE_MAX_CANDIDATES];
  uint32_t count = tile_candidates(&(Machine){.kernels.target = host->target}, &shape, tiles);
  for (uint32_t i = 0; i < count; i++) groups[i] = specimen_product(ir, &shape, tiles[i], false);
  if (!count || !choose(profile, ir, &shape, &chosen, diag) ||
      !time_all(host, ir, groups, count, seconds, diag))
    return false;
  uint32_t best = 0;
  uint32_t own = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (seconds[i] < seconds[best]) best = i;
    if (SAME(groups[i].main, specimen_product(ir, &shape, chosen, false).main)) own = i;
  }
  *loss = seconds[own] / seconds[best] - 1;
  printf("%5lld %5lld %5lld %2lld", (long long)shape.m, (long long)shape.n, (long long)shape.k,
         (long long)shape.window);
  print_tile(chosen, seconds[own]);
  print_tile(tiles[best], seconds[best]);
  printf(" %5.1f%%\n", 100 * *loss);
  return true;
}

int main(int argc, char **argv) {
  uint32_t first = argc > 3 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
  uint32_t count = argc > 3 ? (uint32_t)strtoul(argv[3], NULL, 10) : 20;
  Workspace workspace;
  Host host = {0};
  Diag diag = {0};
  Ir ir = {0};
  bool ok = host_open(&host, &diag);
  ok &= workspace_open(&workspace, &(WorkspaceOptions){.database = argc > 1 ? argv[1] : NULL}, false, NULL,
                       &diag);
  printf("    M     N     K  W  %-24s  %-24s   loss\n", "chosen", "fastest");
  uint32_t close = 0;
  for (uint32_t i = 0; ok && i < count; i++) {
    double loss = 0;
    ok = compare(workspace.profile, &host, &ir, unseen_shape(first + i), &loss, &diag);
    close += loss <= 0.04;
    fflush(stdout);
  }
  if (ok) printf("%u of %u within 4%%\n", close, count);
  fputs(text_string(&diag.messages), stderr);
  diag_free(&diag);
  ir_free(&ir);
  workspace_close(&workspace);
  host_close(&host);
  return !ok;
}
