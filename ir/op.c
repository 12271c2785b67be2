#include "ir/op.h"

#include <string.h>

Op op_blank(OpKind kind, TypeId type) {
  Op op;
  memset(&op, 0, sizeof op);
  op.kind = kind;
  op.type = type;
  return op;
}

OpId op_intern(Ir *ir, const Op *op) { return (OpId){intern(&ir->ops, op, OP_BYTES)}; }

OpId op_simple(Ir *ir, OpKind kind, TypeId type, const TypeId *operand) {
  Op op = op_blank(kind, type);
  if (operand) op_add_operand(&op, *operand);
  return op_intern(ir, &op);
}

OpId op_splat(Ir *ir, TypeId type, uint64_t bits) {
  Op op = op_blank(OP_SPLAT, type);
  op.bits = bits;
  return op_intern(ir, &op);
}

OpId op_size(Ir *ir, SizeId size) {
  Op op = op_blank(OP_SIZE, type_scalar(ir, ELEMENT_INDEX));
  if (size_is_static(ir, size)) return op_splat(ir, op.type, (uint64_t)size_at(ir, size)->value);
  op.size = size;
  return op_intern(ir, &op);
}

OpId op_as_size(Ir *ir, OpId id) {
  const Op *op = op_at(ir, id);
  bool is_index = op->kind == OP_INPUT && SAME(op->type, type_scalar(ir, ELEMENT_INDEX));
  return is_index ? op_size(ir, size_index(ir, op->number)) : id;
}

bool op_only_copies(const Ir *ir, const Op *op) {
  if (op->kind != OP_GENERIC || op->generic.output_count != 1 || op->generic.outputs[0].init != IR_NONE)
    return false;
  const Body *body = body_at(ir, op->generic.body);
  return body->count == 1 && body->at[0].opcode == SCALAR_OPERAND;
}

OpId op_sibling(Ir *ir, const Op *op, uint32_t output) {
  Op sibling = *op;
  sibling.generic.selected = output;
  sibling.type = op->generic.outputs[output].type;
  return op_intern(ir, &sibling);
}

TypeId op_packed_type(Ir *ir, TypeId source, const Tiling *tiling) {
  Type plain = *type_at(ir, source);
  SizeId dims[IR_MAX_RANK] = {0};
  for (uint32_t i = 0; i < tiling->tile_count; i++) {
    SizeId *dim = &plain.dims[tiling->tiled_dims[i]];
    *dim = size_ceildiv(ir, *dim, tiling->tiles[i]);
    dims[plain.rank + i] = tiling->tiles[i];
  }
  for (uint32_t i = 0; i < plain.rank; i++) dims[i] = plain.dims[tiling->outer_dims[i]];
  return type_tensor(ir, plain.element, plain.rank + tiling->tile_count, dims);
}

static void map_sizes(SizeId *sizes, uint32_t count, const SizeMapper *mapper) {
  for (uint32_t i = 0; i < count; i++) sizes[i] = mapper->apply(mapper->context, sizes[i]);
}

static TypeId map_type(Ir *ir, TypeId id, const SizeMapper *mapper) {
  Type type = *type_at(ir, id);
  if (!type.rank) return id;
  map_sizes(type.dims, type.rank, mapper);
  return type_tensor(ir, type.element, type.rank, type.dims);
}

OpId op_map_sizes(Ir *ir, OpId id, const SizeMapper *mapper) {
  Op op = *op_at(ir, id);
  op.type = map_type(ir, op.type, mapper);
  for (uint32_t i = 0; i < op.operand_count; i++) op.operands[i] = map_type(ir, op.operands[i], mapper);
  switch (op.kind) {
  case OP_SIZE: map_sizes(&op.size, 1, mapper); break;
  case OP_PACK:
  case OP_UNPACK: map_sizes(op.tiling.tiles, op.tiling.tile_count, mapper); break;
  case OP_PAD: map_sizes(op.low, type_at(ir, op.type)->rank, mapper); break;
  case OP_SLICE:
  case OP_INSERT: {
    uint32_t rank = type_at(ir, op.kind == OP_SLICE ? op.operands[0] : op.type)->rank;
    map_sizes(op.window.offsets, rank, mapper);
    map_sizes(op.window.sizes, rank, mapper);
    map_sizes(op.window.strides, rank, mapper);
    break;
  }
  case OP_GENERIC:
    map_sizes(op.generic.extents, op.generic.loop_count, mapper);
    for (uint32_t i = 0; i < op.generic.output_count; i++)
      op.generic.outputs[i].type = map_type(ir, op.generic.outputs[i].type, mapper);
    break;
  default: break;
  }
  return op_intern(ir, &op);
}

const char *op_kind_name(OpKind kind) {
  static const char *const NAMES[OP_KIND_COUNT] = {
      [OP_INPUT] = "input",     [OP_CONSTANT] = "constant", [OP_SPLAT] = "splat",
      [OP_SIZE] = "size",       [OP_EMPTY] = "empty",       [OP_FILL] = "fill",
      [OP_PACK] = "pack",       [OP_UNPACK] = "unpack",     [OP_RESHAPE] = "reshape",
      [OP_CAST] = "cast",       [OP_SLICE] = "slice",       [OP_INSERT] = "insert",
      [OP_PAD] = "pad",         [OP_CONCAT] = "concat",     [OP_SOFTMAX] = "softmax",
      [OP_GENERIC] = "generic",
  };
  return NAMES[kind];
}

void op_print_body(const Body *body, Text *out) {
  enum { SHOWN = 6 };
  uint32_t shown = 0;
  for (uint32_t i = 0; i < body->count; i++) {
    if (body->at[i].opcode == SCALAR_CONSTANT || body->at[i].opcode == SCALAR_OPERAND) continue;
    const char *name = strchr(scalar_info(body->at[i].opcode)->name, '.') + 1;
    if (shown <= SHOWN) text_printf(out, "%s%s", shown ? " " : "(", shown < SHOWN ? name : "...");
    shown++;
  }
  text_printf(out, shown ? ")" : "(copy)");
}

void op_print(const Ir *ir, OpId id, Text *out) {
  const Op *op = op_at(ir, id);
  text_printf(out, "%s", op_kind_name(op->kind));
  if (op->kind == OP_INPUT || op->kind == OP_CONSTANT) text_printf(out, " %u", op->number);
  if (op->kind == OP_SPLAT && type_at(ir, op->type)->element < ELEMENT_FOREIGN)
    text_printf(out, " %g", scalar_to_double((Scalar){type_at(ir, op->type)->element, op->bits}));
  if (op->kind == OP_GENERIC) op_print_body(body_at(ir, op->generic.body), out);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    text_printf(out, i ? ", " : " ");
    type_print(ir, op->operands[i], out);
  }
  text_printf(out, " -> ");
  type_print(ir, op->type, out);
}
