#include "pipeline/prove.h"

#include "pipeline/prove_case.h"
#include "pipeline/reference.h"

/* A budget for all the cases of one function, counted in values traced. */
enum { MAX_CASE_WORK = 400000, CASE_OVERHEAD = 50, MAX_CHOICES = 64 };

typedef struct {
  Module *modules[2];
  const TraceUnit *units[2];
  const SearchOptions *options;
  Ir ir;
  Sizes facts;
  size_t cases, work;
  Text reason;
} Prover;

static bool known_never_negative(void *bounds, SizeId size) { return bounds_never_negative(bounds, size); }

static bool try_case(Prover *prover, bool follows_branches, Obstacle *obstacle) {
  Bounds bounds;
  bounds_open(&bounds, &prover->ir, &prover->facts);
  TraceBranches branches = {.known = {known_never_negative, &bounds}};
  Trace traces[2] = {0};
  bool traced = !bounds.contradictory;
  for (uint32_t i = 0; traced && i < 2; i++) {
    traced = trace_unit(prover->modules[i], prover->units[i], follows_branches ? &branches : NULL,
                        &prover->ir, &traces[i]);
    prover->work += CASE_OVERHEAD + traces[i].program.values.count;
    if (!traces[i].stuck.op_name) continue;
    import_print_op(&traces[i].stuck, &obstacle->reason);
    text_printf(&obstacle->reason, " uses a value from further on or from outside");
  }
  if (branches.undecided) {
    obstacle->has_choice = true, obstacle->choice = bounds_simplify(&bounds, branches.choice);
    bounds_find_choice(&prover->ir, obstacle->choice, &obstacle->choice);
  }
  bool proved = traced ? prove_case(&prover->ir, traces, &prover->facts, prover->options, obstacle)
                       : bounds.contradictory;
  trace_free(&traces[0]);
  trace_free(&traces[1]);
  bounds_close(&bounds);
  return proved && !prover->ir.overflowed;
}

static bool prove_by_cases(Prover *prover, bool follows_branches) {
  Ir *ir = &prover->ir;
  Obstacle obstacle = {0};
  bool proved = try_case(prover, follows_branches, &obstacle);
  prover->cases += proved;
  if (ir->overflowed)
    obstacle.reason.count = 0, text_printf(&obstacle.reason, "their sizes are too intricate");
  if (obstacle.reason.count) prover->reason.count = 0, text_printf(&prover->reason, "%s", obstacle.reason.at);
  vec_free(&obstacle.reason);
  if (proved || !obstacle.has_choice || ir->overflowed) return proved;
  if (prover->work > MAX_CASE_WORK || prover->facts.count == MAX_CHOICES) {
    prover->reason.count = 0;
    text_printf(&prover->reason, "their sizes fall into too many cases");
    return false;
  }
  SizeId signs[] = {obstacle.choice, size_sub(ir, size_constant(ir, -1), obstacle.choice)};
  proved = true;
  for (uint32_t i = 0; proved && i < 2; i++) {
    vec_push(&prover->facts, signs[i]);
    proved = prove_by_cases(prover, follows_branches);
    prover->facts.count--;
  }
  return proved;
}

/* Branches that both sides have are best matched as they stand; only then are they taken one by one. */
static bool prove_unit(Prover *prover, Text *report) {
  bool proved = prove_by_cases(prover, false);
  if (!proved) {
    prover->cases = prover->work = 0, prover->ir.overflowed = false;
    proved = prove_by_cases(prover, true);
  }
  const char *name = prover->units[0]->name;
  if (!proved)
    text_printf(report, "%s%s: not proved: %s\n", *name ? "@" : "outside functions", name,
                text_string(&prover->reason));
  else if (prover->cases > 1)
    text_printf(report, "@%s: equal, in each of %zu cases of sizes\n", name, prover->cases);
  else if (*name)
    text_printf(report, "@%s: equal\n", name);
  ir_free(&prover->ir);
  vec_free(&prover->facts);
  vec_free(&prover->reason);
  return proved;
}

static const TraceUnit *find_unit(const TraceUnits *units, const char *name) {
  vec_each (unit, units)
    if (!strcmp(unit->name, name)) return unit;
  return NULL;
}

static bool has_public_units(const TraceUnits *units, const TraceUnits *wanted, const char *side,
                             Text *report) {
  bool all = true;
  vec_each (unit, wanted) {
    const TraceUnit *own = find_unit(units, unit->name);
    if (!unit->is_public || (own && own->is_public)) continue;
    text_printf(report, "@%s: not proved: the %s has no public function of this name\n", unit->name, side);
    all = false;
  }
  return all;
}

static bool prove_units(Module *first, Module *second, const SearchOptions *options, Text *report) {
  TraceUnits units[2] = {0};
  trace_list_units(first, &units[0]);
  trace_list_units(second, &units[1]);
  bool proved = has_public_units(&units[1], &units[0], "second", report);
  proved &= has_public_units(&units[0], &units[1], "first", report);
  vec_each (unit, &units[0]) {
    Prover prover = {{first, second}, {unit, find_unit(&units[1], unit->name)}, .options = options};
    if (prover.units[1]) proved &= prove_unit(&prover, report);
  }
  vec_free(&units[0]);
  vec_free(&units[1]);
  return proved;
}

static void seek_difference(Module *first, Module *second, const Source *source, bool exact, Text *report) {
  Reference reference;
  Text why = {0};
  Diag unreadable_hints = {0};
  reference_record(&reference, first, source, &(ImportOptions){0}, 0, &unreadable_hints);
  CheckResult result = reference_check(&reference, second, exact, &why);
  if (result == CHECK_DIFFERENT)
    text_printf(report, "different: %s\n", text_string(&why));
  else if (result == CHECK_SAME && reference.calls.count)
    text_printf(report, "they may still be equal: the interpreter found no difference in %zu %s\n",
                reference.calls.count, reference.calls.count == 1 ? "call" : "calls");
  else
    text_printf(report, "they may still be equal: the interpreter cannot run them\n");
  reference_free(&reference);
  diag_free(&unreadable_hints);
  vec_free(&why);
}

bool prove_modules(Module *first, Module *second, const Source *source, const SearchOptions *options,
                   Text *report) {
  module_inline_calls(first);
  module_inline_calls(second);
  if (prove_units(first, second, options, report)) return true;
  seek_difference(first, second, source, options->terms.exact, report);
  return false;
}
