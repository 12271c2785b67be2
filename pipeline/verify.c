#include "pipeline/verify.h"

#include "egraph/explain.h"
#include "pipeline/cut.h"
#include "pipeline/path.h"
#include "pipeline/valuation.h"

/* How often a cut is moved back before a difference counts: first short of any sum, then past some. */
enum { PLAIN_DEEPENINGS = 8, DEEPENINGS = 14, SUSPICIOUS_PATIENCE = 4 };

typedef struct {
  Terms *terms;
  Valuation valuation;
  Cut cut;
  Sketch sketch;
  Interner agreed; /* sketches */
  Text key, difference;
} Verifier;

static void spell_key(const Sketch *sketch, Text *key) {
  key->count = 0;
  text_append(key, sketch->sides, sizeof sketch->sides);
  text_append(key, sketch->parts.at, sketch->parts.count * sizeof *sketch->parts.at);
  vec_each (operand, &sketch->operands) text_append(key, operand, sizeof *operand);
}

static SampleResult check_cut(Verifier *verifier, uint32_t patience) {
  Terms *terms = verifier->terms;
  uint32_t unused;
  cut_sketch(&verifier->cut, &verifier->sketch);
  if (terms->ir->overflowed) return terms->ir->overflowed = false, SAMPLES_UNKNOWN;
  spell_key(&verifier->sketch, &verifier->key);
  if (intern_find(&verifier->agreed, verifier->key.at, verifier->key.count, &unused)) return SAMPLES_AGREE;
  Symbols symbols = valuation_symbols(&verifier->valuation);
  Sampling sampling = {terms->ir, &symbols, terms->options.exact, patience};
  Text difference = {0};
  SampleResult result = sample_compare(&sampling, &verifier->sketch, &difference);
  if (result == SAMPLES_AGREE) intern(&verifier->agreed, verifier->key.at, verifier->key.count);
  if (result == SAMPLES_MISFIT) text_printf(&difference, "their sizes or element types do not fit");
  if (!verifier->difference.count)
    text_append(&verifier->difference, text_string(&difference), difference.count);
  vec_free(&difference);
  bool objects = result == SAMPLES_MISFIT || result == SAMPLES_DIFFER;
  return objects && !verifier->valuation.fits ? SAMPLES_UNKNOWN : result;
}

/* Agreement at any cut confirms a step. A difference stands if it lasts through every deeper cut, but not if
 * one of them faults, since that one might have explained it. So might one that is too dear, if every cut
 * before it hid a dependence. */
static SampleResult check_step(Verifier *verifier, uint32_t from, uint32_t to) {
  verifier->difference.count = 0;
  cut_start(&verifier->cut, from, to);
  SampleResult result = check_cut(verifier, 1);
  bool is_unexplained = false;
  for (uint32_t depth = 0; result == SAMPLES_DIFFER && depth < DEEPENINGS; depth++) {
    is_unexplained |= !cut_hides_dependence(&verifier->cut);
    if (cut_deepen(&verifier->cut, depth >= PLAIN_DEEPENINGS))
      result = check_cut(verifier, SUSPICIOUS_PATIENCE);
  }
  if (result == SAMPLES_TOO_DEAR) return is_unexplained ? SAMPLES_DIFFER : SAMPLES_UNKNOWN;
  return result == SAMPLES_MISFIT ? SAMPLES_DIFFER : result;
}

static void report_step(const Verifier *verifier, const char *subject, PathStep step, Diag *diag) {
  Text before = {0}, after = {0};
  path_print_node(verifier->terms, step.from, &before);
  path_print_node(verifier->terms, step.to, &after);
  diag_error(diag, subject, "the rule '%s' made a wrong step: %s\n  before: %s\n  after:  %s",
             path_rule_name(verifier->terms->graph, &step), text_string(&verifier->difference), before.at,
             after.at);
  vec_free(&before);
  vec_free(&after);
}

static uint32_t oldest(uint32_t *elders, uint32_t id) {
  while (elders[id] != id) id = elders[id] = elders[elders[id]];
  return id;
}

/* One wrong union makes right ones look wrong, even older ones. So the culprit is the first that fails among
 * the classes as they were when it was made. */
static PathStep find_culprit(Verifier *verifier, PathStep suspect, uint32_t *elders) {
  const EGraph *graph = verifier->terms->graph;
  size_t count;
  const EgraphStep *unions = egraph_unions(graph, &count);
  for (uint32_t id = 0; id < egraph_id_count(graph); id++) elders[id] = id;
  for (const EgraphStep *step = unions; step < unions + count; step++) {
    if (step->reason != EGRAPH_BY_CONGRUENCE && egraph_node(graph, step->from).table < TERM_NIL &&
        check_step(verifier, step->from, step->to) == SAMPLES_DIFFER)
      return (PathStep){step->from, step->to, step->rule, step->from};
    uint32_t a = oldest(elders, step->from), b = oldest(elders, step->to);
    elders[a > b ? a : b] = a > b ? b : a;
  }
  check_step(verifier, suspect.from, suspect.to);
  return suspect;
}

bool verify_steps(Optimization *optimization, const char *subject, OptimizeReport *report, Diag *diag) {
  Terms *terms = &optimization->search.terms;
  Path path = {0};
  path_trace(optimization, &path);
  if (!path.count) return true;
  uint32_t *elders = path_definitions(terms->graph);
  Verifier verifier = {.terms = terms, .cut = {.terms = terms, .elders = elders}};
  valuation_find(&verifier.valuation, terms->ir, terms->program, terms->options.symbols);
  SampleResult result = SAMPLES_AGREE;
  for (size_t i = 0; i < path.count && result != SAMPLES_DIFFER; i++) {
    result = check_step(&verifier, path.at[i].from, path.at[i].to);
    ++*(result == SAMPLES_UNKNOWN ? &report->unchecked_steps : &report->checked_steps);
    if (result == SAMPLES_DIFFER)
      report_step(&verifier, subject, find_culprit(&verifier, path.at[i], elders), diag);
  }
  vec_free(&path);
  free(elders);
  valuation_free(&verifier.valuation);
  vec_free(&verifier.cut.classes);
  vec_free(&verifier.sketch.parts);
  vec_free(&verifier.sketch.operands);
  intern_free(&verifier.agreed);
  vec_free(&verifier.key);
  vec_free(&verifier.difference);
  return result != SAMPLES_DIFFER;
}
