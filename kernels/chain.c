/* Finds the chains of a program. Each call is tried as a chain's last link, and the best chains are kept. */
#include "kernels/chain.h"

#include "base/memory.h"
#include "kernels/chain_saving.h"
#include "kernels/flat.h"
#include <math.h>
#include <string.h>

/* The chunk counts that are tried lie this far apart, and leave the first piece at least this share of the
 * cache. */
static const double COUNT_RATIO = 1.2, LEAST_PIECE = 1.0 / 16;

/* Calls by their numbers, the last link first. */
typedef struct {
  uint32_t count, chunk_count;
  uint32_t calls[CHAIN_MAX_LINKS];
  double saving;
} Draft;

typedef struct {
  Ir *ir;
  const Program *program;
  GroupCalls calls;
  Stage *stages;
  uint32_t *writers; /* for each value: the call whose result it is or reshapes, or IR_NONE */
  uint32_t *reads;   /* for each call: how many operands name its results; IR_NONE if more than calls do */
  Savings savings;
} Finder;

uint64_t chain_temporaries(const Chain *chain, const Link *link) {
  uint64_t temporaries = 0;
  for (uint32_t i = 0; i < GROUP_MAX_BUFFERS; i++)
    temporaries |= (uint64_t)(link->buffers[i] >= chain->buffer_count) << i;
  return temporaries;
}

static void note_other_use(Finder *finder, ValueId value) {
  if (finder->writers[value.at] != IR_NONE) finder->reads[finder->writers[value.at]] = IR_NONE;
}

static void count_reads(Finder *finder) {
  const Program *program = finder->program;
  memset(finder->writers, 0xFF, program->values.count * sizeof *finder->writers);
  vec_each (call, &finder->calls)
    for (uint32_t i = 0; i < call->result_count; i++)
      if (!SAME(call->results[i], NO_VALUE))
        finder->writers[call->results[i].at] = (uint32_t)(call - finder->calls.at);
  for (ValueId value = {0}; value.at < program->values.count; value.at++) {
    OpId op = program_value(program, value)->op;
    if (group_is_free_view(finder->ir, op))
      finder->writers[value.at] = finder->writers[program_operand(program, value, 0).at];
    else if (group_work(finder->ir, op) == WORK_VIEW)
      note_other_use(finder, program_operand(program, value, 0));
  }
  vec_each (root, &program->roots) note_other_use(finder, root->value);
  vec_each (call, &finder->calls) {
    for (uint32_t i = 0; i < call->operand_count; i++) {
      uint32_t writer = finder->writers[call->operands[i].at];
      if (writer != IR_NONE && finder->reads[writer] != IR_NONE) finder->reads[writer]++;
    }
  }
}

/* A failure must be reported at its own op. */
static bool may_be_link(const Finder *finder, const GroupCall *call) {
  const Op *op = op_at(finder->ir, call->group.main);
  return finder->stages[call->position.at] == STAGE_CALL && op->kind != OP_INSERT &&
         (op->kind != OP_GENERIC || !body_may_trap(body_at(finder->ir, op->generic.body)));
}

static bool is_written_inside(const Finder *finder, const Draft *draft, ValueId value) {
  for (uint32_t i = 0; i < draft->count; i++)
    if (draft->calls[i] == finder->writers[value.at]) return true;
  return false;
}

static double saving_of(Finder *finder, const Draft *draft) {
  double saving = 0;
  uint32_t outside = 0;
  for (uint32_t link = 0; link < draft->count; link++) {
    const GroupCall *call = &finder->calls.at[draft->calls[link]];
    uint64_t pieced = link ? ((UINT64_C(1) << call->result_count) - 1) << call->operand_count : 0;
    for (uint32_t i = 0; i < call->operand_count; i++) {
      pieced |= (uint64_t)is_written_inside(finder, draft, call->operands[i]) << i;
      outside += !has_bit(pieced, i);
    }
    saving += chain_saving(&finder->savings, &call->group, pieced, draft->chunk_count);
  }
  return outside > GROUP_MAX_OPERANDS ? -INFINITY : saving;
}

/* The last call before `limit` that the draft reads, or IR_NONE. `reads` gets how often. */
static uint32_t last_writer(const Finder *finder, const Draft *draft, uint32_t limit, uint32_t *reads) {
  uint32_t last = IR_NONE;
  for (uint32_t link = 0; link < draft->count; link++) {
    const GroupCall *call = &finder->calls.at[draft->calls[link]];
    for (uint32_t i = 0; i < call->operand_count; i++) {
      uint32_t writer = finder->writers[call->operands[i].at];
      if (writer < limit && (last == IR_NONE || writer > last)) last = writer, *reads = 0;
      *reads += writer == last;
    }
  }
  return last;
}

/* Takes in writers for as long as they can be cut, and notes the best stage of that. False if none can. */
static bool grow(Finder *finder, Draft draft, Draft *best) {
  uint32_t writer = draft.calls[0], reads = 0;
  while (draft.count < CHAIN_MAX_LINKS && (writer = last_writer(finder, &draft, writer, &reads)) != IR_NONE) {
    if (reads != finder->reads[writer] || !may_be_link(finder, &finder->calls.at[writer])) continue;
    draft.calls[draft.count++] = writer;
    draft.saving = saving_of(finder, &draft);
    if (draft.saving > best->saving) *best = draft;
    if (isinf(draft.saving)) draft.count--;
  }
  return draft.count > 1;
}

static Draft best_ending_in(Finder *finder, uint32_t last) {
  const GroupCall *call = &finder->calls.at[last];
  double cache = finder->savings.options->kernels.target.level2_bytes, bytes = 0;
  for (uint32_t i = 0; i < call->operand_count && may_be_link(finder, call); i++) {
    TypeId type = program_op(finder->program, finder->ir, call->operands[i])->type;
    if (finder->writers[call->operands[i].at] != IR_NONE && !type_dynamic_count(finder->ir, type))
      bytes = fmax(bytes, type_bytes(finder->ir, type, NULL));
  }
  Draft best = {0};
  double most = 2 * bytes > cache ? fmin(bytes / (LEAST_PIECE * cache), UINT16_MAX) : 0;
  for (uint32_t count = 2; count <= most; count++)
    if (fmod(bytes, count) == 0 && grow(finder, (Draft){1, count, {last}, 0}, &best))
      count = (uint32_t)(count * COUNT_RATIO);
  return best;
}

static int greatest_saving_first(const void *left, const void *right) {
  const Draft *a = *(const Draft *const *)left, *b = *(const Draft *const *)right;
  return a->saving != b->saving ? (a->saving < b->saving) - (a->saving > b->saving) : (a > b) - (a < b);
}

/* One draft for each call: the chain that it ends, or an empty one if it is inside another's. */
static Draft *choose_drafts(Finder *finder) {
  size_t count = finder->calls.count;
  Draft *drafts = NEW(Draft, count);
  Vec(const Draft *) offers = {0};
  for (uint32_t i = 0; i < count; i++) {
    drafts[i] = best_ending_in(finder, i);
    if (drafts[i].count) vec_push(&offers, &drafts[i]);
  }
  if (offers.count) qsort(offers.at, offers.count, sizeof *offers.at, greatest_saving_first);
  const Draft **owners = NEW(const Draft *, count);
  vec_each (offer, &offers) {
    bool is_free = true;
    for (uint32_t i = 0; i < (*offer)->count; i++) is_free &= !owners[(*offer)->calls[i]];
    for (uint32_t i = 0; is_free && i < (*offer)->count; i++) owners[(*offer)->calls[i]] = *offer;
  }
  for (uint32_t i = 0; i < count; i++)
    if (owners[i] != &drafts[i]) drafts[i] = (Draft){.count = !owners[i], .chunk_count = 1, .calls = {i}};
  free(owners);
  vec_free(&offers);
  return drafts;
}

/* The temporaries of a chain that is being wired. */
typedef struct {
  ValueId value; /* behind any views */
  uint32_t writer, reads_left;
} Temporary;
typedef Vec(Temporary) Temporaries;

static uint32_t holder_of(const Finder *finder, const Temporaries *temporaries, ValueId value) {
  while (group_is_free_view(finder->ir, program_value(finder->program, value)->op))
    value = program_operand(finder->program, value, 0);
  uint32_t number = 0;
  while (!SAME(temporaries->at[number].value, value)) number++;
  return number;
}

/* The results of one call stay until none of them is needed. */
static uint32_t claim_temporary(Temporaries *temporaries, Temporary claim) {
  uint32_t number = 0;
  while (number < temporaries->count && temporaries->at[number].reads_left) number++;
  if (number == temporaries->count) vec_push(temporaries, claim);
  temporaries->at[number] = claim;
  return number;
}

static void wire_link(const Finder *finder, const Draft *draft, Chain *chain, GroupCall *whole,
                      Temporaries *temporaries) {
  uint32_t number = draft->calls[draft->count - 1 - chain->link_count];
  const GroupCall *call = &finder->calls.at[number];
  Link *link = &chain->links[chain->link_count++];
  link->group = call->group;
  for (uint32_t i = 0; i < call->operand_count; i++) {
    if (is_written_inside(finder, draft, call->operands[i])) {
      link->buffers[i] = (uint8_t)(chain->buffer_count + holder_of(finder, temporaries, call->operands[i]));
    } else {
      link->buffers[i] = (uint8_t)whole->operand_count;
      whole->operands[whole->operand_count++] = call->operands[i];
    }
  }
  for (uint32_t i = 0; i < call->result_count; i++) {
    Temporary claim = {call->results[i], number, finder->reads[number]};
    link->buffers[call->operand_count + i] =
        (uint8_t)(number == draft->calls[0] ? whole->operand_count + i
                                            : chain->buffer_count + claim_temporary(temporaries, claim));
  }
  for (uint32_t i = 0; i < call->operand_count; i++)
    vec_each (temporary, temporaries)
      temporary->reads_left -= temporary->writer == finder->writers[call->operands[i].at];
}

static ChainCall wire(const Finder *finder, const Draft *draft, Interner *chains) {
  GroupCall whole = finder->calls.at[draft->calls[0]];
  Chain chain = {.buffer_count = whole.result_count, .chunk_count = draft->chunk_count};
  for (uint32_t link = 0; link < draft->count; link++) {
    const GroupCall *call = &finder->calls.at[draft->calls[link]];
    for (uint32_t i = 0; i < call->operand_count; i++)
      chain.buffer_count += !is_written_inside(finder, draft, call->operands[i]);
  }
  Temporaries temporaries = {0};
  whole.operand_count = 0;
  while (chain.link_count < draft->count) wire_link(finder, draft, &chain, &whole, &temporaries);
  vec_free(&temporaries);
  return (ChainCall){intern(chains, &chain, offsetof(Chain, links) + chain.link_count * sizeof(Link)), whole};
}

void chain_program(Ir *ir, const Program *program, const ChainOptions *options, Interner *chains,
                   ChainCalls *calls) {
  Finder finder = {.ir = ir,
                   .program = program,
                   .stages = program_stages(program, ir),
                   .writers = NEW(uint32_t, program->values.count),
                   .savings = {.ir = ir, .options = options}};
  group_program(ir, program, &finder.calls, NULL);
  finder.reads = NEW(uint32_t, finder.calls.count);
  count_reads(&finder);
  Draft *drafts = choose_drafts(&finder);
  for (size_t i = 0; i < finder.calls.count; i++)
    if (drafts[i].count) vec_push(calls, wire(&finder, &drafts[i], chains));
  free(drafts);
  chain_savings_free(&finder.savings);
  free(finder.reads);
  free(finder.writers);
  free(finder.stages);
  vec_free(&finder.calls);
}
