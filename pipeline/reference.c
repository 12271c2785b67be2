#include "pipeline/reference.h"

#include "base/memory.h"
#include "pipeline/subject.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { WANTED_SIZINGS = 3 };

/* One call of one function. */
struct Call {
  char *function;
  ArgumentHints hints;
  bool corners;
  double tolerance; /* for versions that may reorder its reductions; 0 if it has none */
  Vec(Tensor) arguments, results;
};

typedef enum { DATA_PLAIN, DATA_BITS, DATA_CORNERS } DataKind;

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

static void draw_arguments(Call *call, const Subject *subject, DataKind kind, Random *random) {
  for (uint32_t i = 0; i < subject->executable.argument_count; i++) {
    TypeId type = subject->program.inputs.at[i].type;
    Tensor tensor = tensor_new(type_at(&subject->ir, type)->element, shape_of_type(&subject->ir, type, NULL));
    for (int64_t at = 0, count = tensor_count(&tensor); at < count; at++)
      tensor_set(&tensor, at,
                 (Cell){.value = draw_element(tensor.element, &call->hints.at[i], kind, call->tolerance > 0,
                                              random)});
    vec_push(&call->arguments, tensor);
  }
}

static void free_tensors(Tensor *tensors, size_t count) {
  for (size_t i = 0; i < count; i++) tensor_free(&tensors[i]);
  free(tensors);
}

static void call_free(Call *call) {
  free(call->function);
  vec_free(&call->hints);
  free_tensors(call->arguments.at, call->arguments.count);
  free_tensors(call->results.at, call->results.count);
}

typedef struct {
  Reference *reference;
  Module *module;
  const char *function;
  Random random;
  Diag refusals;
} Recorder;

static bool record_call(Recorder *recorder, const Subject *subject, const ArgumentHints *hints,
                        DataKind kind) {
  Call call = {memory_copy_string(recorder->function), .corners = kind == DATA_CORNERS,
               .tolerance = subject_tolerance(subject)};
  vec_each (hint, hints) vec_push(&call.hints, *hint);
  draw_arguments(&call, subject, kind, &recorder->random);
  call.results.at = subject_run(subject, call.arguments.at, &recorder->refusals);
  if (!call.results.at) return call_free(&call), false;
  call.results.count = subject->executable.result_count;
  vec_push(&recorder->reference->calls, call);
  return true;
}

/* Corner values count only where the function survives them. */
static bool record_sizing(Recorder *recorder, const ArgumentHints *hints) {
  Subject subject;
  ExecutableOptions options = {recorder->function, recorder->reference->import, hints->at, hints->count};
  bool ran = subject_open(&subject, recorder->module, &options, &recorder->refusals) &&
             subject_is_small(&subject, &recorder->refusals) &&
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
      guessed = hint->has_value = true, hint->integer = guess->integer;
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
  const char *refusal = text_string(&recorder->refusals.messages);
  if (recorder->reference->calls.count == earlier_calls && !recorder->reference->obstacle.count)
    text_printf(&recorder->reference->obstacle, "@%s cannot be run: %.*s", recorder->function,
                (int)strcspn(refusal, "\n"), refusal);
  vec_free(&arguments);
  vec_free(&given);
  return fine;
}

bool reference_record(Reference *reference, Module *module, const Source *source, const ImportOptions *import,
                      uint64_t seed, Diag *diag) {
  *reference = (Reference){.import = *import};
  FunctionNames names = {0};
  executable_list_functions(module, &names);
  if (!names.count) text_printf(&reference->obstacle, "there is no public function with results");
  bool fine = true;
  for (size_t i = 0; fine && i < names.count; i++) {
    Recorder recorder = {reference, module, names.at[i], .random = {seed}};
    fine = record_function(&recorder, source, diag);
    diag_free(&recorder.refusals);
  }
  vec_free(&names);
  return fine;
}

void reference_free(Reference *reference) {
  vec_each (call, &reference->calls) call_free(call);
  vec_free(&reference->calls);
  vec_free(&reference->obstacle);
}

static void describe_call(const Call *call, Text *out) {
  text_printf(out, " (@%s", call->function);
  for (size_t i = 0; i < call->arguments.count; i++) {
    const ArgumentHint *hint = &call->hints.at[i];
    text_printf(out, i ? ", " : " on ");
    if (!hint->has_value)
      tensor_print_type(call->arguments.at[i].element, &call->arguments.at[i].shape, out);
    else if (element_is_float(call->arguments.at[i].element))
      text_printf(out, "%g", hint->real);
    else
      text_printf(out, "%" PRId64, hint->integer);
  }
  text_printf(out, "%s)", call->corners ? " with corner values" : "");
}

static bool results_agree(const Call *call, const Tensor *results, bool exact, Text *why) {
  for (size_t i = 0; i < call->results.count; i++) {
    if (tensor_agrees(&call->results.at[i], &results[i], exact ? 0 : call->tolerance, NULL)) continue;
    text_printf(why, "result %zu: ", i);
    return tensor_agrees(&call->results.at[i], &results[i], exact ? 0 : call->tolerance, why);
  }
  return true;
}

static CheckResult check_call(const Call *call, const Subject *subject, bool exact, Text *why, Diag *faults) {
  if (subject->executable.argument_count != call->arguments.count ||
      subject->executable.result_count != call->results.count)
    return diag_error(faults, NULL, "the signature has changed"), CHECK_DIFFERENT;
  Tensor *results = subject_run(subject, call->arguments.at, faults);
  if (!results) return CHECK_DIFFERENT;
  bool same = results_agree(call, results, exact, why);
  free_tensors(results, call->results.count);
  return same ? CHECK_SAME : CHECK_DIFFERENT;
}

/* Checks the calls from `*at` on that share their sizes, and steps past them. */
static CheckResult check_sizing(const Reference *reference, size_t *at, Module *module, bool exact,
                                Text *why) {
  const Call *call = &reference->calls.at[*at];
  ExecutableOptions options = {call->function, reference->import, call->hints.at, call->hints.count};
  Subject subject;
  Diag faults = {0};
  CheckResult result = !subject_open(&subject, module, &options, &faults)
                           ? (subject.contradictory ? CHECK_DIFFERENT : CHECK_UNKNOWN)
                           : (subject_is_small(&subject, &faults) ? CHECK_SAME : CHECK_UNKNOWN);
  do {
    if (result == CHECK_SAME)
      result = check_call(call = &reference->calls.at[*at], &subject, exact, why, &faults);
  } while (++*at < reference->calls.count && reference->calls.at[*at].corners);
  const char *fault = text_string(&faults.messages);
  if (result != CHECK_SAME) text_append(why, fault, strcspn(fault, "\n")), describe_call(call, why);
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

/* Dynamic sizes count as they do for the optimizer, unless loops need their values. */
static double price_function(const Reference *reference, const Call *call, Module *module,
                             const Profile *profile) {
  double cost = -1;
  for (size_t hinted = 0; cost < 0 && hinted < 2; hinted++) {
    ExecutableOptions options = {call->function, reference->import, call->hints.at,
                                 hinted * call->hints.count};
    Subject subject;
    Diag ignored = {0};
    if (subject_open(&subject, module, &options, &ignored)) {
      CostScope scope = cost_scope(&subject.ir, &subject.program, NULL);
      cost = profile_price_program(profile, &scope, &subject.program, NULL).call;
    }
    subject_close(&subject);
    diag_free(&ignored);
  }
  return cost;
}

double reference_price(const Reference *reference, Module *module, const Profile *profile) {
  double total = 0;
  for (size_t i = 0; total >= 0 && i < reference->calls.count; i++) {
    const Call *call = &reference->calls.at[i];
    if (i && !strcmp(call->function, call[-1].function)) continue;
    double cost = price_function(reference, call, module, profile);
    total = cost < 0 ? cost : total + cost;
  }
  return total;
}
