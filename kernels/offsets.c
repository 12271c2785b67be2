/* Gives each block of a plan its offset. */
#include "kernels/pages.h"
#include "kernels/plan.h"
#include <string.h>

#define REGION_MAX_BYTES ((size_t)1 << 46)

typedef Vec(const Block *) LiveBlocks; /* by offset */

/* The lowest gap that fits, because the memory that was freed last is still in cache and tends to be there.
 */
static void place_among(LiveBlocks *live, Block *block) {
  size_t kept = 0, gap = 0;
  vec_each (other, live)
    if ((*other)->last_step >= block->first_step) live->at[kept++] = *other;
  live->count = kept;
  for (block->offset = 0; gap < kept && live->at[gap]->offset - block->offset < block->room; gap++)
    block->offset = live->at[gap]->offset + live->at[gap]->room;
  vec_push(live, block);
  memmove(&live->at[gap + 1], &live->at[gap], (kept - gap) * sizeof *live->at);
  live->at[gap] = block;
}

/* The blocks of a region are in order of their first steps. */
static bool assign_region(Plan *plan, const Ir *ir, const Symbols *symbols, Region region) {
  LiveBlocks live = {0};
  size_t end = 0;
  vec_each (block, &plan->blocks) {
    if (block->region != region || end > REGION_MAX_BYTES) continue;
    size_t bytes = (size_t)size_evaluate(ir, block->bytes, symbols);
    block->room = pages_align(bytes > REGION_MAX_BYTES ? REGION_MAX_BYTES + 1 : bytes);
    block->offset = end;
    if (region == REGION_SETUP || region == REGION_ARENA) place_among(&live, block);
    if (block->offset + block->room > end) end = block->offset + block->room;
  }
  vec_free(&live);
  plan->region_bytes[region] = end;
  return end <= REGION_MAX_BYTES;
}

bool plan_assign_offsets(Plan *plan, const Ir *ir, const Symbols *symbols) {
  bool fits = !ir->overflowed;
  for (Region region = 0; fits && region < REGION_COUNT; region++)
    fits = assign_region(plan, ir, symbols, region);
  return fits;
}
