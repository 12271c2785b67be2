#include "mlir/api.h"

#include <string.h>

static bool has_prefix(MlirStringRef text, const char *prefix, size_t bytes) {
  return text.length >= bytes && !memcmp(text.data, prefix, bytes);
}

bool api_has_prefix(MlirOperation op, const char *prefix) {
  return op.ptr && has_prefix(api_name(op), prefix, strlen(prefix));
}

bool api_is_among(MlirOperation op, const char *patterns) {
  if (!op.ptr) return false;
  MlirStringRef name = api_name(op);
  for (const char *end; (end = strchr(patterns, ' ')); patterns = end + 1) {
    bool is_prefix = end[-1] == '*';
    size_t bytes = (size_t)(end - patterns) - is_prefix;
    if ((is_prefix || name.length == bytes) && has_prefix(name, patterns, bytes)) return true;
  }
  return false;
}

MlirOperation api_definition(MlirValue value) {
  return mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value) : API_NO_OP;
}

MlirOperation api_ancestor(MlirOperation op, MlirBlock block) {
  while (op.ptr && !mlirBlockEqual(mlirOperationGetBlock(op), block))
    op = mlirOperationGetParentOperation(op);
  return op;
}

static MlirBlock first_block_from(MlirRegion region) {
  for (; region.ptr; region = mlirRegionGetNextInOperation(region))
    if (mlirRegionGetFirstBlock(region).ptr) return mlirRegionGetFirstBlock(region);
  return (MlirBlock){NULL};
}

MlirBlock api_first_block(MlirOperation op) { return first_block_from(mlirOperationGetFirstRegion(op)); }

MlirBlock api_next_block(MlirBlock block) {
  MlirBlock next = mlirBlockGetNextInRegion(block);
  return next.ptr ? next : first_block_from(mlirRegionGetNextInOperation(mlirBlockGetParentRegion(block)));
}

MlirOperation api_last_op(MlirBlock block) {
  MlirOperation last = API_NO_OP;
  api_each_op (op, block) last = op;
  return last;
}

static MlirWalkResult collect(MlirOperation op, void *ops) {
  vec_push((OperationVec *)ops, op);
  return MlirWalkResultAdvance;
}

void api_collect(MlirOperation op, OperationVec *ops) {
  mlirOperationWalk(op, collect, ops, MlirWalkPreOrder);
}

bool api_has_used_result(MlirOperation op) {
  for (uint32_t i = 0; i < api_result_count(op); i++)
    if (api_is_used(api_result(op, i))) return true;
  return false;
}

bool api_touches_tensors(MlirOperation op) {
  for (uint32_t i = 0; i < api_result_count(op); i++)
    if (mlirTypeIsATensor(mlirValueGetType(api_result(op, i)))) return true;
  for (uint32_t i = 0; i < api_operand_count(op); i++)
    if (mlirTypeIsATensor(mlirValueGetType(api_operand(op, i)))) return true;
  return false;
}

MlirAttribute api_attribute(MlirOperation op, const char *name) {
  return mlirOperationGetAttributeByName(op, api_string(name));
}

int64_t api_integer(MlirOperation op, const char *name) {
  return mlirIntegerAttrGetValueInt(api_attribute(op, name));
}

uint32_t api_integers(MlirOperation op, const char *name, int64_t *values, uint32_t capacity) {
  MlirAttribute array = api_attribute(op, name);
  uint32_t count = array.ptr ? (uint32_t)mlirDenseArrayGetNumElements(array) : 0;
  for (uint32_t i = 0; i < count && i < capacity; i++) values[i] = mlirDenseI64ArrayGetElement(array, i);
  return count;
}

bool api_has_unknown_attributes(MlirOperation op) {
  intptr_t count = mlirOperationGetNumDiscardableAttributes(op);
  return count > 1 || (count == 1 && !api_attribute(op, "linalg.memoized_indexing_maps").ptr);
}

void api_append(MlirStringRef part, void *text) { text_append(text, part.data, part.length); }

void address_set(AddressMap *map, const void *key, uint32_t number) {
  uint32_t id = intern(&map->keys, &key, sizeof key);
  if (id == map->numbers.count) vec_push(&map->numbers, number);
  map->numbers.at[id] = number;
}

bool address_find(const AddressMap *map, const void *key, uint32_t *number) {
  uint32_t id = 0;
  if (!intern_find(&map->keys, &key, sizeof key, &id)) return false;
  *number = map->numbers.at[id];
  return true;
}

void address_free(AddressMap *map) {
  intern_free(&map->keys);
  vec_free(&map->numbers);
}

uint32_t api_kept_dims(const int64_t *sizes, uint32_t rank, const int64_t *shape, uint32_t reduced_rank) {
  uint32_t kept = 0;
  for (uint32_t i = 0, next = 0; i < rank && next < reduced_rank; i++) {
    bool must_keep = rank - i == reduced_rank - next;
    if (!must_keep && sizes[i] == 1 && shape[next] != 1) continue;
    kept |= 1U << i;
    next++;
  }
  return kept;
}

uint32_t api_shape(MlirType type, int64_t *shape) {
  uint32_t rank = (uint32_t)mlirShapedTypeGetRank(type);
  for (uint32_t i = 0; i < rank; i++) shape[i] = mlirShapedTypeGetDimSize(type, i);
  return rank;
}

bool api_has_dynamic_rows(MlirType type) {
  for (intptr_t dim = 1; mlirTypeIsARankedTensor(type) && dim < mlirShapedTypeGetRank(type); dim++)
    if (mlirShapedTypeIsDynamicDim(type, dim)) return true;
  return false;
}
