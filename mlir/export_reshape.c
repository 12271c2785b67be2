/* Any reshape, as a collapse to the groups of dimensions that both shapes share, then an expand. */
#include "mlir/exporter.h"

/* How many dimensions of each shape every group takes. */
typedef struct {
  uint32_t count, from[IR_MAX_RANK], to[IR_MAX_RANK];
} Groups;

/* The dimensions of a shape that no group has taken yet. */
typedef struct {
  const SizeId *dims;
  uint32_t begin, end;
} Rest;

static SizeId next_dim(const Rest *rest, uint32_t skipped, bool backward) {
  return rest->dims[backward ? rest->end - 1 - skipped : rest->begin + skipped];
}

/* Takes the shortest runs with provably equal products from one end, if both shapes then have some left. */
static bool take_group(Ir *ir, Rest *from, Rest *to, bool backward, Groups *groups) {
  SizeId from_product = size_constant(ir, 1);
  for (uint32_t a = 1; a < from->end - from->begin; a++) {
    from_product = size_mul(ir, from_product, next_dim(from, a - 1, backward));
    SizeId to_product = size_constant(ir, 1);
    for (uint32_t b = 1; b < to->end - to->begin; b++) {
      to_product = size_mul(ir, to_product, next_dim(to, b - 1, backward));
      /* After a product of 0, the rest need not be equal. */
      if (!SAME(from_product, to_product) || size_is(ir, to_product, 0)) continue;
      groups->from[groups->count] = a;
      groups->to[groups->count++] = b;
      backward ? (from->end -= a, to->end -= b) : (from->begin += a, to->begin += b);
      return true;
    }
  }
  return false;
}

static Groups common_groups(Ir *ir, const Type *source, const Type *result) {
  Groups groups = {0}, last = {0};
  if (!source->rank || !result->rank) return groups;
  Rest from = {source->dims, 0, source->rank}, to = {result->dims, 0, result->rank};
  while (take_group(ir, &from, &to, false, &groups)) continue;
  while (take_group(ir, &from, &to, true, &last)) continue;
  groups.from[groups.count] = from.end - from.begin;
  groups.to[groups.count++] = to.end - to.begin;
  while (last.count--) {
    groups.from[groups.count] = last.from[last.count];
    groups.to[groups.count++] = last.to[last.count];
  }
  return groups;
}

static Groups origin_groups(MlirOperation origin) {
  MlirAttribute reassociation = api_attribute(origin, "reassociation");
  Groups groups = {.count = (uint32_t)mlirArrayAttrGetNumElements(reassociation)};
  bool collapses = api_is(origin, "tensor.collapse_shape");
  for (uint32_t i = 0; i < groups.count; i++) {
    uint32_t length = (uint32_t)mlirArrayAttrGetNumElements(mlirArrayAttrGetElement(reassociation, i));
    groups.from[i] = collapses ? length : 1;
    groups.to[i] = collapses ? 1 : length;
  }
  return groups;
}

/* Also gives the collapsed shape that the verifier wants: a size is static only if its whole group is. */
static void add_reassociation(Build *build, const uint32_t *lengths, uint32_t count, const int64_t *shape,
                              int64_t *collapsed) {
  MlirContext context = build->exporter->context;
  MlirAttribute groups[IR_MAX_RANK], dims[IR_MAX_RANK];
  for (uint32_t group = 0, dim = 0; group < count; group++) {
    collapsed[group] = 1;
    for (uint32_t i = 0; i < lengths[group]; i++, dim++) {
      dims[i] = build_i64(build->exporter, dim);
      if (collapsed[group] == API_DYNAMIC || shape[dim] == API_DYNAMIC ||
          __builtin_mul_overflow(collapsed[group], shape[dim], &collapsed[group]))
        collapsed[group] = API_DYNAMIC;
    }
    groups[group] = mlirArrayAttrGet(context, lengths[group], dims);
  }
  build_attribute(build, "reassociation", mlirArrayAttrGet(context, count, groups));
}

static MlirValue collapse(Exporter *exporter, MlirValue source, Element element, const Groups *groups) {
  int64_t shape[IR_MAX_RANK], collapsed[IR_MAX_RANK];
  uint32_t rank = api_shape(mlirValueGetType(source), shape);
  for (uint32_t i = 0; i < rank && !groups->count; i++) shape[i] = 1;
  Build build = build_begin(exporter, "tensor.collapse_shape");
  build_operand(&build, exporter_cast_to_shape(exporter, source, shape));
  add_reassociation(&build, groups->from, groups->count, shape, collapsed);
  return build_finish(&build, exporter_tensor(exporter, element, collapsed, groups->count));
}

static MlirValue expand(Exporter *exporter, MlirValue source, const Type *result, const Groups *groups) {
  int64_t shape[IR_MAX_RANK], collapsed[IR_MAX_RANK];
  exporter_statics(exporter, result->dims, result->rank, shape);
  for (uint32_t i = 0; i < result->rank && !groups->count; i++) shape[i] = 1;
  Build build = build_begin(exporter, "tensor.expand_shape");
  add_reassociation(&build, groups->to, groups->count, shape, collapsed);
  build_operand(&build, exporter_cast_to_shape(exporter, source, collapsed));
  build_mixed(&build, "static_output_shape", result->dims, shape, result->rank);
  return build_finish(&build, exporter_tensor(exporter, result->element, shape, result->rank));
}

/* Dynamic sizes may hide which dimensions belong together, though the source text said so. */
static bool follows_origin(const Exporter *exporter, const Op *op) {
  const Origin *origin = exporter->subject.origin;
  return origin && api_is_among(origin->op, "tensor.collapse_shape tensor.expand_shape ") &&
         (exporter->subject.pinned || op == op_at(exporter->ir, origin->imported));
}

MlirValue export_reshape(Exporter *exporter, const Op *op, const MlirValue *operands) {
  const Type *source = type_at(exporter->ir, op->operands[0]), *result = type_at(exporter->ir, op->type);
  Groups groups = follows_origin(exporter, op) ? origin_groups(exporter->subject.origin->op)
                                               : common_groups(exporter->ir, source, result);
  MlirValue value = operands[0];
  bool must_collapse =
      exporter->subject.pinned && api_is(exporter->subject.origin->op, "tensor.collapse_shape");
  bool must_expand = exporter->subject.pinned && api_is(exporter->subject.origin->op, "tensor.expand_shape");
  if (groups.count < source->rank || must_collapse)
    value = collapse(exporter, value, source->element, &groups);
  return groups.count < result->rank || must_expand ? expand(exporter, value, result, &groups) : value;
}
