#include "mlir/flags.h"

#include <string.h>

typedef struct {
  const char *attribute, *mnemonic;
  const char *names[8];
} Family;

static const Family FASTMATH = {
    "fastmath", "fastmath", {"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"}};
static const Family OVERFLOWS = {"overflowFlags", "overflow", {"nsw", "nuw"}};

static uint8_t read_names(MlirAttribute attribute, const Family *family) {
  Text text = {0};
  mlirAttributePrint(attribute, api_append, &text);
  bool all = strstr(text_string(&text), "<fast>");
  uint8_t flags = 0;
  for (uint32_t i = 0; family->names[i]; i++)
    if (all || strstr(text_string(&text), family->names[i])) flags |= 1U << i;
  vec_free(&text);
  return flags;
}

static uint8_t read_family(Module *module, MlirOperation op, const Family *family) {
  MlirAttribute attribute = api_attribute(op, family->attribute);
  uint32_t flags = 0;
  if (attribute.ptr && !address_find(&module->flags, attribute.ptr, &flags))
    address_set(&module->flags, attribute.ptr, flags = read_names(attribute, family));
  return (uint8_t)flags;
}

uint8_t flags_read(Module *module, MlirOperation op) {
  return read_family(module, op, &FASTMATH) | read_family(module, op, &OVERFLOWS) |
         (api_attribute(op, "isExact").ptr != NULL);
}

const char *flags_attribute(MlirContext context, Opcode opcode, uint8_t flags, MlirAttribute *attribute) {
  if (opcode == SCALAR_DIVSI || opcode == SCALAR_DIVUI || opcode == SCALAR_SHRSI || opcode == SCALAR_SHRUI) {
    *attribute = mlirUnitAttrGet(context);
    return "isExact";
  }
  bool overflows = opcode == SCALAR_ADDI || opcode == SCALAR_SUBI || opcode == SCALAR_MULI ||
                   opcode == SCALAR_SHLI || opcode == SCALAR_TRUNCI;
  const Family *family = overflows ? &OVERFLOWS : &FASTMATH;
  Text text = {0};
  text_printf(&text, "#arith.%s<", family->mnemonic);
  for (uint32_t i = 0; family->names[i]; i++)
    if (flags >> i & 1) text_printf(&text, "%s%s", vec_last(&text) == '<' ? "" : ",", family->names[i]);
  text_printf(&text, ">");
  *attribute = mlirAttributeParseGet(context, api_string(text_string(&text)));
  vec_free(&text);
  return family->attribute;
}
