/* The choice that was last extracted from a large menu. With it, a repeated run prices only what it uses. */
#pragma once

#include "pipeline/menu.h"
#include "store/store.h"

typedef struct {
  Store *store;    /* NULL if nothing is to be kept */
  const Text *key; /* of the search */
  Menu *menu;
  PriceCache *prices;
} ChoiceKeeping;

/* A hit needs the same menu and the same profile, measurements included. It leaves the menu's other nodes
 * infinitely dear, and the caller frees the choice. */
StoreLookup saved_choice_load(const ChoiceKeeping *keeping, Extraction *extraction, Diag *diag);
/* The menu must have the profile's present prices. */
bool saved_choice_save(const ChoiceKeeping *keeping, const uint32_t *choice, double lower_bound, Diag *diag);
