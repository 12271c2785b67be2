/* Reading and building the terms of rules/terms.egg. Classes are plain e-graph ids. Builders give NO_CLASS
 * when they cannot build, and pass it on when they are given it. */
#pragma once

#include "egraph/egraph.h"
#include "ir/contraction.h"
#include "ir/nest.h"
#include "ir/program.h"

#define NO_CLASS EGRAPH_NONE

// clang-format off
#define TERM_TABLES(X) \
  X(SOURCE, "Source") X(PINNED, "Pinned") X(UNIFORM, "Uniform") X(PERMUTE, "Permute") X(SLICE, "Slice") \
  X(PAD, "Pad") X(INSERT, "Insert") X(CONCAT, "Concat") X(GENERIC, "Generic") X(PACK, "Pack") \
  X(UNPACK, "Unpack") X(UNDEFINED, "Undefined") X(JUNK, "Junk") X(FORGET, "Forget") X(NIL, "Nil") \
  X(CONS, "Cons") X(READS, "Reads") X(CONTRACTS, "Contracts") X(MAKES, "Makes") X(USES, "Uses") \
  X(PERMUTES, "Permutes") X(PADDED, "Padded") X(CROPS, "Crops") X(FORGETS, "Forgets") X(MASKS, "Masks") \
  X(VIEW, "View") X(NATIVE, "Native")
// clang-format on

/* In the order of their declaration, so each is its table's number. Those before TERM_NIL are tensors. */
typedef enum {
#define X(name, spelling) TERM_##name,
  TERM_TABLES(X)
#undef X
} TermKind;

typedef struct {
  uint32_t (*propose)(void *context, const ContractionShape *shape, Tile tiles[TILE_MAX_PROPOSALS]);
  void *context;
} TileSource;

typedef struct {
  uint32_t count;
  Tile tiles[TILE_MAX_PROPOSALS];
} Proposals;

typedef struct {
  bool exact, keep_contractions;
  bool normalizes;        /* for proofs: seeks one form for equal values, whatever it costs or repeats */
  const Symbols *symbols; /* the sizes to choose tiles for; may be NULL */
  TileSource tiles;       /* may be zero */
} TermOptions;

typedef struct {
  Ir *ir;
  EGraph *graph;
  const Program *program;
  TermOptions options;
  U32Vec uses;              /* by class: the readers among the nodes that the roots need, as last counted */
  U32Vec fixed_uses;        /* by class: those of its readers that cannot compute it in place */
  Interner shapes;          /* of the contractions that the tile source was asked about */
  Vec(Proposals) proposals; /* and its answers */
  U32Vec op_epochs;         /* for program_op_epoch */
} Terms;

/* Asks the tile source once for each shape. */
Proposals terms_propose(Terms *terms, const ContractionShape *shape);

/* The analysis of a class of tensors or scalars. */
typedef struct {
  Element element;
  Stage stage;
  uint32_t earliness; /* orders stages: a class is a weight if any of its nodes is */
  uint32_t epoch;     /* the first in which it can be computed */
  uint32_t uniform;   /* a Uniform node, or NO_CLASS */
  OpId constant;      /* the splat that a scalar is, or IR_NONE */
} Facts;

void facts_make(void *context, const EGraph *graph, uint32_t node, void *value);
bool facts_merge(void *context, void *into, const void *from);
static inline Facts facts_of(const Terms *terms, uint32_t id) {
  return *(const Facts *)egraph_analysis(terms->graph, id);
}

/* A tensor node with its operands in a row. */
typedef struct {
  TermKind kind;
  bool subsumed;
  uint32_t class_id;
  OpId op;                   /* IR_NONE for Permute, Undefined and Junk */
  PermutationId permutation; /* of a Permute or a Forget */
  ValueId pinned;
  uint32_t count, operands[IR_MAX_OPERANDS + 1]; /* a pinned value's destination comes last */
} Term;

Term term_read(const Terms *terms, uint32_t node);
/* The first node of this kind that the class had at the last rebuild, and that is not subsumed. */
bool term_find(const Terms *terms, uint32_t id, TermKind kind, Term *term);
/* An op and a list, as rules pass them. */
Term term_of(const Terms *terms, uint32_t op, uint32_t list);
/* The stage and the first epoch of this node, which may be later than its class's. */
Stage term_stage(const Terms *terms, const Term *term);
uint32_t term_epoch(Terms *terms, const Term *term);

#define TERM(terms, kind, ...) term_add(terms, kind, (const uint32_t[EGRAPH_MAX_ARITY]){__VA_ARGS__})
uint32_t term_add(Terms *terms, TermKind kind, const uint32_t *arguments);
bool term_unite(Terms *terms, uint32_t a, uint32_t b);
bool term_same(const Terms *terms, uint32_t a, uint32_t b);
/* Whether the node with this id is of the kind; false for NO_CLASS. */
bool term_is(const Terms *terms, uint32_t id, TermKind kind);
/* Whether the scalar is Junk or Undefined. */
bool term_is_anything(const Terms *terms, uint32_t scalar);

uint32_t term_list(Terms *terms, const uint32_t *items, uint32_t count);
uint32_t term_scalar(Terms *terms, Scalar value);
uint32_t term_size(Terms *terms, SizeId size);
/* `kind` is OP_FILL or OP_SPLAT; an Undefined scalar makes it OP_EMPTY. */
uint32_t term_uniform(Terms *terms, OpKind kind, Element element, const Shape *shape, uint32_t scalar);
/* The scalar that the class holds everywhere, or NO_CLASS. */
uint32_t term_uniform_scalar(const Terms *terms, uint32_t id);
/* The uniform class's value in another shape. */
uint32_t term_resized(Terms *terms, uint32_t uniform, const Shape *shape);
uint32_t term_permute(Terms *terms, PermutationId permutation, uint32_t source);

/* What a builder made. If the op was trivial, there is a class but no such node, and `op` is IR_NONE. */
typedef struct {
  uint32_t class_id;
  OpId op;
  uint32_t count, operands[IR_MAX_OPERANDS];
} Built;
#define NOT_BUILT ((Built){.class_id = NO_CLASS, .op = {IR_NONE}})

Built term_box(Terms *terms, Box *box, const uint32_t *operands);
Built term_nest(Terms *terms, Nest *nest);
bool term_open_nest(const Terms *terms, const Term *term, Nest *nest);
/* The corner of `whole` that a pad fills with its source. */
uint32_t term_crop(Terms *terms, const Box *pad, uint32_t whole);

/* Lets rules find a generic or a concat by any of its operands. Returns its class. */
uint32_t term_index_reads(Terms *terms, const Built *built);
/* Lets layouts flow through the op, as one way to make `result`. */
void term_index_flow(Terms *terms, uint32_t level, uint32_t result, const Built *built);
