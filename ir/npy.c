#include "ir/npy.h"

#include "base/file.h"
#include "base/memory.h"
#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static const char MAGIC[] = "\x93NUMPY";
enum { MAGIC_BYTES = sizeof MAGIC - 1, LENGTH_OFFSET = MAGIC_BYTES + 2, DATA_ALIGNMENT = 64 };
static const size_t MAX_FILE_BYTES = (size_t)64 << 30;

/* Reading takes the first row with the code, and writing the first with the element. */
static const struct {
  const char *code;
  Element element;
} TYPES[] = {
    {"f2", ELEMENT_F16}, {"V2", ELEMENT_BF16},  {"f4", ELEMENT_F32}, {"f8", ELEMENT_F64},
    {"b1", ELEMENT_I1},  {"i1", ELEMENT_I8},    {"i2", ELEMENT_I16}, {"i4", ELEMENT_I32},
    {"i8", ELEMENT_I64}, {"i8", ELEMENT_INDEX}, {"u1", ELEMENT_I8},  {"u2", ELEMENT_I16},
    {"u4", ELEMENT_I32}, {"u8", ELEMENT_I64},
};

typedef struct {
  Element element;
  Extents shape;
  bool big_endian, fortran_order;
  size_t data_offset;
} Header;

/* The header is a Python dict. Without its blanks and with one kind of quote, it has one spelling. */
static Text normalized(const char *text, size_t bytes) {
  Text out = {0};
  for (size_t at = 0; at < bytes; at++)
    if (!isspace((unsigned char)text[at])) text_append(&out, text[at] == '"' ? "'" : &text[at], 1);
  return out;
}

static const char *after(const char *dict, const char *key) {
  const char *found = strstr(dict, key);
  return found ? found + strlen(key) : NULL;
}

static bool parse_element(const char *descr, Header *header) {
  if (!descr || !*descr || !strchr("<>|=", *descr)) return false;
  header->big_endian = *descr == '>';
  for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
    if (strncmp(descr + 1, TYPES[i].code, 2) != 0 || descr[3] != '\'') continue;
    header->element = TYPES[i].element;
    return true;
  }
  return false;
}

static bool parse_shape(const char *text, Extents *shape) {
  while (text && isdigit((unsigned char)*text) && shape->rank < IR_MAX_RANK) {
    char *end = NULL;
    shape->dims[shape->rank++] = strtoll(text, &end, 10);
    end += *end == 'L'; /* Python 2's long */
    text = end + (*end == ',');
  }
  return text && *text == ')';
}

static bool parse_dict(const char *dict, const char *name, Header *header, Diag *diag) {
  if (!parse_element(after(dict, "'descr':'"), header))
    return diag_error(diag, name, "the array's type is not supported; use a float, an integer or bool");
  if (!parse_shape(after(dict, "'shape':("), &header->shape))
    return diag_error(diag, name, "the array's shape is not a list of at most %d sizes", IR_MAX_RANK);
  header->fortran_order = after(dict, "'fortran_order':True");
  return header->fortran_order || after(dict, "'fortran_order':False") ||
         diag_error(diag, name, "the header does not give the array's order");
}

static bool parse_header(const Source *source, Header *header, Diag *diag) {
  if (source->bytes < LENGTH_OFFSET + sizeof(uint32_t) || memcmp(source->text, MAGIC, MAGIC_BYTES) != 0)
    return diag_error(diag, source->name, "not a .npy file; write one with numpy.save");
  int version = (unsigned char)source->text[MAGIC_BYTES];
  if (version < 1 || version > 3)
    return diag_error(diag, source->name, ".npy version %d is not supported", version);
  size_t length = 0, length_bytes = version == 1 ? 2 : 4, start = LENGTH_OFFSET + length_bytes;
  memcpy(&length, source->text + LENGTH_OFFSET, length_bytes);
  if (length > source->bytes - start)
    return diag_error(diag, source->name, "the file ends inside its header");
  header->data_offset = start + length;
  Text dict = normalized(source->text + start, length);
  bool ok = parse_dict(text_string(&dict), source->name, header, diag);
  vec_free(&dict);
  return ok;
}

static int64_t column_major_offset(const Extents *shape, int64_t row_major_offset) {
  int64_t position[IR_MAX_RANK], offset = 0;
  extents_position(shape, row_major_offset, position);
  for (uint32_t i = shape->rank; i--;) offset = offset * shape->dims[i] + position[i];
  return offset;
}

static void convert_elements(const Header *header, const char *data, Tensor *tensor) {
  uint32_t bytes = element_bytes(header->element);
  for (int64_t at = 0, count = tensor_count(tensor); at < count; at++) {
    uint64_t bits = 0;
    memcpy(&bits, data + bytes * (header->fortran_order ? column_major_offset(&header->shape, at) : at),
           bytes);
    if (header->big_endian) bits = __builtin_bswap64(bits) >> (64 - 8 * bytes);
    tensor_set(tensor, at,
               (Cell){.value = {header->element, header->element == ELEMENT_I1 ? bits != 0 : bits}});
  }
}

bool npy_parse(const Source *source, Tensor *tensor, Diag *diag) {
  Header header = {0};
  if (!parse_header(source, &header, diag)) return false;
  int64_t count = extents_count(&header.shape);
  if (count < 0)
    return diag_error(diag, source->name, "the array has more than %" PRId64 " elements", SHAPE_MAX_COUNT);
  size_t needed = (size_t)count * element_bytes(header.element), present = source->bytes - header.data_offset;
  if (needed != present)
    return diag_error(diag, source->name, "the array needs %zu bytes of data, but the file has %zu", needed,
                      present);
  *tensor = tensor_new(header.element, header.shape);
  if (header.big_endian || header.fortran_order || header.element == ELEMENT_I1)
    convert_elements(&header, source->text + header.data_offset, tensor);
  else
    memcpy(tensor->data, source->text + header.data_offset, needed);
  return true;
}

bool npy_read(const char *path, Tensor *tensor, Diag *diag) {
  Text contents = {0};
  bool ok = file_read(path, MAX_FILE_BYTES, &contents, diag) &&
            npy_parse(&(Source){path, contents.at, contents.count}, tensor, diag);
  vec_free(&contents);
  return ok;
}

void npy_format(const Tensor *tensor, Text *out) {
  assert(tensor->element < ELEMENT_FOREIGN);
  size_t row = 0;
  while (TYPES[row].element != tensor->element) row++;
  Text dict = {0};
  text_printf(&dict, "{'descr': '<%s', 'fortran_order': False, 'shape': (", TYPES[row].code);
  for (uint32_t i = 0; i < tensor->shape.rank; i++)
    text_printf(&dict, "%" PRId64 ", ", tensor->shape.dims[i]);
  text_printf(&dict, "), }");
  while ((LENGTH_OFFSET + sizeof(uint16_t) + dict.count + 1) % DATA_ALIGNMENT) text_printf(&dict, " ");
  text_printf(out, "%s%c%c", MAGIC, 1, 0);
  text_append(out, &(uint16_t){(uint16_t)(dict.count + 1)}, sizeof(uint16_t));
  text_printf(out, "%s\n", text_string(&dict));
  text_append(out, tensor->data, tensor_bytes(tensor));
  vec_free(&dict);
}

static void produce(void *tensor, const Sink *sink) {
  Text contents = {0};
  npy_format(tensor, &contents);
  sink->write(sink->context, contents.at, contents.count);
  vec_free(&contents);
}

FileOutput npy_output(const char *path, const Tensor *tensor) {
  return (FileOutput){.path = path, .produce = produce, .context = (void *)tensor};
}
