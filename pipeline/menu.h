/* A saturated graph as a priced extraction problem. */
#pragma once

#include "cost/profile.h"
#include "extract/extract.h"
#include "rules/search.h"

/* An epilogue may read its reduction through this many Forget nodes. */
enum { MENU_MAX_FORGETS = 3 };

/* One way to compute a class: a node, or up to three that run as one kernel. */
typedef struct {
  uint32_t nodes[ROLE_COUNT]; /* NO_CLASS where the role is not filled */
  Group group;                /* its main op is NO_OP if it costs nothing */
} Candidate;

/* A zeroed menu is empty. Candidates are numbered as the problem's nodes. */
typedef struct {
  ExtractProblem problem;
  Vec(Candidate) candidates;
  U32Vec classes; /* the e-graph's id for each of the problem's */
} Menu;

/* A toll holds no value, only the cost that the results of one generic share. */
static inline bool menu_is_toll(const Menu *menu, uint32_t number) {
  return menu->classes.at[number] == NO_CLASS;
}

void menu_build(Menu *menu, Search *search, bool fuses);
void menu_price_node(Menu *menu, size_t node, PriceCache *prices);
void menu_price(Menu *menu, PriceCache *prices);
void menu_free(Menu *menu);
