/* Why a pack, an unpack or a transpose is still there: who disagrees, and what giving in would cost. */
#include "pipeline/story.h"

#include "base/memory.h"
#include <math.h>

/* Each alternative is an extraction of its own. Layers that repeat share an answer. */
enum { MAX_EXTRACTIONS = 24, SHOWN_READERS = 3 };
enum { REACH = 300 }; /* in values of the input, which is a layer or two */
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

/* For each class of the menu: the input's value that it is a form of, if that is work of the call. */
static uint32_t *find_places(const Story *story) {
  const Optimization *optimization = story->block->optimization;
  const Menu *menu = &optimization->menu;
  uint32_t id_count = egraph_id_count(optimization->search.terms.graph);
  uint32_t *values = NEW(uint32_t, id_count), *places = NEW(uint32_t, menu->classes.count);
  memset(values, 0xFF, id_count * sizeof *values);
  for (uint32_t at = 0; at < optimization->search.nodes.count; at++)
    if (story->before.accounts[at].stage == STAGE_CALL) values[optimization->search.nodes.at[at]] = at;
  for (uint32_t number = 0; number < menu->classes.count; number++)
    places[number] =
        menu_is_toll(menu, number) ? IR_NONE : values[story_plain_form(story, menu->classes.at[number])];
  free(values);
  return places;
}

static bool is_far(uint32_t place, uint32_t centre) {
  return place != IR_NONE && centre != IR_NONE && (place > centre ? place - centre : centre - place) > REACH;
}

/* What it costs to leave the tensor in one layout; infinite if nothing does. Classes that are far from
 * `centre` keep their choice. */
static double cost_of_keeping_layout(const Story *story, uint32_t node, const uint32_t *places,
                                     uint32_t centre) {
  const Optimization *optimization = story->block->optimization;
  const Menu *menu = &optimization->menu;
  ExtractProblem problem = menu->problem;
  uint32_t plain_form = story_plain_form(story, node);
  double present = 0;
  problem.nodes.at = NEW(ExtractNode, problem.nodes.count);
  for (size_t i = 0; i < problem.nodes.count; i++) {
    ExtractNode *own = &problem.nodes.at[i];
    *own = menu->problem.nodes.at[i];
    bool is_chosen = optimization->choice && optimization->choice[own->owner] == i;
    if (is_chosen) present += own->cost;
    if (is_far(places[own->owner], centre) ? !is_chosen
                                           : moves_tensor(story, &menu->candidates.at[i], plain_form))
      own->cost = INFINITY;
  }
  Extraction extraction;
  bool found = extract(
      &problem, &(ExtractOptions){.effort = ALTERNATIVE_EFFORT, .seconds = ALTERNATIVE_BACKSTOP_SECONDS},
      &extraction);
  free(problem.nodes.at);
  if (!found) return INFINITY;
  free(extraction.choice);
  return extraction.cost - (optimization->choice ? present : story->after.cost);
}

/* Deciding only the neighbours anew is quick, and what is far away adds no noise to the answer. */
static double cost_without(const Story *story, uint32_t node, Alternatives *alternatives) {
  const Optimization *optimization = story->block->optimization;
  const Terms *terms = &optimization->search.terms;
  if (!alternatives->places) alternatives->places = find_places(story);
  uint32_t centre = IR_NONE;
  for (uint32_t number = 0; optimization->choice && number < optimization->menu.classes.count; number++)
    if (!menu_is_toll(&optimization->menu, number) &&
        term_same(terms, optimization->menu.classes.at[number], node))
      centre = alternatives->places[number];
  double cost = cost_of_keeping_layout(story, node, alternatives->places, centre);
  return isinf(cost) && centre != IR_NONE && optimization->search.nodes.count > REACH
             ? cost_of_keeping_layout(story, node, alternatives->places, IR_NONE)
             : cost;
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
    vec_push(&alternatives->answers,
             cost_without(story, story->after.accounts[change.at].node, alternatives));
  double more = alternatives->answers.at[question];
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
  free(alternatives->places);
  intern_free(&alternatives->questions);
  vec_free(&alternatives->answers);
}
