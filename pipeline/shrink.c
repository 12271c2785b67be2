#include "pipeline/shrink.h"

#include "base/memory.h"
#include <ctype.h>
#include <string.h>

enum { WINDOW = 24, MAX_ATTEMPTS = 2000 };

static Module *load_recipe(void *recipes, size_t number, Text *text, const char **name, Diag *diag) {
  Recipe recipe = ((const Recipe *)recipes)[number];
  Module *module = recipe_build(&recipe, "f", text);
  *name = "<random>";
  if (module_verify(module, diag)) return module;
  module_free(module);
  return NULL;
}

bool shrink_judge(const Recipe *recipes, size_t count, const DiffOptions *options, Verdict *verdicts,
                  Diag *diag) {
  return diff_judge(&(DiffCases){load_recipe, (void *)recipes, count}, options, verdicts, diag);
}

void shrink_gist(const Verdict *verdict, Text *out) {
  text_printf(out, "%s: ", diff_class_name(verdict->class));
  Text reason = {0};
  diag_append_reason(verdict->reason, &reason);
  const char *at = text_string(&reason);
  bool is_wrong_value = !strncmp(at, "result ", strlen("result "));
  for (int depth = 0; *at && !is_wrong_value; at++) {
    depth += strchr("<([", *at) != NULL;
    if (!depth && (isalpha((unsigned char)*at) || *at == ' ')) text_append(out, at, 1);
    depth -= depth && strchr(">)]", *at);
  }
  vec_free(&reason);
}

static bool is_same_fault(const Verdict *a, const Verdict *b) {
  Text gists[2] = {0};
  shrink_gist(a, &gists[0]);
  shrink_gist(b, &gists[1]);
  bool same = !strcmp(gists[0].at, gists[1].at);
  vec_free(&gists[0]);
  vec_free(&gists[1]);
  return same;
}

/* Edits are numbered: first two for each step, from the last; then two for each draw. */
enum { STEP_EDITS = 2 * RECIPE_MAX_STEPS, EDIT_COUNT = STEP_EDITS + 2 * RECIPE_MAX_STEPS * STEP_MAX_DRAWS };

static bool edit_step(Recipe *recipe, uint32_t number, bool cuts) {
  if (!number || number >= recipe->count || (cuts && recipe->steps[number].cut)) return false;
  if (cuts) return recipe->steps[number].cut = true;
  memmove(&recipe->steps[number], &recipe->steps[number + 1], (--recipe->count - number) * sizeof(Step));
  return true;
}

static bool edit(Recipe *recipe, uint32_t number) {
  if (number < STEP_EDITS)
    return edit_step(recipe, RECIPE_MAX_STEPS - 1 - number % RECIPE_MAX_STEPS, number >= RECIPE_MAX_STEPS);
  uint32_t position = (number - STEP_EDITS) / 2, halves = number % 2;
  uint8_t *draw = &recipe->steps[position / STEP_MAX_DRAWS].draws[position % STEP_MAX_DRAWS];
  if (position / STEP_MAX_DRAWS >= recipe->count || *draw <= halves) return false;
  *draw = halves ? *draw / 2 : 0;
  return true;
}

/* The length of its text; the recipe is put in normal form. */
static size_t measure(Recipe *recipe) {
  Text text = {0};
  size_t bytes = recipe_print(recipe, "f", &text) ? text.count : SIZE_MAX;
  vec_free(&text);
  return bytes;
}

/* Goes round the edits a window at a time, as a rival answers many programs as fast as one. Each edit makes
 * the recipe smaller, so one that keeps the length is progress too. */
static bool shrink_recipe(Culprit *culprit, const DiffOptions *options, Diag *diag) {
  size_t best = measure(&culprit->recipe);
  uint32_t next = 0, fruitless = 0;
  for (uint32_t attempts = 0; fruitless < EDIT_COUNT && attempts < MAX_ATTEMPTS;) {
    Recipe recipes[WINDOW];
    Verdict verdicts[WINDOW];
    size_t count = 0, sizes[WINDOW];
    uint32_t edits[WINDOW];
    for (; count < (options->rival_count ? WINDOW : 1) && fruitless < EDIT_COUNT; fruitless++) {
      recipes[count] = culprit->recipe, edits[count] = next, next = (next + 1) % EDIT_COUNT;
      if (edit(&recipes[count], edits[count]) && (sizes[count] = measure(&recipes[count])) <= best) count++;
    }
    if (count && !shrink_judge(recipes, count, options, verdicts, diag)) return false;
    attempts += (uint32_t)count;
    size_t winner = count;
    for (size_t i = 0; i < count; i++)
      if (is_same_fault(&verdicts[i], &culprit->verdict) && (winner == count || sizes[i] < sizes[winner]))
        winner = i;
    if (winner == count) continue;
    culprit->recipe = recipes[winner], culprit->verdict = verdicts[winner];
    best = sizes[winner], next = edits[0], fruitless = 0;
  }
  return true;
}

/* `candidate` is taken or freed. */
static bool try_passes(Culprit *culprit, DiffOptions options, Text candidate, bool *taken, Diag *diag) {
  Verdict verdict;
  options.rivals = &(Rival){RIVAL_PASSES, "", text_string(&candidate)};
  bool fine = shrink_judge(&culprit->recipe, 1, &options, &verdict, diag);
  *taken = fine && is_same_fault(&verdict, &culprit->verdict);
  vec_free(*taken ? &culprit->passes : &candidate);
  if (*taken) culprit->passes = candidate, culprit->verdict = verdict;
  return fine;
}

/* Each pass follows a space. The end of the list if there are fewer. */
static size_t pass_offset(const Text *passes, size_t number) {
  size_t at = 0;
  while (at < passes->count && (passes->at[at] != ' ' || number--)) at++;
  return at;
}

/* Drops runs of passes, ever shorter, from the last. */
static bool shrink_passes(Culprit *culprit, const DiffOptions *options, Diag *diag) {
  size_t count = 0;
  while (pass_offset(&culprit->passes, count) < culprit->passes.count) count++;
  for (size_t run = (count + 1) / 2; count > 1; run = (run + 1) / 2) {
    for (size_t end = count; end && count > 1;) {
      size_t begin = end > run ? end - run : 0;
      Text candidate = {0};
      bool taken = false;
      text_printf(&candidate, "%.*s%s", (int)pass_offset(&culprit->passes, begin), culprit->passes.at,
                  culprit->passes.at + pass_offset(&culprit->passes, end));
      if (!try_passes(culprit, *options, candidate, &taken, diag)) return false;
      count -= taken * (end - begin), end = begin;
    }
    if (run == 1) break;
  }
  return true;
}

bool shrink(Culprit *culprit, const DiffOptions *all, Diag *diag) {
  DiffOptions options = *all;
  uint32_t blamed = culprit->verdict.rival;
  options.rival_count = options.only_rivals = blamed != IR_NONE;
  if (blamed == IR_NONE) return shrink_recipe(culprit, &options, diag);
  Rival rival = all->rivals[blamed];
  bool has_passes = rival.kind == RIVAL_PASSES;
  options.rivals = &rival;
  if (has_passes) text_printf(&culprit->passes, "%s", rival.text);
  bool fine = !has_passes || shrink_passes(culprit, &options, diag);
  if (has_passes) rival.text = text_string(&culprit->passes);
  fine = fine && shrink_recipe(culprit, &options, diag) &&
         (!has_passes || shrink_passes(culprit, &options, diag));
  culprit->verdict.rival = blamed;
  return fine;
}
