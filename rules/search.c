#include "rules/search.h"

#include "base/embed.h"
#include "base/memory.h"
#include "rules/primitives.h"
#include "rules/uses.h"
#include <assert.h>

EMBED_TEXT(TERMS_RULES, "rules/terms.egg");
EMBED_TEXT(FORM_RULES, "rules/form.egg");
EMBED_TEXT(RESHAPE_RULES, "rules/reshape.egg");
EMBED_TEXT(CAST_RULES, "rules/cast.egg");
EMBED_TEXT(FILL_RULES, "rules/fill.egg");
EMBED_TEXT(SLICE_RULES, "rules/slice.egg");
EMBED_TEXT(FUSE_RULES, "rules/fuse.egg");
EMBED_TEXT(CONTRACT_RULES, "rules/contract.egg");
EMBED_TEXT(LAYOUT_RULES, "rules/layout.egg");
EMBED_TEXT(PROVE_RULES, "rules/prove.egg");

enum { BASE_NODES = 200000, NODES_PER_VALUE = 1000, MATCHES_PER_NODE = 20, MAX_SIMPLIFY_ROUNDS = 1000 };

const Source *search_rule_file(size_t number, Source *file) {
  static const char *const FILES[][2] = {
      {"terms.egg", TERMS_RULES}, {"form.egg", FORM_RULES},         {"reshape.egg", RESHAPE_RULES},
      {"cast.egg", CAST_RULES},   {"fill.egg", FILL_RULES},         {"slice.egg", SLICE_RULES},
      {"fuse.egg", FUSE_RULES},   {"contract.egg", CONTRACT_RULES}, {"layout.egg", LAYOUT_RULES},
      {"prove.egg", PROVE_RULES},
  };
  if (number >= COUNT_OF(FILES)) return NULL;
  *file = (Source){FILES[number][0], FILES[number][1], strlen(FILES[number][1])};
  return file;
}

struct PrimitiveCall {
  Terms *terms;
  PrimitiveFunction *function;
};

/* Sizes that overflow spoil only the match that made them. */
static bool call_primitive(void *context, const uint32_t *arguments, uint32_t *result) {
  const PrimitiveCall *call = context;
  *result = call->function(call->terms, arguments);
  bool overflowed = call->terms->ir->overflowed;
  call->terms->ir->overflowed = false;
  return *result != NO_CLASS && !overflowed;
}

static uint32_t sort_of(const EGraph *graph, char letter) {
  switch (letter) {
  case 'T': return egraph_find_sort(graph, "Tensor");
  case 'A': return egraph_find_sort(graph, "Args");
  case 'O': return egraph_find_sort(graph, "Op");
  case 'P': return egraph_find_sort(graph, "Permutation");
  default: return letter == 'i' ? EGRAPH_I64 : EGRAPH_STRING;
  }
}

static void declare_primitives(Search *search) {
  static const Primitive *const TABLES[] = {FORM_PRIMITIVES,    FILL_PRIMITIVES,  SLICE_PRIMITIVES,
                                            WINDOW_PRIMITIVES,  FUSE_PRIMITIVES,  CONTRACT_PRIMITIVES,
                                            PADDING_PRIMITIVES, VIEW_PRIMITIVES,  GATHER_PRIMITIVES,
                                            USE_PRIMITIVES,     PROVE_PRIMITIVES, RESULT_PRIMITIVES};
  EGraph *graph = search->terms.graph;
  size_t count = 0;
  for (size_t i = 0; i < COUNT_OF(TABLES); i++)
    for (const Primitive *primitive = TABLES[i]; primitive->name; primitive++) count++;
  PrimitiveCall *call = search->calls = NEW(PrimitiveCall, count);
  for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
    for (const Primitive *primitive = TABLES[i]; primitive->name; primitive++, call++) {
      EgraphSignature signature = {.name = primitive->name};
      const char *letter = primitive->signature;
      for (; *letter && *letter != ':'; letter++)
        signature.arguments[signature.arity++] = sort_of(graph, *letter);
      signature.result = *letter ? sort_of(graph, letter[1]) : EGRAPH_NONE;
      *call = (PrimitiveCall){&search->terms, primitive->function};
      egraph_declare_primitive(graph, &signature, call_primitive, call);
    }
  }
}

static bool load_rules(Search *search, const Source *extra, Diag *diag) {
  static const char *const TABLE_NAMES[] = {
#define X(name, spelling) spelling,
      TERM_TABLES(X)
#undef X
  };
  EGraph *graph = search->terms.graph;
  egraph_declare_opaque_sort(graph, "Op");
  egraph_declare_opaque_sort(graph, "Permutation");
  egraph_declare_opaque_sort(graph, "Number");
  Source file;
  for (size_t i = 0; search_rule_file(i, &file); i++) {
    if (!egraph_load(graph, &file, NULL, diag)) return false;
    if (!i) declare_primitives(search);
  }
  for (uint32_t kind = 0; kind < COUNT_OF(TABLE_NAMES); kind++)
    assert(egraph_find_table(graph, TABLE_NAMES[kind]) == kind);
  if (extra && !egraph_load(graph, extra, NULL, diag)) return false;
  return egraph_table_count(graph) == COUNT_OF(TABLE_NAMES) ||
         diag_error(diag, extra ? extra->name : NULL, "rule files cannot declare constructors or relations");
}

static bool disable_rules(EGraph *graph, const char *name, Diag *diag) {
  size_t length = strlen(name);
  bool found = false;
  for (uint32_t rule = 0; rule < egraph_rule_count(graph); rule++) {
    const char *full = egraph_rule(graph, rule)->name;
    if (strncmp(full, name, length) != 0 || (full[length] && full[length] != '/')) continue;
    egraph_enable_rule(graph, rule, false);
    found = true;
  }
  return found || diag_error(diag, NULL, "no rule or family is named '%s'; `packsat rules` lists them", name);
}

bool search_open(Search *search, Ir *ir, const Program *program, const SearchOptions *options, Diag *diag) {
  *search = (Search){.terms = {.ir = ir, .program = program, .options = options->terms},
                     .max_nodes = options->max_nodes};
  search->terms.graph = egraph_new(&(EgraphOptions){.explain = true,
                                                    .context = &search->terms,
                                                    .analysis_bytes = sizeof(Facts),
                                                    .make = facts_make,
                                                    .merge = facts_merge});
  bool fine = load_rules(search, options->extra_rules, diag);
  for (size_t i = 0; fine && i < options->disabled_count; i++)
    fine = disable_rules(search->terms.graph, options->disabled[i], diag);
  if (!fine) search_close(search);
  return fine;
}

bool search_check_options(const SearchOptions *options, Diag *diag) {
  Ir ir = {0};
  Search search;
  bool fine = search_open(&search, &ir, &(Program){0}, options, diag);
  if (fine) search_close(&search);
  ir_free(&ir);
  return fine;
}

void search_close(Search *search) {
  egraph_free(search->terms.graph);
  vec_free(&search->terms.uses);
  vec_free(&search->terms.fixed_uses);
  vec_free(&search->terms.op_epochs);
  vec_free(&search->terms.proposals);
  intern_free(&search->terms.shapes);
  vec_free(&search->nodes);
  vec_free(&search->roots);
  free(search->calls);
}

void search_add(Search *search, const Program *program) {
  Terms *terms = &search->terms;
  size_t first = search->nodes.count;
  /* A guard such as (!= v (Undefined)) fails unless the term is there. */
  uint32_t undefined = TERM(terms, TERM_UNDEFINED, 0);
  TERM(terms, TERM_JUNK, 0);
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    const Value *value = program_value(program, id);
    bool pinned = value->pinned && program == terms->program;
    const Op *op = op_at(terms->ir, value->op);
    if (op->kind == OP_EMPTY && type_at(terms->ir, op->type)->is_scalar) {
      vec_push(&search->nodes, undefined);
      continue;
    }
    uint32_t operands[IR_MAX_OPERANDS + 1], count = 0;
    for (; count < op->operand_count; count++)
      operands[count] = search->nodes.at[first + program_operand(program, id, count).at];
    if (pinned && !SAME(value->destination, NO_VALUE))
      operands[count++] = search->nodes.at[first + value->destination.at];
    uint32_t list = term_list(terms, operands, count);
    vec_push(&search->nodes, pinned ? TERM(terms, TERM_PINNED, id.at, value->op.at, list)
                                    : TERM(terms, TERM_SOURCE, value->op.at, list));
  }
  vec_each (root, &program->roots) vec_push(&search->roots, search->nodes.at[first + root->value.at]);
  egraph_rebuild(terms->graph);
}

static bool run_ruleset(Search *search, uint32_t ruleset, uint64_t iterations) {
  uint64_t nodes =
      search->max_nodes ? search->max_nodes : BASE_NODES + NODES_PER_VALUE * (uint64_t)search->nodes.count;
  EgraphLimits limits = {.nodes = nodes, .matches = MATCHES_PER_NODE * nodes, .iterations = iterations};
  EgraphRun run = egraph_run(search->terms.graph, ruleset, &limits);
  if (run.stop != EGRAPH_SATURATED && run.stop != EGRAPH_ITERATION_LIMIT) search->stop = run.stop;
  return run.changed && search->stop == EGRAPH_SATURATED;
}

static bool run_phase(Search *search, const char *name, uint64_t iterations) {
  return run_ruleset(search, egraph_find_ruleset(search->terms.graph, name), iterations);
}

/* Rules that name no ruleset, which only a user's do, simplify. */
static void simplify(Search *search) {
  for (uint32_t round = 0; round < MAX_SIMPLIFY_ROUNDS; round++) {
    uses_count(&search->terms, &search->roots);
    bool changed = run_phase(search, "simplify", 1);
    if (!changed && search->terms.options.normalizes) changed = run_phase(search, "normalize", 1);
    if (!run_ruleset(search, EGRAPH_DEFAULT_RULESET, 1) && !changed) return;
  }
  search->stop = EGRAPH_ITERATION_LIMIT;
}

void search_simplify(Search *search) {
  search->stop = EGRAPH_SATURATED;
  uses_count(&search->terms, &search->roots);
  run_phase(search, "prune", 1);
  run_phase(search, "lift", 0);
  simplify(search);
}

void search_explore(Search *search) {
  run_phase(search, "seed", 1);
  run_phase(search, "propose", 0);
  run_phase(search, "pad", 0);
  run_phase(search, "permute", 0);
  run_phase(search, "finish", 1);
}

void search_saturate(Search *search) {
  search_simplify(search);
  search_explore(search);
}
