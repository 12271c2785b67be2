#include "pipeline/story.h"

#include "base/memory.h"

/* Dimensions that stand still are left out. Returns how many loops there are. */
static uint32_t list_loops(const Map *map, uint32_t *loops) {
  uint32_t count = 0;
  for (uint32_t dim = 0; dim < map->rank; dim++)
    if (map->at[dim].term_count) loops[count++] = access_loop(&map->at[dim]);
  return count;
}

bool story_changes_layout(const Ir *ir, const Op *op) {
  if (op->kind != OP_GENERIC) return op->kind == OP_PACK || op->kind == OP_UNPACK;
  const Generic *generic = &op->generic;
  const Body *body = body_at(ir, generic->body);
  uint32_t read[IR_MAX_RANK] = {0}, written[IR_MAX_RANK] = {0};
  return op->operand_count == 1 && !generic->reductions && body->count == 1 &&
         body->at[0].opcode == SCALAR_OPERAND &&
         list_loops(map_at(ir, generic->maps[0]), read) == generic->loop_count &&
         list_loops(map_at(ir, generic->outputs[0].map), written) == generic->loop_count &&
         memcmp(read, written, sizeof read) != 0;
}

ValueId story_viewed(const Ir *ir, const Program *program, ValueId id) {
  while (program_op(program, ir, id)->kind == OP_RESHAPE || program_op(program, ir, id)->kind == OP_CAST)
    id = program_operand(program, id, 0);
  return id;
}

static const Terms *terms_of(const Story *story) { return &story->block->optimization->search.terms; }

uint32_t story_plain_form(const Story *story, uint32_t node) {
  for (;;) {
    Term term = term_read(terms_of(story), node = story->definitions[node]);
    bool rearranges =
        term.kind == TERM_PERMUTE || term.kind == TERM_PAD ||
        (term.kind == TERM_SOURCE && story_changes_layout(story->ir, op_at(story->ir, term.op)));
    if (!rearranges) return node;
    node = term.operands[0];
  }
}

static void price_version(const Story *story, const Program *program, Version *version) {
  Stage *stages = program_stages(program, story->ir);
  GroupCalls calls = {0};
  PriceCache prices = {.profile = story->block->profile, .scope = story->block->scope};
  *version = (Version){program, NEW(Account, program->values.count), 0};
  for (uint32_t at = 0; at < program->values.count; at++)
    version->accounts[at] = (Account){0, at, program->values.at[at].origin, NO_CLASS, stages[at]};
  profile_list_calls(prices.profile, story->ir, program, &calls);
  vec_each (call, &calls) {
    ValueId main = call->position;
    if (!SAME(call->group.epilogue, NO_OP))
      main = story_viewed(story->ir, program, program_operand(program, main, call->group.epilogue_operand));
    if (!SAME(call->group.init, NO_OP)) {
      ValueId init = program_operand(program, main, group_init_operand(story->ir, call->group.main));
      version->accounts[story_viewed(story->ir, program, init).at].host = main.at;
    }
    version->accounts[call->position.at].host = main.at;
    version->accounts[main.at].cost = price_cached(&prices, &call->group).cost;
    if (stages[main.at] != STAGE_WEIGHT) version->cost += version->accounts[main.at].cost;
  }
  price_cache_free(&prices);
  vec_free(&calls);
  free(stages);
}

static void account_for_input(Story *story) {
  const Search *search = &story->block->optimization->search;
  for (size_t at = search->nodes.count; at--;) {
    Account *account = &story->before.accounts[at];
    account->node = search->nodes.at[at];
    story->origins[account->node] = account->origin;
    if (account->origin != IR_NONE && account->origin >= story->origin_count)
      story->origin_count = account->origin + 1;
  }
}

/* A computation serves the op whose result it gives, in whatever layout. Anything else that is new serves the
 * first op that reads it. */
static uint32_t find_origin(const Story *story, uint32_t node, uint32_t reader) {
  const Term term = term_read(terms_of(story), node);
  uint32_t own = story->origins[story->definitions[node]],
           plain = story->origins[story_plain_form(story, node)];
  if (term.kind == TERM_GENERIC && !story_changes_layout(story->ir, op_at(story->ir, term.op)) &&
      plain != IR_NONE)
    return plain;
  return own == IR_NONE ? reader : own;
}

static void account_for_output(Story *story) {
  const Optimization *optimization = story->block->optimization;
  const Program *program = story->after.program;
  for (ValueId id = {(uint32_t)program->values.count}; id.at--;) {
    Account *account = &story->after.accounts[id.at];
    account->node = optimization->best_nodes.at[id.at];
    if (account->node != NO_CLASS && story->origins[account->node] == IR_NONE)
      story->origins[account->node] = account->origin = find_origin(story, account->node, account->origin);
    for (uint32_t i = 0; i < program_op(program, story->ir, id)->operand_count; i++) {
      ValueId operand = program_operand(program, id, i);
      if (program_value(program, operand)->origin == IR_NONE)
        story->after.accounts[operand.at].origin = account->origin;
    }
  }
}

void story_open(Story *story, const Inspection *block) {
  Optimization *optimization = block->optimization;
  const Terms *terms = &optimization->search.terms;
  uint32_t id_count = egraph_id_count(terms->graph);
  *story = (Story){block, terms->ir, .definitions = path_definitions(terms->graph),
                   .origins = NEW(uint32_t, id_count)};
  memset(story->origins, 0xFF, id_count * sizeof *story->origins);
  price_version(story, terms->program, &story->before);
  price_version(story, &optimization->best, &story->after);
  account_for_input(story);
  path_trace(optimization, &story->path);
  if (optimization->choice) return account_for_output(story);
  /* The output is the input, less its dead values. */
  for (size_t from = 0, to = 0; to < optimization->best.values.count; from++) {
    const Value *kept = &optimization->best.values.at[to], *value = &terms->program->values.at[from];
    if (SAME(kept->op, value->op) && kept->origin == value->origin)
      story->after.accounts[to++].node = story->before.accounts[from].node;
  }
}

void story_close(Story *story) {
  free(story->before.accounts);
  free(story->after.accounts);
  vec_free(&story->path);
  free(story->definitions);
  free(story->origins);
}

uint32_t story_origin_of_step(const Story *story, const PathStep *step) {
  uint32_t candidates[] = {step->goal, story->definitions[step->goal], story_plain_form(story, step->goal)};
  for (size_t i = 0; i < COUNT_OF(candidates); i++)
    if (story->origins[candidates[i]] != IR_NONE) return story->origins[candidates[i]];
  return IR_NONE;
}

void story_print_origin(const Story *story, uint32_t origin, Text *out) {
  SourceOp op = import_origin(story->block->import, origin);
  import_print_op(&op, out);
}
