/* Most matches change nothing, and finding that out is a chain of cache misses in the hashcons. So a batch is
 * first screened one action at a time, which lets the misses of all its matches overlap. Only the matches
 * that may change something are then applied, one by one, and find their slots already in cache. */
#include "egraph/apply.h"

#include "base/memory.h"
#include <string.h>

bool egraph_call(const EGraph *graph, const Operation *call, const uint32_t *registers, uint32_t *result) {
  const Primitive *primitive = &graph->primitives.at[call->callee];
  uint32_t arguments[EGRAPH_MAX_ARITY];
  for (uint32_t i = 0; i < call->count; i++) arguments[i] = registers[call->arguments[i].value];
  if (!primitive->function(primitive->context, arguments, result) || graph->refused_node) return false;
  return *result != EGRAPH_NONE || !egraph_is_class_sort(graph, primitive->signature.result);
}

static bool add_node(EGraph *graph, const Operation *action, uint32_t *frame) {
  uint32_t key[EGRAPH_MAX_ARITY], nodes[EGRAPH_MAX_ARITY];
  for (uint32_t i = 0; i < action->count; i++) {
    key[i] = frame[action->arguments[i].value];
    nodes[i] = frame[action->arguments[i].node];
  }
  uint32_t partner = action->partner.value == EGRAPH_NONE ? EGRAPH_NONE : frame[action->partner.node];
  Added added = egraph_add_beside(graph, action->callee, key, nodes, partner);
  frame[action->result.value] = added.class_id;
  frame[action->result.node] = added.node;
  return added.node != EGRAPH_NONE;
}

static bool perform(EGraph *graph, const Operation *action, uint32_t *frame) {
  const Operand *arguments = action->arguments;
  switch (action->kind) {
  case OPERATION_ADD: return add_node(graph, action, frame);
  case OPERATION_CALL:
    frame[action->result.value] = 0;
    return egraph_call(graph, action, frame, &frame[action->result.value]);
  case OPERATION_UNION:
    egraph_union(graph, frame[arguments[0].node], frame[arguments[1].node], EGRAPH_BY_ACTION);
    break;
  case OPERATION_SUBSUME:
    if (action->partner.value == EGRAPH_NONE || frame[action->partner.node] != frame[arguments[0].node])
      egraph_subsume(graph, frame[arguments[0].node]);
    break;
  }
  return true;
}

static bool perform_all(EGraph *graph, const Program *program, uint32_t *frame) {
  vec_each (action, &program->actions)
    if (!perform(graph, action, frame)) return false;
  return true;
}

bool egraph_apply_once(EGraph *graph, const Program *program, uint32_t result, uint32_t *value) {
  uint32_t *frame = NEW(uint32_t, program->register_count);
  vec_each (constant, &program->constants)
    frame[constant->target] =
        constant->global == EGRAPH_NONE ? constant->value : graph->globals.at[constant->global].value;
  bool done = perform_all(graph, program, frame);
  if (result != EGRAPH_NONE) *value = frame[result];
  free(frame);
  return done;
}

typedef struct {
  const EGraph *graph;
  uint32_t *frames;
  uint32_t count, stride;
  bool needed[APPLY_BATCH];
} Screen;

ALWAYS_INLINE bool are_apart(const EGraph *graph, uint32_t left, uint32_t right) {
  return left != right && graph_find(graph, left) != graph_find(graph, right);
}

/* False if an argument is a node that has yet to be added. */
ALWAYS_INLINE bool read_key(const Operation *action, const uint32_t *frame, uint32_t *key, uint32_t arity) {
  bool complete = true;
  for (uint32_t i = 0; i < arity; i++) {
    key[i] = frame[action->arguments[i].value];
    complete &= key[i] != EGRAPH_NONE;
  }
  return complete;
}

ALWAYS_INLINE void screen_addition(Screen *screen, const Table *table, const Operation *action,
                                   uint32_t arity) {
  uint32_t homes[APPLY_BATCH], key[EGRAPH_MAX_ARITY], *frame = screen->frames;
  const uint32_t count = screen->count, stride = screen->stride;
  for (uint32_t i = 0; i < count; i++, frame += stride) {
    homes[i] = read_key(action, frame, key, arity) ? table_home(table, key, arity) : 0;
    __builtin_prefetch(table_slot_at(table, homes[i], arity));
  }
  frame = screen->frames;
  for (uint32_t i = 0; i < count; i++, frame += stride) {
    read_key(action, frame, key, arity);
    const uint32_t *slot = table_probe_from(table, homes[i], key, arity);
    bool missing = slot[ROW_NODE] == ROW_DEAD;
    frame[action->result.value] = missing ? EGRAPH_NONE : slot[ROW_CLASS];
    screen->needed[i] |= missing;
  }
}

static void screen_union(Screen *screen, Operand left, Operand right) {
  const uint32_t *frame = screen->frames;
  for (uint32_t i = 0; i < screen->count; i++, frame += screen->stride)
    screen->needed[i] = screen->needed[i] || are_apart(screen->graph, frame[left.value], frame[right.value]);
}

static void screen_actions(Screen *screen, const Program *program) {
  vec_each (action, &program->actions) {
    if (action->kind == OPERATION_ADD) {
      const Table *table = &screen->graph->tables.at[action->callee];
      WITH_ARITY(table, screen_addition(screen, table, action, arity));
      if (action->partner.value != EGRAPH_NONE) screen_union(screen, action->partner, action->result);
    } else if (action->kind == OPERATION_UNION) {
      screen_union(screen, action->arguments[0], action->arguments[1]);
    } else {
      memset(screen->needed, true, screen->count);
      return;
    }
  }
}

static bool root_is_subsumed(const EGraph *graph, const Program *program, const uint32_t *frame) {
  return graph->newly_subsumed.count && program->atoms.count &&
         graph->nodes.at[frame[program->atoms.at[0].registers[ROW_NODE]]].subsumed;
}

void egraph_apply_batch(EGraph *graph, Rule *rule, uint32_t *frames, uint32_t count) {
  const Program *program = &rule->program;
  Screen screen = {graph, frames, count, program->register_count, {0}};
  screen_actions(&screen, program);
  for (uint32_t i = 0; i < count && !graph->refused_node; i++) {
    uint32_t *frame = frames + (size_t)i * program->register_count;
    if (!screen.needed[i] || root_is_subsumed(graph, program, frame)) continue;
    uint64_t changes = graph->changes;
    perform_all(graph, program, frame);
    rule->about.applications += graph->changes != changes;
  }
}
