/* The inside of an Import: what its parts share, and what the exporter needs to undo it. */
#pragma once

#include "ir/scalar.h"
#include "mlir/context.h"

typedef struct {
  MlirOperation op; /* gone after an export */
  MlirIdentifier name;
  MlirLocation location;
  OpId imported;        /* of its first result; IR_NONE if it made no op of its own */
  uint32_t input_count; /* how many operands of that generic were the op's own inputs */
} Origin;

typedef struct {
  MlirAttribute attribute;
  MlirValue value; /* of its arith.constant; null for a global's initial value */
  Element element;
  size_t bytes;
  const void *data;
  const char *name; /* of one without data, in an executable */
} ConstantSource;

typedef struct {
  MlirAttribute message;
  MlirLocation location;
} Assertion;

struct Import {
  Module *module;
  Ir *ir;
  Program *program; /* only while importing */
  ImportOptions options;
  bool executable; /* nothing may stay opaque, and nothing will be exported */
  MlirBlock block;

  AddressMap values;       /* MLIR's value to ours */
  U32Vec sizes;            /* for each of our values: the size that it equals, or IR_NONE */
  AddressMap input_epochs; /* an opaque op to the epoch that follows it */
  AddressMap constant_numbers;
  uint32_t epoch, origin;
  const char *refusal;
  bool is_refuted;

  ValueVec inputs, roots;        /* a root without users in MLIR is null */
  Vec(bool) exposed_corners;     /* for each root: it was such a corner as ir/corner.h describes */
  Vec(const char *) input_names; /* in an executable */
  Vec(ConstantSource) constants;
  Vec(Origin) origins;
  Vec(Assertion) assertions;
  Vec(SizeId) agreements; /* differences of sizes that the ops need to be zero */
  Vec(MlirType) foreign_elements;
  OperationVec understood;
  OperationVec captured;   /* the constants and casts of outer blocks that were seen through */
  OperationVec boundaries; /* the op that ends each epoch */
  ImportSummary summary;
};

Import *importer_new(Module *module, const ImportOptions *options, Ir *ir, Program *program);
/* Adds the op's values and binds its results, or leaves the reason in `refusal`. */
bool importer_import_op(Import *import, MlirOperation op);
/* Makes the op the origin of the values added from now on. */
void importer_begin_origin(Import *import, MlirOperation op);
static inline bool importer_refuse(Import *import, const char *reason) {
  import->refusal = reason;
  return false;
}

/* For an op that is understood but can never run. */
static inline bool importer_refute(Import *import, const char *reason) {
  import->is_refuted = true;
  return importer_refuse(import, reason);
}

/* Types and values */

bool importer_accepts_type(Import *import, MlirType type);
bool importer_accepts_value(Import *import, MlirValue value);
/* Of a scalar or tensor type. */
Element importer_element(Import *import, MlirType type);
/* These take an accepted value. One from outside the block becomes an input. */
ValueId importer_value(Import *import, MlirValue value);
const Type *importer_type(Import *import, MlirValue value);
bool importer_size(Import *import, MlirValue value, SizeId *size);

static inline TypeId importer_type_id(const Import *import, ValueId id) {
  return program_op(import->program, import->ir, id)->type;
}
bool importer_known_size(const Import *import, ValueId id, SizeId *size);
bool importer_known_scalar(const Import *import, ValueId id, Scalar *scalar);

/* For sizes that must be equal at run time: keeps the more static, and refuses a contradiction. */
bool importer_agree(Import *import, SizeId *size, SizeId other);
/* The type with these sizes, refined by the static ones of `declared`. */
bool importer_result_type(Import *import, MlirType declared, const SizeId *dims, TypeId *type);
/* Reads a list of which `attribute` holds the static items, and the operands from `*next` on the rest. */
bool importer_mixed_sizes(Import *import, MlirOperation op, const char *attribute, uint32_t *next,
                          SizeId *sizes);
/* The same for the shape of the op's result. */
bool importer_mixed_shape(Import *import, MlirOperation op, uint32_t first_operand, TypeId *type);

/* Fills in the op's operand types. */
ValueId importer_add(Import *import, Op op, const ValueId *operands, uint32_t operand_count);
ValueId importer_add_scalar(Import *import, Scalar scalar);
ValueId importer_add_size(Import *import, SizeId size);
/* `shape` may be NULL, or give sizes for the dynamic dimensions. */
ValueId importer_add_input(Import *import, MlirType type, const int64_t *shape, Input input);
/* `value` may be null. */
bool importer_add_constant(Import *import, MlirAttribute attribute, MlirType type, MlirValue value,
                           ValueId *id);
/* Returns true, so that an importing function can return the call. */
bool importer_bind(Import *import, MlirValue value, ValueId id);
/* Adds the op as the first result of `source`. */
bool importer_define(Import *import, MlirOperation source, Op op, const ValueId *operands,
                     uint32_t operand_count);
/* Pins the op's results if it writes in place. Its last operands, from `first` on, are its destinations. */
void importer_keep_destinations(Import *import, MlirOperation op, uint32_t first);

/* What an op's surroundings say */

bool importer_is_weight(Import *import, MlirValue value);
bool importer_is_pure(MlirOperation op);

/* Each imports one kind of op, whose operands and result types have been accepted. */

bool import_cast(Import *import, MlirOperation op);
bool import_empty(Import *import, MlirOperation op);
bool import_splat(Import *import, MlirOperation op);
bool import_collapse(Import *import, MlirOperation op);
bool import_expand(Import *import, MlirOperation op);
bool import_reshape(Import *import, MlirOperation op);
bool import_extract_slice(Import *import, MlirOperation op);
bool import_insert_slice(Import *import, MlirOperation op);
bool import_insert(Import *import, MlirOperation op);
bool import_from_elements(Import *import, MlirOperation op);
bool import_pad(Import *import, MlirOperation op);
bool import_concat(Import *import, MlirOperation op);
bool import_pack(Import *import, MlirOperation op);
bool import_unpack(Import *import, MlirOperation op);
bool import_softmax(Import *import, MlirOperation op);
bool import_linalg(Import *import, MlirOperation op);
bool import_generate(Import *import, MlirOperation op);
bool import_arithmetic(Import *import, MlirOperation op);
bool import_scalar(Import *import, MlirOperation op);

/* The slice of an insert_slice or a parallel_insert_slice, written into `base`. */
bool importer_add_insert(Import *import, MlirOperation op, ValueId base, ValueId *id);
/* A tensor whose elements a region computes from their positions. */
bool importer_add_generated(Import *import, MlirBlock region, TypeId type, ValueId *id);
/* A generic with no loops that does what the op does. An assert yields its condition. */
bool importer_add_scalar_code(Import *import, MlirOperation op, ValueId *id);
/* The element at a row-major offset, if the tensor is a constant or a list of scalars. */
bool importer_known_element(Import *import, ValueId tensor, int64_t offset, ValueId *element);
/* False if the op is not among SCALAR_OPS. */
bool importer_opcode(Import *import, MlirOperation op, Opcode *opcode);
