/* Why a pack, an unpack or a transpose is still there: who disagrees, and what giving in would cost. */
#include "pipeline/story.h"

#include "base/memory.h"
#include <math.h>

/* Each alternative is an extraction of its own. Layers that repeat share an answer. */
enum { MAX_EXTRACTIONS = 24, SHOWN_READERS = 3 };
#define ALTERNATIVE_EFFORT 0.25
#define ALTERNATIVE_BACKSTOP_SECONDS 10.0

static bool moves_tensor(const Story *story, const Candidate *candidate, uint32_t plain_form) {
  const Terms *terms = &story->block->optimization->search.terms;
  Term term = term_read(terms, candidate->nodes[ROLE_MAIN]);
  return (term.kind == TERM_PERMUTE ||
          (term.op.at != IR_NONE && story_changes_layout(story->ir, op_at(story->ir, term.op)))) &&
         (story_plain_form(story, term.class_id) == plain_form ||
          story_plain_form(story, term.operands[0]) == plain_form);
}

/* The cost of the best program that leaves the tensor in one layout; infinite if there is none. */
static double cost_without(const Story *story, uint32_t node) {
  const Menu *menu = &story->block->optimization->menu;
  ExtractProblem problem = menu->problem;
  uint32_t plain_form = story_plain_form(story, node);
  problem.nodes.at = NEW(ExtractNode, problem.nodes.count);
  for (size_t i = 0; i < problem.nodes.count; i++) {
    problem.nodes.at[i] = menu->problem.nodes.at[i];
    if (moves_tensor(story, &menu->candidates.at[i], plain_form)) problem.nodes.at[i].cost = INFINITY;
  }
  Extraction extraction;
  bool found = extract(
      &problem, &(ExtractOptions){.effort = ALTERNATIVE_EFFORT, .seconds = ALTERNATIVE_BACKSTOP_SECONDS},
      &extraction);
  free(problem.nodes.at);
  if (!found) return INFINITY;
  free(extraction.choice);
  return extraction.cost;
}

static void print_giver(const Story *story, ValueId id, Text *out) {
  const Op *op = program_op(story->after.program, story->ir, id);
  uint32_t argument =
      op->kind == OP_INPUT ? import_input_argument(story->block->import, op->number) : IR_NONE;
  if (argument != IR_NONE)
    text_printf(out, "argument %u", argument);
  else if (op->kind == OP_INPUT)
    text_printf(out, "an op that is left alone");
  else
    story_print_origin(story, story->after.accounts[id.at].origin, out);
}

/* Views are passed over, as the ops behind them are the readers. */
static void index_readers(const Story *story, Alternatives *alternatives) {
  const Program *program = story->after.program;
  alternatives->value_count = program->values.count;
  alternatives->readers = NEW(U32Vec, program->values.count);
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    if (!SAME(story_viewed(story->ir, program, id), id)) continue;
    for (uint32_t i = 0; i < program_op(program, story->ir, id)->operand_count; i++) {
      U32Vec *readers =
          &alternatives->readers[story_viewed(story->ir, program, program_operand(program, id, i)).at];
      if (!readers->count || vec_last(readers) != id.at) vec_push(readers, id.at);
    }
  }
}

/* Appends the ops that read the value to `key`. */
static void print_readers(const Story *story, ValueId change, const U32Vec *all, U32Vec *key, Text *out) {
  const Program *program = story->after.program;
  uint32_t readers = 0;
  vec_each (reader, all) {
    ValueId id = {*reader};
    vec_push(key, program_value(program, id)->op.at);
    if (readers++ >= SHOWN_READERS) continue;
    text_printf(out, "%s", readers > 1 ? " and by " : "");
    story_print_origin(story, story->after.accounts[id.at].origin, out);
  }
  if (readers > SHOWN_READERS) text_printf(out, " and %u more", readers - SHOWN_READERS);
  bool leaves = false;
  vec_each (root, &program->roots) leaves |= SAME(story_viewed(story->ir, program, root->value), change);
  if (leaves) text_printf(out, "%sa result, or an op that is left alone", readers ? " and by " : "");
}

static void print_alternative(const Story *story, ValueId change, const U32Vec *key,
                              Alternatives *alternatives, Text *out) {
  uint32_t question = intern(&alternatives->questions, key->at, key->count * sizeof *key->at);
  if (question >= MAX_EXTRACTIONS) return;
  if (question == alternatives->answers.count)
    vec_push(&alternatives->answers, cost_without(story, story->after.accounts[change.at].node));
  double more = alternatives->answers.at[question] - story->after.cost;
  if (isinf(more)) return text_printf(out, " The rules know no way around it.");
  if (more <= 0) return text_printf(out, " Doing without it would cost about the same.");
  text_printf(out, " The best program found without it costs ");
  optimize_print_cost(more, profile_unit(story->block->profile), out);
  text_printf(out, " more.");
}

void story_print_reason(const Story *story, ValueId change, Alternatives *alternatives, Text *out) {
  const Program *program = story->after.program;
  const Op *op = program_op(program, story->ir, change);
  ValueId source = story_viewed(story->ir, program, program_operand(program, change, 0));
  U32Vec key = {0};
  vec_push(&key, program_value(program, change)->op.at);
  vec_push(&key, program_value(program, source)->op.at);
  text_printf(out, "It comes as ");
  type_print(story->ir, op->operands[0], out);
  text_printf(out, " from ");
  print_giver(story, source, out);
  text_printf(out, ", and is wanted as ");
  type_print(story->ir, op->type, out);
  text_printf(out, " by ");
  if (!alternatives->readers) index_readers(story, alternatives);
  print_readers(story, change, &alternatives->readers[change.at], &key, out);
  text_printf(out, ".");
  if (program_value(program, change)->pinned)
    text_printf(out, " It must stay, for its attributes or its destination.");
  else
    print_alternative(story, change, &key, alternatives, out);
  vec_free(&key);
}

void alternatives_free(Alternatives *alternatives) {
  for (size_t i = 0; i < alternatives->value_count; i++) vec_free(&alternatives->readers[i]);
  free(alternatives->readers);
  intern_free(&alternatives->questions);
  vec_free(&alternatives->answers);
}
