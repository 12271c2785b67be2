/* The optimizer against the interpreter on random programs, and the parts that make that check worth
 * trusting. */
#include "base/memory.h"
#include "pipeline/campaign.h"
#include "tests/unit/unit.h"
#include <signal.h>
#include <string.h>

enum { PROGRAMS = 100 };

static void check_programs(uint64_t seed, bool exact, bool scrambles) {
  Diag diag = {0};
  Workspace workspace = {.profile = profile_open(&(ProfileOptions){.name = "bytes", .exact = exact}, &diag)};
  DiffOptions options = {.optimize.search.terms.exact = exact, .seed = seed, .scrambles = scrambles};
  for (uint64_t number = 0; number < PROGRAMS; number++) {
    Recipe recipe = recipe_random(seed, number);
    Text inputs = {0};
    Module *module = recipe_build(&recipe, "f", &inputs);
    ck_assert_msg(module_verify(module, &diag), "%s", text_string(&diag.messages));
    Verdict verdict = diff_judge_one(&workspace, module, &(Source){"f", text_string(&inputs), inputs.count},
                                     NULL, &options);
    ck_assert_msg(verdict.class == DIFF_AGREE && verdict.calls, "seed %d, program %d: %s", (int)seed,
                  (int)number, verdict.reason);
    module_free(module);
    vec_free(&inputs);
  }
  profile_close(workspace.profile);
}

START_TEST(cheapest_programs_are_right) { check_programs(101, false, false); }
END_TEST

START_TEST(arbitrary_programs_are_right) { check_programs(102, false, true); }
END_TEST

START_TEST(exact_programs_keep_every_bit) { check_programs(103, true, true); }
END_TEST

START_TEST(normal_recipes_give_the_same_programs_and_every_op_occurs) {
  static const char *const OPS[] = {
      "linalg.pack",     "linalg.unpack",  "outer_dims_perm", "tensor.pad",   "extract_slice", "insert_slice",
      "tensor.concat",   "collapse_shape", "expand_shape",    "tensor.cast",  "linalg.fill",   "linalg.index",
      "tensor.extract ", "linalg.softmax", "linalg.matmul",   "linalg.mmt4d", "linalg.conv",   "x?x"};
  Text all = {0};
  for (uint64_t number = 0; number < PROGRAMS + PROGRAMS; number++) {
    Recipe recipe = recipe_random(7, number);
    Text raw = {0}, normal = {0};
    ck_assert(recipe_print(&recipe, "f", &raw) && recipe_print(&recipe, "f", &normal));
    ck_assert_str_eq(raw.at, normal.at);
    text_append(&all, raw.at, raw.count);
    vec_free(&raw);
    vec_free(&normal);
  }
  for (size_t i = 0; i < COUNT_OF(OPS); i++) ck_assert_msg(strstr(all.at, OPS[i]), "no %s", OPS[i]);
  vec_free(&all);
}
END_TEST

START_TEST(a_batch_gives_each_program_its_own_answer) {
  static const char *const TEXTS[] = {"func.func private @first()\n", "\n\nno.op\n",
                                      "func.func private @third()",
                                      "func.func @last() -> f32 {\n  return\n}\n"};
  static const char *const WANTED[] = {"@first", "no.op", "@third", "operands"};
  Text programs[COUNT_OF(TEXTS)] = {0};
  RivalAnswer answers[COUNT_OF(TEXTS)];
  for (size_t i = 0; i < COUNT_OF(TEXTS); i++) text_printf(&programs[i], "%s", TEXTS[i]);
  rival_run(&(Rival){RIVAL_PASSES, "", " -cse"}, programs, COUNT_OF(TEXTS), 60, answers);
  for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
    ck_assert_int_eq(answers[i].outcome, i % 2 ? RIVAL_REFUSED : RIVAL_ANSWERED);
    ck_assert_ptr_nonnull(strstr(answers[i].text.at, WANTED[i]));
    vec_free(&answers[i].text);
    vec_free(&programs[i]);
  }
}
END_TEST

static Module *load_or_die(void *context, size_t number, Text *text, const char **name, Diag *diag) {
  (void)context, (void)diag;
  if (number == 1) raise(SIGKILL);
  for (volatile bool spins = number == 2; spins;) continue;
  Recipe recipe = recipe_random(0, number);
  *name = "f";
  return recipe_build(&recipe, "f", text);
}

START_TEST(a_crash_or_a_hang_costs_one_case) {
  Verdict verdicts[4];
  Diag diag = {0};
  DiffOptions options = {.workspace.profile = "bytes", .cpu_seconds = 1};
  ck_assert(diff_judge(&(DiffCases){load_or_die, NULL, COUNT_OF(verdicts)}, &options, verdicts, &diag));
  for (size_t i = 0; i < COUNT_OF(verdicts); i++)
    ck_assert_int_eq(verdicts[i].class, i == 1 || i == 2 ? DIFF_PACKSAT_AT_FAULT : DIFF_AGREE);
  ck_assert_str_eq(verdicts[1].reason, "it crashed: Killed");
  ck_assert_str_eq(verdicts[2].reason, "it ran out of time");
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("diff", cheapest_programs_are_right, arbitrary_programs_are_right,
                    exact_programs_keep_every_bit, normal_recipes_give_the_same_programs_and_every_op_occurs,
                    a_batch_gives_each_program_its_own_answer, a_crash_or_a_hang_costs_one_case);
}
