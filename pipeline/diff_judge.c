/* One case. */
#include "pipeline/diff.h"

#include "pipeline/reference.h"
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

/* Smaller gaps are ties, as the profiles cannot tell them apart. */
#define SLOWER_BY 1.005

const char *diff_class_name(DiffClass class) {
  static const char *const NAMES[] = {
#define X(name, words) words,
      DIFF_CLASSES(X)
#undef X
  };
  return NAMES[class];
}

static void raise_to(Verdict *verdict, DiffClass class, uint32_t rival, const char *reason) {
  if (class <= verdict->class) return;
  verdict->class = class, verdict->rival = rival;
  snprintf(verdict->reason, sizeof verdict->reason, "%.*s", (int)strcspn(reason, "\n"), reason);
}

Verdict diff_verdict(DiffClass class, const char *reason) {
  Verdict verdict = {.rival = IR_NONE, .input_cost = -1, .packsat_cost = -1, .greedy_cost = -1};
  raise_to(&verdict, class, IR_NONE, reason);
  return verdict;
}

typedef struct {
  Workspace *workspace;
  const DiffOptions *options;
  Reference reference;
  Verdict verdict;
  bool prices;
  uint32_t cheapest;
} Hearing;

static double price(const Hearing *hearing, Module *module) {
  return hearing->prices ? reference_price(&hearing->reference, module, hearing->workspace->profile) : -1;
}

static void judge_packsat(Hearing *hearing, Module *module, const Source *source) {
  OptimizeOptions options = hearing->options->optimize;
  OptimizeReport report = {0};
  Diag diag = {0};
  /* Seeded by the `// inputs:` line alone, which a reproducer keeps. */
  const char *inputs = strstr(source->text, "// inputs:");
  if (hearing->options->scrambles)
    options.scramble =
        XXH3_64bits_withSeed(inputs, inputs ? strcspn(inputs, "\n") : 0, hearing->options->seed) | 1;
  options.export.lower_packs = options.scramble % 5 == 1;
  /* With no store, test programs stay out of the cache. */
  bool valid = optimize_module(&(Workspace){.profile = hearing->workspace->profile}, module, source->name,
                               &options, &report, &diag);
  CheckResult result =
      valid ? reference_check(&hearing->reference, module, options.search.terms.exact, &diag.messages)
            : CHECK_DIFFERENT;
  if (result == CHECK_SAME)
    hearing->verdict.packsat_cost = price(hearing, module);
  else
    raise_to(&hearing->verdict, result == CHECK_DIFFERENT ? DIFF_PACKSAT_AT_FAULT : DIFF_NOT_RUN, IR_NONE,
             text_string(&diag.messages));
  optimize_report_free(&report);
  diag_free(&diag);
}

static void judge_answer(Hearing *hearing, uint32_t rival, const RivalAnswer *answer) {
  Verdict *verdict = &hearing->verdict;
  if (answer->outcome != RIVAL_ANSWERED)
    return raise_to(verdict, answer->outcome == RIVAL_CRASHED ? DIFF_GREEDY_CRASHED : DIFF_GREEDY_INVALID,
                    rival, text_string(&answer->text));
  Diag diag = {0};
  Module *module = module_parse(&(Source){"greedy", text_string(&answer->text), answer->text.count}, &diag);
  CheckResult result =
      module ? reference_check(&hearing->reference, module, false, &diag.messages) : CHECK_UNKNOWN;
  DiffClass class = !module                     ? DIFF_GREEDY_INVALID
                    : result == CHECK_DIFFERENT ? DIFF_GREEDY_WRONG
                                                : DIFF_NOT_RUN;
  if (result != CHECK_SAME) raise_to(verdict, class, rival, text_string(&diag.messages));
  double cost = result == CHECK_SAME ? price(hearing, module) : -1;
  if (cost >= 0 && (verdict->greedy_cost < 0 || cost < verdict->greedy_cost))
    verdict->greedy_cost = cost, hearing->cheapest = rival;
  module_free(module);
  diag_free(&diag);
}

static bool repeats_earlier(const RivalAnswer *answers, uint32_t rival) {
  const Text *text = &answers[rival].text;
  for (uint32_t i = 0; i < rival; i++)
    if (answers[i].outcome == answers[rival].outcome && answers[i].text.count == text->count &&
        !memcmp(text_string(&answers[i].text), text_string(text), text->count))
      return true;
  return false;
}

static void hear(Hearing *hearing, Module *module, const Source *source, const RivalAnswer *answers) {
  const DiffOptions *options = hearing->options;
  Verdict *verdict = &hearing->verdict;
  verdict->calls = (uint32_t)hearing->reference.calls.count;
  hearing->prices = options->rival_count && !options->only_rivals;
  verdict->input_cost = price(hearing, module);
  if (hearing->reference.obstacle.count)
    raise_to(verdict, DIFF_NOT_RUN, IR_NONE, hearing->reference.obstacle.at);
  if (!options->only_rivals) judge_packsat(hearing, module, source);
  for (uint32_t rival = 0; rival < options->rival_count; rival++)
    if (!repeats_earlier(answers, rival)) judge_answer(hearing, rival, &answers[rival]);
  if (verdict->packsat_cost >= 0 && verdict->greedy_cost > SLOWER_BY * verdict->packsat_cost)
    raise_to(verdict, DIFF_GREEDY_SLOWER, IR_NONE, "");
  if (verdict->class < DIFF_NOT_RUN) verdict->rival = hearing->cheapest;
}

Verdict diff_judge_one(Workspace *workspace, Module *module, const Source *source, const RivalAnswer *answers,
                       const DiffOptions *options) {
  Hearing hearing = {workspace, options, .verdict = diff_verdict(DIFF_AGREE, ""), .cheapest = IR_NONE};
  Diag diag = {0};
  if (reference_record(&hearing.reference, module, source, &options->optimize.import, options->seed, &diag))
    hear(&hearing, module, source, answers);
  else
    raise_to(&hearing.verdict, DIFF_BAD_INPUT, IR_NONE, text_string(&diag.messages));
  reference_free(&hearing.reference);
  diag_free(&diag);
  return hearing.verdict;
}
