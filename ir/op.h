/* Tensor operations. An op holds everything but its operands' values, so it can be priced, compiled
 * or interpreted alone. It has no destination. Sizes that must agree do so at run time, though their
 * expressions may differ. */
#pragma once

#include "ir/body.h"
#include "ir/map.h"
#include <stddef.h>

typedef enum {
  OP_INPUT,    /* a value from outside: Program.inputs[number] */
  OP_CONSTANT, /* a tensor that is not uniform: Program.constants[number] */
  OP_SPLAT,    /* a scalar constant, or a static tensor constant with `bits` everywhere */
  OP_SIZE,     /* `size` as an index scalar */
  OP_EMPTY,    /* undefined contents */
  OP_FILL,     /* (scalar of the element type) */
  OP_PACK,     /* (source[, padding scalar]) by `tiling`; without the scalar, padding is undefined */
  OP_UNPACK,   /* (source) by `tiling` */
  OP_RESHAPE,  /* (source): the same elements in the same order, in any other shape */
  OP_CAST,     /* (source): asserts that its sizes equal the result's */
  OP_SLICE,    /* (source) at `window`; the result may lack dimensions of size 1 */
  OP_INSERT,   /* (source, base): base with source written at `window`; source may lack such dimensions */
  OP_PAD,      /* (source, scalar): source placed at `low`, the scalar everywhere else */
  OP_CONCAT,   /* (sources...) along `dim` */
  OP_SOFTMAX,  /* (source) along `dim` */
  OP_GENERIC,  /* (inputs..., inits...) by `generic` */
  OP_KIND_COUNT,
} OpKind;

typedef struct {
  uint32_t tile_count;
  uint32_t tiled_dims[IR_MAX_RANK]; /* linalg's inner_dims_pos */
  SizeId tiles[IR_MAX_RANK];
  uint32_t outer_dims[IR_MAX_RANK]; /* linalg's outer_dims_perm, never omitted */
} Tiling;

typedef struct {
  SizeId offsets[IR_MAX_RANK], sizes[IR_MAX_RANK], strides[IR_MAX_RANK];
} Window;

typedef struct {
  TypeId type;
  MapId map;
  /* The operand that it starts from, or IR_NONE if no element of it is read or left unwritten. */
  uint32_t init;
} Output;

/* A loop nest, run in order with loop 0 outermost. With no loops and a scalar type it is scalar code. */
typedef struct {
  uint32_t loop_count, reductions; /* a bit for each reduction loop */
  SizeId extents[IR_MAX_LOOPS];
  MapId maps[IR_MAX_OPERANDS]; /* an init has its output's map */
  uint32_t output_count;
  uint32_t selected; /* the output that this op stands for; its siblings differ only here and in type */
  Output outputs[IR_MAX_OUTPUTS];
  BodyId body;
} Generic;

/* Ops are compared by their bytes: start from op_blank and leave unused entries zero. */
typedef struct {
  OpKind kind;
  TypeId type;
  uint32_t operand_count;
  TypeId operands[IR_MAX_OPERANDS];
  uint32_t number; /* of an input or a constant */
  uint64_t bits;
  union {
    Generic generic;
    Window window;
    Tiling tiling;
    SizeId low[IR_MAX_RANK];
    SizeId size;
    uint32_t dim;
  };
} Op;

/* Of an interned op. The struct's tail is padding, which copies need not keep. */
enum { OP_BYTES = offsetof(Op, generic) + sizeof(Generic) };

Op op_blank(OpKind kind, TypeId type);
static inline void op_add_operand(Op *op, TypeId type) { op->operands[op->operand_count++] = type; }
OpId op_intern(Ir *ir, const Op *op);
static inline const Op *op_at(const Ir *ir, OpId id) { return intern_data(&ir->ops, id.at); }

/* An op with no attributes: empty if `operand` is NULL, otherwise a fill, a reshape or a cast. */
OpId op_simple(Ir *ir, OpKind kind, TypeId type, const TypeId *operand);
OpId op_splat(Ir *ir, TypeId type, uint64_t bits);
/* The size as an index scalar: a splat if it is static. */
OpId op_size(Ir *ir, SizeId size);
/* An index input as the size that it stands for. Any other op stays as it is. */
OpId op_as_size(Ir *ir, OpId id);
/* A generic whose one result holds elements of one operand, at the positions that its maps give. */
bool op_only_copies(const Ir *ir, const Op *op);
/* The same generic, standing for another of its outputs. */
OpId op_sibling(Ir *ir, const Op *op, uint32_t output);
/* The shape that packing `source` gives. */
TypeId op_packed_type(Ir *ir, TypeId source, const Tiling *tiling);

/* The op with every size in it replaced by its image. */
OpId op_map_sizes(Ir *ir, OpId id, const SizeMapper *mapper);

const char *op_kind_name(OpKind kind);
/* The first few of its operations, in brackets. */
void op_print_body(const Body *body, Text *out);
/* One line for people, such as "pack 128x768xf32 -> 16x768x8x1xf32". */
void op_print(const Ir *ir, OpId id, Text *out);
