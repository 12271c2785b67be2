#include "rules/uses.h"

#include "base/memory.h"
#include "rules/primitives.h"

enum { MAX_REPEATING_READERS = 3 };

static uint32_t count_at(const U32Vec *counts, uint32_t root) {
  return root < counts->count ? counts->at[root] : 0;
}

uint32_t uses_of(const Terms *terms, uint32_t id) {
  return count_at(&terms->uses, egraph_find(terms->graph, id));
}

static bool is_read_in_place(const Terms *terms, uint32_t root) {
  uint32_t count = count_at(&terms->uses, root);
  return count > 1 && count <= MAX_REPEATING_READERS && !count_at(&terms->fixed_uses, root);
}

static bool computes_in_place(const Terms *terms, const Term *reader, uint32_t operand) {
  Contraction contraction;
  if (reader->kind != TERM_GENERIC) return false;
  const Op *op = op_at(terms->ir, reader->op);
  const Map *map = map_at(terms->ir, op->generic.maps[operand]);
  return operand != op->generic.outputs[0].init && map->rank == op->generic.loop_count &&
         map_is_projection(map) && !body_may_trap(body_at(terms->ir, op->generic.body)) &&
         !contraction_match(terms->ir, op, &contraction);
}

static void add_use(Terms *terms, uint32_t id, bool is_fixed, U32Vec *pending) {
  uint32_t root = egraph_find(terms->graph, id);
  terms->fixed_uses.at[root] += is_fixed;
  if (!terms->uses.at[root]++) vec_push(pending, root);
}

void uses_count(Terms *terms, const U32Vec *roots) {
  uint32_t count = egraph_id_count(terms->graph);
  Terms before = *terms;
  U32Vec pending = {0};
  terms->uses = (U32Vec){NEW(uint32_t, count), count, count};
  terms->fixed_uses = (U32Vec){NEW(uint32_t, count), count, count};
  vec_each (root, roots) add_use(terms, *root, true, &pending);
  while (pending.count) {
    for (EgraphCursor at = egraph_class_nodes(terms->graph, vec_pop(&pending), EGRAPH_ANY);
         egraph_next(terms->graph, &at);) {
      Term term = term_read(terms, at.node);
      for (uint32_t i = 0; !term.subsumed && i < term.count; i++)
        add_use(terms, term.operands[i], !computes_in_place(terms, &term, i), &pending);
    }
  }
  for (uint32_t id = 0; id < count; id++) {
    uint32_t now = terms->uses.at[id], then = count_at(&before.uses, id);
    if ((now && !then) || (now == 1 && then != 1) ||
        (is_read_in_place(terms, id) && !is_read_in_place(&before, id)))
      egraph_touch(terms->graph, id);
  }
  vec_free(&before.uses);
  vec_free(&before.fixed_uses);
  vec_free(&pending);
}

static uint32_t used_once(Terms *terms, const uint32_t *a) {
  return primitive_holds(terms->options.normalizes || uses_of(terms, a[0]) == 1);
}
static uint32_t is_needed(Terms *terms, const uint32_t *a) { return primitive_holds(uses_of(terms, a[0])); }
static uint32_t used_in_place(Terms *terms, const uint32_t *a) {
  return primitive_holds(is_read_in_place(terms, egraph_find(terms->graph, a[0])));
}

static uint32_t is_used(Terms *terms, const uint32_t *a) {
  uint32_t node = egraph_lookup(terms->graph, TERM_GENERIC, a);
  return primitive_holds(node != NO_CLASS && uses_of(terms, node));
}

const Primitive USE_PRIMITIVES[] = {
    {"used-once", "T", used_once},
    {"used-in-place", "T", used_in_place},
    {"is-needed", "T", is_needed},
    {"is-used", "OA", is_used},
    {0},
};
