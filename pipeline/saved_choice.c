#include "pipeline/saved_choice.h"

#include <math.h>
#include <xxhash.h>

/* A smaller menu is priced and solved about as quickly as its choice is written. */
enum { MIN_CANDIDATES = 500 };

typedef struct {
  XXH128_hash_t search;
  Fingerprint model;
} Key;

/* The chosen nodes follow it. */
typedef struct {
  Fingerprint prices;
  uint64_t menu;
  double cost, lower_bound;
} Header;

static bool is_kept(const ChoiceKeeping *keeping) {
  return keeping->store && keeping->menu->candidates.count >= MIN_CANDIDATES;
}

static Key key_of(const ChoiceKeeping *keeping) {
  return (Key){XXH3_128bits(keeping->key->at, keeping->key->count),
               profile_model_fingerprint(keeping->prices->profile)};
}

static Header header_of(const ChoiceKeeping *keeping) {
  const Menu *menu = keeping->menu;
  uint64_t kids = XXH3_64bits(menu->problem.kids.at, menu->problem.kids.count * sizeof(uint32_t));
  return (Header){
      .prices = profile_fingerprint(keeping->prices->profile),
      .menu = XXH3_64bits_withSeed(menu->candidates.at, menu->candidates.count * sizeof(Candidate), kids)};
}

/* The extractor is offered the saved nodes alone, and so checks that they make a program. */
static bool restore(const ChoiceKeeping *keeping, const Text *saved, Extraction *extraction) {
  Menu *menu = keeping->menu;
  Header header, own = header_of(keeping);
  if (saved->count < sizeof header) return false;
  memcpy(&header, saved->at, sizeof header);
  if (memcmp(&header, &own, offsetof(Header, cost)) != 0) return false;
  vec_each (node, &menu->problem.nodes) node->cost = INFINITY;
  double cost = 0;
  for (size_t at = sizeof header; at + sizeof(uint32_t) <= saved->count; at += sizeof(uint32_t)) {
    uint32_t node;
    memcpy(&node, saved->at + at, sizeof node);
    if (node >= menu->candidates.count) return false;
    menu_price_node(menu, node, keeping->prices);
    cost += menu->problem.nodes.at[node].cost;
  }
  if (cost != header.cost || !(header.lower_bound >= 0) ||
      !extract(&menu->problem, &(ExtractOptions){.effort = 1, .seconds = INFINITY}, extraction))
    return false;
  extraction->lower_bound = header.lower_bound;
  return true;
}

StoreLookup saved_choice_load(const ChoiceKeeping *keeping, Extraction *extraction, Diag *diag) {
  if (!is_kept(keeping)) return STORE_MISS;
  Key key = key_of(keeping);
  Text saved = {0};
  StoreLookup found =
      store_get_result(keeping->store, "choice", (StoreBytes){&key, sizeof key}, &saved, diag);
  if (found == STORE_HIT && !restore(keeping, &saved, extraction)) found = STORE_MISS;
  vec_free(&saved);
  return found;
}

bool saved_choice_save(const ChoiceKeeping *keeping, const uint32_t *choice, double lower_bound, Diag *diag) {
  if (!is_kept(keeping)) return true;
  const ExtractProblem *problem = &keeping->menu->problem;
  Key key = key_of(keeping);
  Header header = header_of(keeping);
  header.lower_bound = lower_bound;
  Text saved = {0};
  text_append(&saved, &header, sizeof header);
  for (const uint32_t *node = choice; node < choice + problem->class_count; node++) {
    if (*node == EXTRACT_NONE) continue;
    text_append(&saved, node, sizeof *node);
    header.cost += problem->nodes.at[*node].cost;
  }
  memcpy(saved.at, &header, sizeof header);
  bool fine = store_put_result(keeping->store, "choice", (StoreBytes){&key, sizeof key},
                               (StoreBytes){saved.at, saved.count}, diag);
  vec_free(&saved);
  return fine;
}
