/* A profile that is accepted must give usable tiles and prices. */
#include "cost/specimen.h"
#include "cost/tuning.h"
#include "tests/fuzz/fuzz.h"
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

static void use(const Profile *profile) {
  ContractionShape shape = {1, 24, 40, 16, 1, ELEMENT_F32, ELEMENT_F32, 0, 1};
  Tile tiles[TILE_MAX_PROPOSALS];
  Ir ir = {0};
  for (uint32_t i = profile_propose_tiles(profile, &shape, tiles); i--;) {
    Group group = specimen_product(&ir, &shape, tiles[i], false);
    double cost = profile_price(profile, &(CostScope){.ir = &ir, .weight_bytes = 1e6}, &group).cost;
    if (!isfinite(cost) || cost < 0) abort();
  }
  ir_free(&ir);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
  int file = memfd_create("profile", 0);
  if (write(file, data, bytes) != (ssize_t)bytes) abort();
  Text path = {0};
  Diag diag = {0};
  text_printf(&path, "/proc/self/fd/%d", file);
  Profile *profile = profile_open(&(ProfileOptions){.name = path.at}, &diag);
  bool accepted = profile;
  if (accepted) use(profile);
  profile_close(profile);
  close(file);
  vec_free(&path);
  return fuzz_finish((Source){0}, accepted, &diag);
}
