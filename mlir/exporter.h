/* What the parts of an export share. A value's MLIR type may be less static than its type in the program,
 * or more, so whoever uses a value casts it to what the op's verifier wants. */
#pragma once

#include "mlir/export.h"
#include "mlir/importer.h"

/* The value being written. */
typedef struct {
  ValueId id;
  const Origin *origin; /* may be NULL, unless it is pinned */
  MlirLocation location;
  bool pinned;
  MlirValue destination;
} Subject;

typedef struct {
  Import *import;
  Ir *ir;
  const Program *program;
  ExportOptions options;
  MlirContext context;
  MlirOperation before; /* where new ops go in the import's block; null for its end */
  MlirValue *values;    /* for each of the program's; null until written */

  Subject subject;

  Interner memo_keys; /* constants, sizes, casts and generics that are already there */
  ValueVec memo;
  OperationVec helpers;     /* new ops to remove if nothing uses them in the end */
  AddressMap named_origins; /* a generic without its sizes, to an origin that is a named op */
} Exporter;

/* Writes the value here if it has not been written yet. */
MlirValue exporter_value(Exporter *exporter, ValueId id);

/* The slot for a key, which holds null at first. Valid until the next call. */
MlirValue *exporter_memo(Exporter *exporter, const void *key, size_t bytes);

/* Building ops */

typedef struct {
  Exporter *exporter;
  MlirOperationState state;
} Build;

Build build_begin(Exporter *exporter, const char *name);
void build_operand(Build *build, MlirValue value);
void build_attribute(Build *build, const char *name, MlirAttribute attribute);
void build_integers(Build *build, const char *name, const int64_t *values, uint32_t count);
void build_segments(Build *build, const int32_t *sizes, uint32_t count);
/* A list of sizes: the static ones go in the attribute, the others become operands. Returns how many did. */
int32_t build_mixed(Build *build, const char *name, const SizeId *sizes, const int64_t *statics,
                    uint32_t count);
void build_region(Build *build, MlirBlock block);
/* Adds the op to the end of `inside`, or at the exporter's place if that is null. A null type adds no result.
 */
MlirOperation build_finish_in(Build *build, MlirType result, MlirBlock inside);
MlirValue build_finish(Build *build, MlirType result);
/* For a linalg op whose region follows from its name. */
MlirValue build_finish_named(Build *build, MlirType result);
MlirAttribute build_i64(const Exporter *exporter, int64_t value);

/* Types, casts, constants and sizes */

MlirType exporter_element(const Exporter *exporter, Element element);
MlirType exporter_type(const Exporter *exporter, TypeId id);
MlirType exporter_tensor(const Exporter *exporter, Element element, const int64_t *shape, uint32_t rank);
/* API_DYNAMIC for a size that is not static, and for a negative one, which no verifier accepts. */
void exporter_statics(const Exporter *exporter, const SizeId *sizes, uint32_t count, int64_t *statics);
MlirValue exporter_cast(Exporter *exporter, MlirValue value, MlirType type);
MlirValue exporter_cast_to_shape(Exporter *exporter, MlirValue value, const int64_t *shape);
/* Casts the value so that it has every static size of the type, and keeps those that it has. */
MlirValue exporter_refine(Exporter *exporter, MlirValue value, TypeId id);
/* The leading part, with these sizes, of a tensor that may be larger. */
MlirValue exporter_fit(Exporter *exporter, MlirValue value, TypeId id, const SizeId *dims);
MlirValue exporter_constant(Exporter *exporter, MlirAttribute attribute);
MlirValue exporter_scalar(Exporter *exporter, Scalar scalar);
/* Moves a constant of the old block up if it is needed before it stands. */
MlirValue exporter_reuse(Exporter *exporter, MlirValue constant);
MlirValue exporter_size(Exporter *exporter, SizeId id);
MlirValue exporter_empty(Exporter *exporter, TypeId id);
/* What the value being written is computed into. */
MlirValue exporter_destination(Exporter *exporter, TypeId type);

/* Each writes one kind of op. */

MlirValue export_fill(Exporter *exporter, const Op *op, const MlirValue *operands);
MlirValue export_copy(Exporter *exporter, TypeId type, MlirValue source);
MlirValue export_slice(Exporter *exporter, const Op *op, const MlirValue *operands);
MlirValue export_insert(Exporter *exporter, const Op *op, const MlirValue *operands);
MlirValue export_pad(Exporter *exporter, const Op *op, const MlirValue *operands);
MlirValue export_concat(Exporter *exporter, const Op *op, const MlirValue *operands);
MlirValue export_softmax(Exporter *exporter, const Op *op, const MlirValue *operands);
MlirValue export_reshape(Exporter *exporter, const Op *op, const MlirValue *operands);
MlirValue export_pack(Exporter *exporter, const Op *op, const MlirValue *operands);
MlirValue export_unpack(Exporter *exporter, const Op *op, const MlirValue *operands);
MlirValue export_generic(Exporter *exporter, const Op *op, const MlirValue *operands);

/* The bodies of generics */

typedef struct {
  MlirBlock block;           /* null to write scalar code at the exporter's place */
  bool holds_constants;      /* as a named op's region does */
  const MlirValue *operands; /* whole, for extracts */
  const MlirValue *elements; /* what reading each operand gives */
} BodySite;

void exporter_write_body(Exporter *exporter, const Body *body, const BodySite *site, MlirValue *yields);

/* How a generic is spelled, if not as linalg.generic. A zeroed one says that it is. */
typedef struct {
  const char *name;
  MlirOperation like; /* the imported op whose attributes it takes; null for one that was recognized */
  uint32_t input_count;
  bool states_maps;
  MlirAttribute strides, dilations; /* of a recognized convolution or pooling */
} Spelling;

void exporter_index_named_origins(Exporter *exporter);
Spelling exporter_spelling(Exporter *exporter, const Op *op);
