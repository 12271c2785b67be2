#include "cost/specimen.h"

#include <math.h>
#include <string.h>

static uint8_t constant(BodyBuilder *builder, Element element, double value) {
  return body_add_constant(builder, element_is_float(element) ? scalar_from_double(element, value)
                                                              : scalar_from_signed(element, (int64_t)value));
}

static uint8_t gelu(BodyBuilder *builder, Element element, uint8_t x) {
  uint8_t scaled = body_add_binary(builder, SCALAR_MULF, x, constant(builder, element, M_SQRT1_2));
  uint8_t error = body_add_unary(builder, SCALAR_ERF, element, scaled);
  uint8_t gate = body_add_binary(builder, SCALAR_ADDF, error, constant(builder, element, 1));
  uint8_t half = body_add_binary(builder, SCALAR_MULF, x, constant(builder, element, 0.5));
  return body_add_binary(builder, SCALAR_MULF, gate, half);
}

/* `reads` holds the operands, converted to `element`. */
static uint8_t compute(BodyBuilder *builder, SpecimenBody body, Element element, const uint8_t *reads,
                       uint32_t count) {
  bool is_float = element_is_float(element);
  Opcode add = is_float ? SCALAR_ADDF : SCALAR_ADDI;
  Opcode maximum = is_float ? SCALAR_MAXIMUMF : SCALAR_MAXSI;
  uint8_t x = reads[0];
  switch (body) {
  case SPECIMEN_COPY: return x;
  case SPECIMEN_EXP: return body_add_unary(builder, SCALAR_EXP, element, x);
  case SPECIMEN_TANH: return body_add_unary(builder, SCALAR_TANH, element, x);
  case SPECIMEN_GELU: return gelu(builder, element, x);
  case SPECIMEN_BIAS_RELU: x = body_add_binary(builder, add, x, reads[1]); __attribute__((fallthrough));
  case SPECIMEN_RELU: return body_add_binary(builder, maximum, x, constant(builder, element, 0));
  case SPECIMEN_NORMALIZE:
    x = body_add_binary(builder, SCALAR_SUBF, x, reads[1]);
    return body_add_binary(builder, SCALAR_DIVF, x, reads[1]);
  case SPECIMEN_PRODUCT:
    x = body_add_binary(builder, is_float ? SCALAR_MULF : SCALAR_MULI, x, reads[1]);
    return body_add_binary(builder, add, reads[2], x);
  default:
    for (uint32_t i = 1; i < count; i++)
      x = body_add_binary(builder, body == SPECIMEN_SUM ? add : maximum, x, reads[i]);
    return x;
  }
}

static BodyId make_body(Ir *ir, const Op *op, SpecimenBody body) {
  BodyBuilder builder = {0};
  Element result = type_at(ir, op->type)->element;
  uint8_t reads[IR_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Element element = type_at(ir, op->operands[i])->element;
    reads[i] = body_add_source(&builder, SCALAR_OPERAND, element, i);
    if (element != result)
      reads[i] =
          body_add_unary(&builder, element_is_float(result) ? SCALAR_EXTF : SCALAR_EXTSI, result, reads[i]);
  }
  uint8_t yield = compute(&builder, body, result, reads, op->operand_count);
  BodyId id = {0};
  body_finish(ir, &builder, &yield, 1, &id);
  return id;
}

static uint32_t loop_of(const char *loops, char letter) { return (uint32_t)(strchr(loops, letter) - loops); }

/* The type and map of the tensor whose letters start at `letters`. */
static TypeId describe(Ir *ir, const Einsum *einsum, const char *loops, const char *letters, Element element,
                       MapId *map_id) {
  Map map = {.rank = (uint32_t)strcspn(letters, ",>")};
  int64_t dims[IR_MAX_RANK];
  for (uint32_t i = 0; i < map.rank; i++) {
    if (letters[i] == 'H' || letters[i] == 'W') {
      const char *pair = letters[i] == 'H' ? "hr" : "ws";
      access_add_term(&map.at[i], loop_of(loops, pair[0]), einsum->stride);
      access_add_term(&map.at[i], loop_of(loops, pair[1]), 1);
      dims[i] = (einsum->extents[(int)pair[0]] - 1) * einsum->stride + einsum->extents[(int)pair[1]];
    } else {
      map.at[i] = access_of_loop(loop_of(loops, letters[i]));
      dims[i] = einsum->extents[(int)letters[i]];
    }
  }
  *map_id = map_intern(ir, &map);
  return type_static(ir, element, map.rank, dims);
}

/* The result's loops, then the reduced ones in the order of the last operand. */
static void list_loops(const char *formula, char loops[IR_MAX_LOOPS + 1]) {
  const char *arrow = strchr(formula, '>');
  const char *comma = strrchr(formula, ',');
  size_t count = strlen(arrow + 1);
  memcpy(loops, arrow + 1, count);
  for (const char *letter = comma ? comma + 1 : formula; letter < arrow; letter++) {
    const char *reduced = *letter == 'H' ? "r" : *letter == 'W' ? "s" : letter;
    if (!strchr(loops, *reduced)) loops[count++] = *reduced;
  }
}

Group specimen_einsum(Ir *ir, const Einsum *einsum, SpecimenBody body) {
  char loops[IR_MAX_LOOPS + 1] = {0};
  list_loops(einsum->formula, loops);
  const char *result = strchr(einsum->formula, '>') + 1;
  Output output = {.init = IR_NONE};
  output.type = describe(ir, einsum, loops, result, einsum->result, &output.map);
  Op op = op_blank(OP_GENERIC, output.type);
  Generic *generic = &op.generic;
  generic->loop_count = (uint32_t)strlen(loops);
  generic->reductions = (1U << generic->loop_count) - (1U << strlen(result));
  for (uint32_t i = 0; i < generic->loop_count; i++)
    generic->extents[i] = size_constant(ir, einsum->extents[(int)loops[i]]);
  for (const char *letters = einsum->formula; letters < result; letters += strcspn(letters, ",>") + 1)
    op_add_operand(&op,
                   describe(ir, einsum, loops, letters, einsum->operand, &generic->maps[op.operand_count]));
  if (generic->reductions) {
    output.init = op.operand_count;
    generic->maps[output.init] = output.map;
    op_add_operand(&op, output.type);
  }
  generic->output_count = 1;
  generic->outputs[0] = output;
  generic->body = make_body(ir, &op, body);
  Group group = group_of(op_intern(ir, &op));
  TypeId scalar = type_scalar(ir, einsum->result);
  OpId fill = op_simple(ir, OP_FILL, output.type, &scalar);
  if (generic->reductions && group_accepts_init(ir, &group, fill)) group.init = fill;
  return group;
}

static int64_t tiles_in(int64_t size, int64_t tile) { return (size + tile - 1) / tile; }

/* m, n and k count tiles, and i, j and l run inside them. */
static Einsum matmul_einsum(const ContractionShape *shape, Tile tile) {
  int64_t m = tile.packs & (TILE_LHS | TILE_OUT) ? tile.m : 1;
  int64_t n = tile.packs & (TILE_RHS | TILE_OUT) ? tile.n : 1;
  int64_t k = tile.packs ? tile.k : 1;
  Einsum einsum = {.extents = {['b'] = shape->batch,
                               ['m'] = tiles_in(shape->m, m),
                               ['n'] = tiles_in(shape->n, n),
                               ['k'] = tiles_in(shape->k, k),
                               ['i'] = m,
                               ['j'] = n,
                               ['l'] = k}};
  switch (tile.packs) {
  case TILE_ALL: einsum.formula = "bmkil,bnkjl>bmnij"; break;
  case TILE_RHS: einsum.formula = "bmkl,bnkjl>bmnj"; break;
  case TILE_ALL | TILE_COLUMNS_FIRST: einsum.formula = "bmkil,bnkjl>bnmij"; break;
  case TILE_ALL | TILE_ROWS_LAST: einsum.formula = "bmkil,bnkjl>bmnji"; break;
  case TILE_RHS | TILE_OUT | TILE_COLUMNS_FIRST: einsum.formula = "bmikl,bnkjl>bnmij"; break;
  case TILE_LHS: einsum.formula = "bmkil,bkln>bmin"; break;
  default: einsum.formula = "bmk,bkn>bmn";
  }
  return einsum;
}

static Einsum convolution_einsum(const ContractionShape *shape, Tile tile) {
  bool depthwise = shape->n == 1;
  int64_t n = tile.packs ? tile.n : 1;
  int64_t k = tile.packs ? tile.k : 1;
  int64_t side = llround(sqrt((double)shape->m));
  int64_t window = llround(sqrt((double)shape->window));
  Einsum einsum = {.extents = {['h'] = side,
                               ['w'] = side,
                               ['r'] = window,
                               ['s'] = window,
                               ['n'] = tiles_in(depthwise ? shape->batch : shape->n, n),
                               ['k'] = tiles_in(shape->k, k),
                               ['j'] = n,
                               ['l'] = k},
                   .stride = 1};
  switch (tile.packs) {
  case TILE_ALL: einsum.formula = depthwise ? "nHWj,nrsj>nhwj" : "kHWl,nkrslj>nhwj"; break;
  case TILE_RHS: einsum.formula = depthwise ? "HWnj,nrsj>hwnj" : "HWkl,nkrslj>hwnj"; break;
  default: einsum.formula = depthwise ? "HWn,rsn>hwn" : "HWk,rskn>hwn";
  }
  return einsum;
}

static void add_bias_and_relu(Ir *ir, Einsum einsum, Group *group) {
  const char *result = strchr(einsum.formula, '>') + 1;
  Text formula = {0};
  text_printf(&formula, "%s,%s>%s", result, strchr(result, 'j') ? "nj" : "n", result);
  einsum.formula = formula.at;
  einsum.operand = einsum.result;
  OpId epilogue = specimen_einsum(ir, &einsum, SPECIMEN_BIAS_RELU).main;
  if (group_accepts_epilogue(ir, group, epilogue, 0)) group->epilogue = epilogue;
  vec_free(&formula);
}

Group specimen_product(Ir *ir, const ContractionShape *shape, Tile tile, bool with_epilogue) {
  Einsum einsum = shape->window > 1 ? convolution_einsum(shape, tile) : matmul_einsum(shape, tile);
  einsum.operand = shape->operand;
  einsum.result = shape->result;
  Group group = specimen_einsum(ir, &einsum, SPECIMEN_PRODUCT);
  if (with_epilogue) add_bias_and_relu(ir, einsum, &group);
  group.weights = (shape->lhs_is_weight ? 1 : 0) | (shape->rhs_is_weight ? 2 : 0);
  return group;
}

Group specimen_pack(Ir *ir, OpKind kind, Element element, const int64_t dims[2], const int64_t tiles[2],
                    bool transposed) {
  Tiling tiling = {.tile_count = 2};
  for (uint32_t i = 0; i < 2; i++) {
    tiling.tiled_dims[i] = tiling.outer_dims[i] = i ^ transposed;
    tiling.tiles[i] = size_constant(ir, tiles[i ^ transposed]);
  }
  TypeId plain = type_static(ir, element, 2, dims);
  TypeId packed = op_packed_type(ir, plain, &tiling);
  Op op = op_blank(kind, kind == OP_PACK ? packed : plain);
  op.tiling = tiling;
  op_add_operand(&op, kind == OP_PACK ? plain : packed);
  if (kind == OP_PACK && (dims[0] % tiles[0] || dims[1] % tiles[1]))
    op_add_operand(&op, type_scalar(ir, element));
  return group_of(op_intern(ir, &op));
}

Group specimen_move(Ir *ir, OpKind kind, const int64_t dims[3]) {
  TypeId scalar = type_scalar(ir, ELEMENT_F32);
  TypeId given = type_static(ir, ELEMENT_F32, 3, dims);
  TypeId taller = type_static(ir, ELEMENT_F32, 3, (int64_t[]){dims[0], dims[1] + 2, dims[2]});
  TypeId wider = type_static(ir, ELEMENT_F32, 3, (int64_t[]){dims[0], dims[1], 2 * dims[2]});
  Op op = op_blank(kind, kind == OP_PAD ? taller : kind == OP_CONCAT ? wider : given);
  op_add_operand(&op, kind == OP_FILL ? scalar : kind == OP_SLICE ? wider : given);
  if (kind == OP_PAD || kind == OP_CONCAT) op_add_operand(&op, kind == OP_PAD ? scalar : given);
  if (kind == OP_CONCAT || kind == OP_SOFTMAX) op.dim = 2;
  for (uint32_t i = 0; i < 3; i++) {
    if (kind == OP_PAD) op.low[i] = size_constant(ir, i == 1);
    if (kind != OP_SLICE) continue;
    op.window.offsets[i] = size_constant(ir, 0);
    op.window.sizes[i] = size_constant(ir, dims[i]);
    op.window.strides[i] = size_constant(ir, 1);
  }
  return group_of(op_intern(ir, &op));
}
