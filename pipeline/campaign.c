#include "pipeline/campaign.h"

#include "base/memory.h"
#include <math.h>
#include <string.h>

enum { ROUND = 256 };

/* A wrong value has no message to tell faults apart, so the ops that it takes stand in for one. */
static void append_ops(const char *program, Text *key) {
  static const char *const OPS[] = {"linalg.pack", "linalg.unpack", "tensor.pad",
                                    "_slice",      "_shape",        "tensor.concat"};
  for (size_t i = 0; i < COUNT_OF(OPS); i++)
    if (strstr(program, OPS[i])) text_printf(key, " %s", OPS[i]);
}

static void finding_free(Finding *finding) {
  vec_free(&finding->culprit.passes);
  vec_free(&finding->gist);
  vec_free(&finding->key);
  vec_free(&finding->program);
}

/* The last pass that is needed is the one at fault; those before it only prepare the ground. */
static void make_key(Finding *finding) {
  const char *last_pass = strrchr(text_string(&finding->culprit.passes), ' ');
  text_printf(&finding->key, "%s%s", finding->gist.at, last_pass ? last_pass : "");
  if (vec_last(&finding->gist) == ' ' || finding->culprit.verdict.class == DIFF_GREEDY_CRASHED)
    append_ops(text_string(&finding->program), &finding->key);
}

static void file_finding(Campaign *campaign, Finding finding) {
  vec_each (known, &campaign->findings) {
    if (strcmp(known->key.at, finding.key.at) != 0) continue;
    if (finding.program.count < known->program.count) {
      Finding larger = *known;
      known->culprit = finding.culprit, known->program = finding.program;
      finding.culprit = larger.culprit, finding.program = larger.program;
    }
    known->count++, known->shrunk++;
    return finding_free(&finding);
  }
  vec_push(&campaign->findings, finding);
}

/* The commonest finding with this gist, once enough of them have been shrunk. */
static Finding *known_repeat(const Campaign *campaign, const Text *gist, uint64_t max_shrinks) {
  Finding *commonest = NULL;
  uint64_t shrunk = 0;
  vec_each (known, &campaign->findings) {
    if (strcmp(known->gist.at, gist->at) != 0) continue;
    shrunk += known->shrunk;
    if (!commonest || known->count > commonest->count) commonest = known;
  }
  return shrunk >= max_shrinks ? commonest : NULL;
}

static bool add_finding(const CampaignOptions *options, Campaign *campaign, Culprit culprit, uint64_t number,
                        Diag *diag) {
  Finding finding = {culprit, .first = number, .count = 1, .shrunk = 1};
  shrink_gist(&culprit.verdict, &finding.gist);
  Finding *known = known_repeat(campaign, &finding.gist, options->max_shrinks);
  if (known) known->count++;
  bool fine = known || !options->max_shrinks || shrink(&finding.culprit, &options->diff, diag);
  if (known || !fine) return finding_free(&finding), fine;
  recipe_print(&finding.culprit.recipe, "f", &finding.program);
  make_key(&finding);
  file_finding(campaign, finding);
  return true;
}

static void count_verdict(Campaign *campaign, const Verdict *verdict) {
  campaign->counts[verdict->class]++;
  if (verdict->packsat_cost < 0 || verdict->greedy_cost < 0) return;
  campaign->greedy_cheaper += verdict->greedy_cost < verdict->packsat_cost;
  if (verdict->packsat_cost > 0 && verdict->greedy_cost > 0)
    campaign->priced++, campaign->log_ratio += log(verdict->greedy_cost / verdict->packsat_cost);
}

static bool was_interrupted(const CampaignOptions *options) {
  return options->interrupted && *options->interrupted;
}

bool campaign_run(const CampaignOptions *options, Campaign *campaign, Diag *diag) {
  Recipe *recipes = NEW(Recipe, ROUND);
  Verdict *verdicts = NEW(Verdict, ROUND);
  bool fine = true;
  for (uint64_t next = 0; fine && next < options->count && !was_interrupted(options);) {
    uint64_t numbers[ROUND];
    size_t count = 0;
    progress_report(options->progress, "testing", next, options->count);
    for (; count < ROUND && next < options->count; next++)
      if (shard_holds(options->shard, next))
        numbers[count] = next, recipes[count++] = recipe_random(options->diff.seed, next);
    fine = shrink_judge(recipes, count, &options->diff, verdicts, diag);
    for (size_t i = 0; fine && i < count && !was_interrupted(options); i++) {
      count_verdict(campaign, &verdicts[i]);
      if (diff_is_finding(verdicts[i].class))
        fine = add_finding(options, campaign, (Culprit){recipes[i], verdicts[i], {0}}, numbers[i], diag);
    }
  }
  free(recipes);
  free(verdicts);
  return fine;
}

void campaign_free(Campaign *campaign) {
  vec_each (finding, &campaign->findings) finding_free(finding);
  vec_free(&campaign->findings);
}
