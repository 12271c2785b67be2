/* A match's actions are a chain of cache misses in the hashcons, each waiting for the one before. Where a
 * rule only adds and unites, order does not matter, so a batch is applied one action at a time and the misses
 * of all its matches overlap. Other rules are applied one match at a time. */
#include "egraph/apply.h"

#include "base/memory.h"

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
  EGraph *graph;
  uint32_t *frames;
  uint32_t count, stride;
  bool changed[APPLY_BATCH];
} Batch;

static void perform_in_batch(Batch *batch, const Operation *action, uint32_t match) {
  uint64_t changes = batch->graph->changes;
  perform(batch->graph, action, batch->frames + (size_t)match * batch->stride);
  batch->changed[match] |= batch->graph->changes != changes;
}

ALWAYS_INLINE void read_key(const Operation *action, const uint32_t *frame, uint32_t *key, uint32_t arity) {
  for (uint32_t i = 0; i < arity; i++) key[i] = frame[action->arguments[i].value];
}

/* Most additions find their node, and in the right class. Only the others take the general path. */
ALWAYS_INLINE void add_in_batch(Batch *batch, const Table *table, const Operation *action, uint32_t arity) {
  uint32_t hashes[APPLY_BATCH], key[EGRAPH_MAX_ARITY], *frame = batch->frames;
  const uint32_t count = batch->count, stride = batch->stride, partner = action->partner.value;
  for (uint32_t i = 0; i < count; i++, frame += stride) {
    read_key(action, frame, key, arity);
    hashes[i] = key_hash(key, arity);
    table_prefetch_hashed(table, hashes[i], arity);
  }
  frame = batch->frames;
  for (uint32_t i = 0; i < count; i++, frame += stride) {
    read_key(action, frame, key, arity);
    const uint32_t *slot = table_probe_hashed(table, hashes[i], key, arity);
    uint32_t node = slot[ROW_NODE], class_id = slot[ROW_CLASS];
    frame[action->result.node] = node;
    frame[action->result.value] = class_id;
    if (node == ROW_DEAD || (partner != EGRAPH_NONE && frame[partner] != class_id &&
                             graph_find(batch->graph, frame[partner]) != graph_find(batch->graph, class_id)))
      perform_in_batch(batch, action, i);
  }
}

static void apply_by_action(Batch *batch, const Program *program) {
  vec_each (action, &program->actions) {
    if (action->kind == OPERATION_ADD) {
      const Table *table = &batch->graph->tables.at[action->callee];
      WITH_ARITY(table, add_in_batch(batch, table, action, arity));
    } else {
      for (uint32_t i = 0; i < batch->count; i++) perform_in_batch(batch, action, i);
    }
  }
}

static bool root_is_subsumed(const Batch *batch, const Program *program, uint32_t match) {
  const uint32_t *frame = batch->frames + (size_t)match * batch->stride;
  return batch->graph->newly_subsumed.count && program->atoms.count &&
         batch->graph->nodes.at[frame[program->atoms.at[0].registers[ROW_NODE]]].subsumed;
}

static void apply_by_match(Batch *batch, const Program *program) {
  for (uint32_t i = 0; i < batch->count && !batch->graph->refused_node; i++) {
    if (root_is_subsumed(batch, program, i)) continue;
    uint64_t changes = batch->graph->changes;
    perform_all(batch->graph, program, batch->frames + (size_t)i * batch->stride);
    batch->changed[i] = batch->graph->changes != changes;
  }
}

static bool every_action_will_run(const Batch *batch, const Program *program) {
  const EGraph *graph = batch->graph;
  vec_each (action, &program->actions)
    if (action->kind != OPERATION_ADD && action->kind != OPERATION_UNION) return false;
  for (uint32_t i = 0; graph->newly_subsumed.count && i < batch->count; i++)
    if (root_is_subsumed(batch, program, i)) return false;
  return graph->live_count + batch->count * program->actions.count <= graph->node_limit;
}

void egraph_apply_batch(EGraph *graph, Rule *rule, uint32_t *frames, uint32_t count) {
  Batch batch = {graph, frames, count, rule->program.register_count, {0}};
  if (every_action_will_run(&batch, &rule->program))
    apply_by_action(&batch, &rule->program);
  else
    apply_by_match(&batch, &rule->program);
  for (uint32_t i = 0; i < count; i++) rule->about.applications += batch.changed[i];
}
