#include "pipeline/reference.h"

#include "base/memory.h"
#include "pipeline/subject.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { WANTED_SIZINGS = 3 };
/* In steps of the interpreter. Other versions of a function may take longer than the reference. */
#define QUICK_STEPS 1e6
#define SLOW_STEPS 3e7
#define VERSION_FACTOR 10

typedef enum { DATA_PLAIN, DATA_BITS, DATA_CORNERS } DataKind;

/* One call of one function. */
struct Call {
  const char *function;
  ArgumentHints hints;
  DataKind data;
  uint64_t seed;
  double tolerance; /* for versions that may reorder its reductions; 0 if it has none */
  uint32_t samples;
  Outcomes outcomes;
};

/* Plain integers are never 0, so they can divide. Where a sum may be reordered, finite extremes are left
 * out, as they overflow in one order and not in another. */
static Scalar draw_element(Element element, const ArgumentHint *hint, DataKind kind, bool sums,
                           Random *random) {
  bool is_float = element_is_float(element);
  if (hint->has_range) {
    double value = hint->low + random_unit(random) * (hint->high - hint->low + !is_float);
    return scalar_from_double(element, is_float ? value : floor(value));
  }
  if (kind == DATA_BITS || element == ELEMENT_INDEX || element == ELEMENT_I1)
    return tensor_random_scalar(element, FILL_MILD, random);
  if (kind == DATA_CORNERS) {
    Scalar scalar = tensor_random_scalar(element, FILL_CORNERS, random);
    double value = scalar_to_double(scalar);
    if (sums && is_float && isfinite(value) && fabs(value) > 4) return scalar_from_double(element, -0.0);
    if (is_float || !random_below(random, 3)) return scalar;
  }
  if (is_float) return tensor_random_scalar(element, FILL_WIDE, random);
  int64_t magnitude = 1 + random_below(random, 99);
  return scalar_from_signed(element, random_below(random, 2) ? magnitude : -magnitude);
}

static Scalar feed_element(const void *context, uint32_t argument, Element element, int64_t offset) {
  const Call *call = context;
  Random random = {random_next(&(Random){call->seed + argument}) ^ random_next(&(Random){~(uint64_t)offset})};
  return draw_element(element, &call->hints.at[argument], call->data, call->tolerance > 0, &random);
}

static SubjectRun run_call(const Call *call, const Subject *subject, double fuel, Outcomes *outcomes,
                           Diag *diag) {
  return subject_run(subject, &(Feed){feed_element, call}, call->samples, fuel, outcomes, diag);
}

/* Runs all of it if that is quick, or else as many samples as are. `*plan` counts the ways that proved too
 * slow. */
static bool run_reference(Call *call, const Subject *subject, size_t *plan, Diag *diag) {
  static const struct {
    uint32_t samples;
    double fuel;
  } PLANS[] = {{0, QUICK_STEPS}, {1024, QUICK_STEPS / 4}, {32, QUICK_STEPS}, {0, SLOW_STEPS}};
  SubjectRun run = SUBJECT_TOO_LARGE;
  for (; *plan < COUNT_OF(PLANS); ++*plan) {
    call->samples = PLANS[*plan].samples;
    run = run_call(call, subject, PLANS[*plan].fuel, &call->outcomes, diag);
    if (run != SUBJECT_TOO_LARGE) break;
  }
  if (run == SUBJECT_TOO_LARGE) diag_error(diag, NULL, "it is too large to interpret");
  return run == SUBJECT_RAN;
}

typedef struct {
  Reference *reference;
  Module *module;
  const char *function;
  Random random;
  Diag refusals;
  size_t plan; /* for the calls of one sizing */
} Recorder;

static bool record_call(Recorder *recorder, const Subject *subject, const ArgumentHints *hints,
                        DataKind kind) {
  Call call = {recorder->function, .data = kind, .seed = random_next(&recorder->random),
               .tolerance = subject_tolerance(subject)};
  vec_each (hint, hints) vec_push(&call.hints, *hint);
  if (!run_reference(&call, subject, &recorder->plan, &recorder->refusals))
    return vec_free(&call.hints), false;
  vec_push(&recorder->reference->calls, call);
  return true;
}

/* Corner values count only where the function survives them. */
static bool record_sizing(Recorder *recorder, const ArgumentHints *hints) {
  Subject subject;
  ExecutableOptions options = {recorder->function, recorder->reference->import, hints->at, hints->count};
  recorder->plan = 0;
  bool ran = subject_open(&subject, recorder->module, &options, &recorder->refusals) &&
             (record_call(recorder, &subject, hints, DATA_PLAIN) ||
              record_call(recorder, &subject, hints, DATA_BITS));
  if (ran && hints->count) record_call(recorder, &subject, hints, DATA_CORNERS);
  subject_close(&subject);
  return ran;
}

/* Values for what the `// inputs:` lines leave open. Dynamic sizes go round `sizes`. */
typedef struct {
  int64_t sizes[3], integer;
} Guess;

/* Returns whether it had anything to guess. */
static bool complete_hints(const DeclaredArguments *arguments, const Guess *guess, ArgumentHints *hints) {
  bool guessed = false;
  while (hints->count < arguments->count) vec_push(hints, (ArgumentHint){0});
  for (size_t i = 0; i < arguments->count; i++) {
    const DeclaredArgument *argument = &arguments->at[i];
    ArgumentHint *hint = &hints->at[i];
    if (argument->is_integer && !hint->has_value && !hint->has_range)
      guessed = hint->has_value = true, hint->integer = guess->integer, hint->real = (double)guess->integer;
    if (!argument->is_tensor || hint->has_shape) continue;
    hint->has_shape = true, hint->rank = argument->rank;
    for (uint32_t dim = 0; dim < argument->rank; dim++) {
      hint->dims[dim] =
          argument->dims[dim] < 0 ? guess->sizes[dim % COUNT_OF(guess->sizes)] : argument->dims[dim];
      guessed |= argument->dims[dim] < 0;
    }
  }
  return guessed;
}

static bool same_hints(const ArgumentHints *a, const ArgumentHints *b) {
  for (size_t i = 0; i < a->count; i++)
    if (a->at[i].integer != b->at[i].integer ||
        memcmp(a->at[i].dims, b->at[i].dims, sizeof a->at[i].dims) != 0)
      return false;
  return true;
}

static bool was_recorded(const Recorder *recorder, const ArgumentHints *hints) {
  vec_each (call, &recorder->reference->calls)
    if (!strcmp(call->function, recorder->function) && same_hints(hints, &call->hints)) return true;
  return false;
}

/* Tries guesses until `wanted` of them run. Zero comes last, as empty loops hide sizes that disagree. */
static void record_guesses(Recorder *recorder, const DeclaredArguments *arguments, const ArgumentHints *given,
                           uint32_t wanted) {
  static const Guess GUESSES[] = {{{5, 6, 7}, 2}, {{4, 4, 4}, 4}, {{8, 8, 8}, 1},    {{7, 7, 7}, 7},
                                  {{8, 8, 8}, 8}, {{5, 6, 7}, 1}, {{4, 4, 4}, 2},    {{8, 8, 8}, 2},
                                  {{2, 2, 2}, 2}, {{2, 2, 2}, 1}, {{16, 16, 16}, 2}, {{16, 16, 16}, 16},
                                  {{1, 1, 1}, 1}, {{1, 1, 1}, 2}, {{5, 6, 7}, 0},    {{8, 8, 8}, 0}};
  uint32_t accepted = 0;
  for (size_t i = 0; i < COUNT_OF(GUESSES) && accepted < (GUESSES[i].integer ? wanted : 1); i++) {
    ArgumentHints hints = {0};
    vec_each (hint, given) vec_push(&hints, *hint);
    bool guessed = complete_hints(arguments, &GUESSES[i], &hints);
    accepted += !(accepted && was_recorded(recorder, &hints)) && record_sizing(recorder, &hints);
    vec_free(&hints);
    if (!guessed) return;
  }
}

static bool record_function(Recorder *recorder, const Source *source, Diag *diag) {
  DeclaredArguments arguments = {0};
  ArgumentHints given = {0};
  size_t earlier_errors = diag->messages.count, earlier_calls = recorder->reference->calls.count, line = 0;
  executable_list_arguments(recorder->module, recorder->function, &arguments);
  for (; executable_read_hints(source, recorder->function, line, &given, diag); line++, given.count = 0) {
    if (given.count > arguments.count) given.count = arguments.count;
    record_guesses(recorder, &arguments, &given, 1);
  }
  bool fine = diag->messages.count == earlier_errors;
  if (fine && !line) record_guesses(recorder, &arguments, &given, WANTED_SIZINGS);
  Text *obstacle = &recorder->reference->obstacle;
  if (recorder->reference->calls.count == earlier_calls && !obstacle->count) {
    text_printf(obstacle, "@%s cannot be run: ", recorder->function);
    diag_append_reason(text_string(&recorder->refusals.messages), obstacle);
  }
  vec_free(&arguments);
  vec_free(&given);
  return fine;
}

bool reference_record(Reference *reference, Module *module, const Source *source, const ImportOptions *import,
                      uint64_t seed, Diag *diag) {
  *reference = (Reference){module, .import = *import};
  const FunctionNames *names = &reference->functions;
  executable_list_functions(module, &reference->functions);
  if (!names->count) text_printf(&reference->obstacle, "there is no public function with results");
  bool fine = true;
  for (size_t i = 0; fine && i < names->count; i++) {
    Recorder recorder = {reference, module, names->at[i], .random = {seed}};
    fine = record_function(&recorder, source, diag);
    diag_free(&recorder.refusals);
  }
  return fine;
}

void reference_free(Reference *reference) {
  vec_each (call, &reference->calls) {
    vec_free(&call->hints);
    subject_free_outcomes(&call->outcomes);
  }
  vec_free(&reference->calls);
  vec_free(&reference->functions);
  vec_free(&reference->obstacle);
}

static void describe_call(const Call *call, Text *out) {
  text_printf(out, " (@%s", call->function);
  vec_each (hint, &call->hints) {
    text_printf(out, hint == call->hints.at ? " on " : ", ");
    for (uint32_t dim = 0; dim < hint->rank; dim++)
      text_printf(out, "%s%" PRId64, dim ? "x" : "", hint->dims[dim]);
    if (!hint->rank) hint->has_value ? text_printf(out, "%g", hint->real) : text_printf(out, "_");
  }
  text_printf(out, "%s)", call->data == DATA_CORNERS ? " with corner values" : "");
}

static bool outcome_agrees(const Call *call, size_t number, const Outcome *actual, bool exact, Text *why) {
  const Outcome *expected = &call->outcomes.at[number];
  Text reason = {0};
  bool same_shape = extents_equals(&expected->shape, &actual->shape);
  bool same = same_shape
                  ? tensor_agrees(&expected->values, &actual->values, exact ? 0 : call->tolerance, &reason)
                  : tensor_agrees(&(Tensor){expected->values.element, .shape = expected->shape},
                                  &(Tensor){actual->values.element, .shape = actual->shape}, 0, &reason);
  if (!same)
    text_printf(why, "result %zu%s: %s", number, same_shape && call->samples ? ", sampled" : "", reason.at);
  vec_free(&reason);
  return same;
}

static CheckResult check_call(const Call *call, const Subject *subject, bool exact, Text *why, Diag *faults) {
  if (subject->executable.argument_count != call->hints.count ||
      subject->executable.result_count != call->outcomes.count)
    return diag_error(faults, NULL, "the signature has changed"), CHECK_DIFFERENT;
  Outcomes outcomes = {0};
  SubjectRun run =
      run_call(call, subject, VERSION_FACTOR * (call->samples ? QUICK_STEPS : SLOW_STEPS), &outcomes, faults);
  if (run == SUBJECT_TOO_LARGE)
    return diag_error(faults, NULL, "the result is too large to interpret"), CHECK_UNKNOWN;
  bool same = run == SUBJECT_RAN;
  for (size_t i = 0; same && i < outcomes.count; i++)
    same = outcome_agrees(call, i, &outcomes.at[i], exact, why);
  subject_free_outcomes(&outcomes);
  return same ? CHECK_SAME : CHECK_DIFFERENT;
}

/* Checks the calls from `*at` on that share their sizes, and steps past them. */
static CheckResult check_sizing(const Reference *reference, size_t *at, Module *module, bool exact,
                                Text *why) {
  const Call *call = &reference->calls.at[*at];
  ExecutableOptions options = {call->function, reference->import, call->hints.at, call->hints.count};
  Subject subject;
  Diag faults = {0};
  CheckResult result = subject_open(&subject, module, &options, &faults) ? CHECK_SAME
                       : subject.executable.is_refuted                   ? CHECK_DIFFERENT
                                                                         : CHECK_UNKNOWN;
  do {
    if (result == CHECK_SAME)
      call = &reference->calls.at[*at], result = check_call(call, &subject, exact, why, &faults);
  } while (++*at < reference->calls.count && reference->calls.at[*at].data == DATA_CORNERS);
  if (diag_failed(&faults)) diag_append_reason(text_string(&faults.messages), why);
  if (result != CHECK_SAME) describe_call(call, why);
  subject_close(&subject);
  diag_free(&faults);
  return result;
}

CheckResult reference_check(const Reference *reference, Module *module, bool exact, Text *why) {
  CheckResult worst = CHECK_SAME;
  size_t start = why->count;
  for (size_t at = 0; worst != CHECK_DIFFERENT && at < reference->calls.count;) {
    Text reason = {0};
    CheckResult result = check_sizing(reference, &at, module, exact, &reason);
    if (result > worst) worst = result, why->count = start, text_append(why, reason.at, reason.count);
    vec_free(&reason);
  }
  return worst;
}

static double price_call(const ExecutableOptions *options, Module *module, const Profile *profile) {
  Subject subject;
  Diag ignored = {0};
  double cost = -1;
  if (subject_open(&subject, module, options, &ignored)) {
    CostScope scope = cost_scope(&subject.ir, &subject.program, NULL);
    cost = profile_price_program(profile, &scope, &subject.program, NULL).call;
  }
  subject_close(&subject);
  diag_free(&ignored);
  return cost;
}

/* The sizes are those of the function's first call. Its floats stay unknown, or they would count as weights.
 */
static double price_function(const Reference *reference, const char *function, Module *module,
                             const Profile *profile) {
  ArgumentHints hints = {0};
  DeclaredArguments arguments = {0};
  executable_list_arguments(reference->module, function, &arguments);
  const Call *first = NULL;
  vec_each (call, &reference->calls)
    if (call->function == function && !first) first = call;
  for (size_t i = 0; first && i < first->hints.count; i++) {
    vec_push(&hints, first->hints.at[i]);
    vec_last(&hints).has_value &= arguments.at[i].is_integer;
  }
  double cost =
      price_call(&(ExecutableOptions){function, reference->import, hints.at, hints.count}, module, profile);
  vec_free(&hints);
  vec_free(&arguments);
  return cost;
}

double reference_price(const Reference *reference, Module *module, const Profile *profile) {
  double total = reference->functions.count ? 0 : -1;
  for (size_t i = 0; total >= 0 && i < reference->functions.count; i++) {
    double cost = price_function(reference, reference->functions.at[i], module, profile);
    total = cost < 0 ? cost : total + cost;
  }
  return total;
}
