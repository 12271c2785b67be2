/* From a user's bytes to a module, with errors that point into them. */
#include "base/file.h"
#include "base/memory.h"
#include "mlir/bytecode.h"
#include "mlir/recovery.h"
#include "mlir/respell.h"
#include "mlir/scan.h"
#include <string.h>

enum { MAX_ERRORS = 10 };

typedef struct {
  Module *module;
  const Source *whole;
  Source part; /* what is parsed: the chunk, after as many empty lines as stand before it */
  size_t begin, added_lines;
  Respelling respelling;
  Diag *diag;
  uint32_t errors;
  bool misplaced; /* an error came with a location that the text spelled, not with a position in it */
} Reading;

static Source parsed_text(const Reading *reading) {
  const Text *text = &reading->respelling.text;
  return reading->respelling.edits.count ? (Source){reading->part.name, text->at, text->count}
                                         : reading->part;
}

/* MLIR reads the ops of other projects only in generic form, which their own tools can print. */
static const char *converting_tool(const char *message) {
  if (!strstr(message, "not found for custom op") && !strstr(message, "is unknown")) return NULL;
  static const char *const TOOLS[][2] = {
      {"'util.", "iree-opt"},
      {"'hal.", "iree-opt"},
      {"'flow.", "iree-opt"},
      {"'stream.", "iree-opt"},
      {"'iree_", "iree-opt"},
      {"'check.", "iree-opt"},
      {"'tm_tensor.", "torch-mlir-opt"},
      {"'torch", "torch-mlir-opt"},
      {"'stablehlo.", "stablehlo-opt"},
      {"'onnx.", "onnx-mlir-opt"},
      {"'test.", "mlir-opt-22"},
  };
  for (size_t i = 0; i < COUNT_OF(TOOLS); i++)
    if (strstr(message, TOOLS[i][0])) return TOOLS[i][1];
  return strstr(message, "not found for custom op") ? "ITS-PROJECT-opt" : NULL;
}

static void quote_for_shell(Text *out, const char *word) {
  bool plain =
      *word && !word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-")];
  if (!plain) text_printf(out, "'");
  for (; *word; word++) *word == '\'' ? text_printf(out, "'\\''") : text_append(out, word, 1);
  if (!plain) text_printf(out, "'");
}

static void describe(Text *out, const Reading *reading, const char *message) {
  const char *tool = converting_tool(message), *name = strstr(message, "custom op '");
  if (!tool || !name) {
    text_printf(out, "%s", message);
    return;
  }
  name += strlen("custom op '");
  text_printf(out,
              "'%.*s' is from another project's dialect, which is read only in generic form; convert with: ",
              (int)strcspn(name, "'"), name);
  text_printf(out, "%s --mlir-print-op-generic ", tool);
  quote_for_shell(out, reading->whole->name);
  text_printf(out, " -o generic.mlir");
}

/* `offset` is in the parsed text. */
static void report_at(const Reading *reading, size_t offset, const char *message) {
  offset = respell_source_offset(&reading->respelling, offset);
  offset = offset < reading->added_lines ? 0 : offset - reading->added_lines;
  diag_error_at(reading->diag, reading->whole, reading->begin + offset, "%s", message);
}

static void report(void *context, SourceOp where, const char *message) {
  Reading *reading = context;
  if (reading->errors++ >= MAX_ERRORS) return;
  if (where.file != reading->module->name || !where.line) {
    reading->misplaced = true;
    context_report(reading->diag, where, message);
    return;
  }
  Source parsed = parsed_text(reading);
  Text text = {0};
  describe(&text, reading, message);
  report_at(reading, source_offset(&parsed, where.line, where.column), text_string(&text));
  vec_free(&text);
}

static void report_crash(const Reading *reading, const Source *text) {
  size_t offset = 0;
  if (recovery_locate(text, &offset))
    report_at(reading, offset, "MLIR's parser crashed; look for a malformed op on or above this line");
  else
    diag_error(reading->diag, text->name, "MLIR's parser crashed on a malformed op, or ran out of memory");
}

static bool parse_once(Reading *reading, bool drop_locations, Diag *diag) {
  Module *module = reading->module;
  reading->diag = diag;
  reading->errors = 0;
  respell(&reading->part, drop_locations, &reading->respelling);
  ErrorHandler handler = {report, reading, module};
  MlirDiagnosticHandlerID id = context_attach(&handler);
  Source text = parsed_text(reading);
  MlirModule parsed;
  if (recovery_parse(module->context, &text, &parsed)) {
    mlirContextDetachDiagnosticHandler(module->context, id);
  } else {
    module->context.ptr = NULL;
    report_crash(reading, &text);
  }
  respell_free(&reading->respelling);
  if (parsed.ptr) module->top = mlirModuleGetOperation(parsed);
  return parsed.ptr;
}

static bool parse_text(Reading *reading, Diag *diag) {
  ScanFacts facts = {0};
  if (!scan_check(&reading->part, &facts, diag)) return false;
  reading->module->lacks_resources = !facts.has_resources;
  reading->module->prints_locations = facts.spells_locations;
  reading->module->has_made_up_locations = !(facts.spells_locations && facts.spells_buffer_name);
  Diag first = {0}, second = {0};
  bool parsed = parse_once(reading, false, &first);
  if (!parsed && reading->module->context.ptr && facts.spells_locations &&
      (reading->misplaced || facts.spells_buffer_name))
    parse_once(reading, true, &second);
  const Text *errors = diag_failed(&second) ? &second.messages : &first.messages;
  if (!parsed) text_append(&diag->messages, text_string(errors), errors->count);
  diag_free(&first);
  diag_free(&second);
  return parsed;
}

static bool read_text(Module *module, const Source *source, const ModuleChunk *chunk, Diag *diag) {
  size_t mark = file_mark_bytes(source->text, source->bytes);
  Source whole = {source->name, source->text ? source->text + mark : "", source->bytes - mark};
  size_t begin = chunk->begin < mark ? 0 : chunk->begin - mark, end = chunk->end - mark;
  Reading reading = {.module = module, .whole = &whole, .part = whole, .begin = begin};
  Text copy = {0};
  if (end - begin < whole.bytes) {
    for (size_t at = 0; at < begin; at++)
      if (whole.text[at] == '\n') text_append(&copy, "\n", 1);
    reading.added_lines = copy.count;
    text_append(&copy, whole.text + begin, end - begin);
    reading.part = (Source){source->name, text_string(&copy), copy.count};
  }
  bool parsed = parse_text(&reading, diag);
  vec_free(&copy);
  return parsed;
}

static Module *parse(const FileView *view, const ModuleChunk *chunk, Diag *diag) {
  const Source *source = &view->source;
  size_t earlier_errors = diag->messages.count;
  Module *module = context_new_module(source->name);
  if (bytecode_detect(source) ? bytecode_read(module, view, diag) : read_text(module, source, chunk, diag))
    return module;
  if (diag->messages.count == earlier_errors) diag_error(diag, source->name, "this is not valid MLIR");
  module_free(module);
  return NULL;
}

Module *module_parse_chunk(const Source *source, const ModuleChunk *chunk, Diag *diag) {
  return parse(&(FileView){.source = *source}, chunk, diag);
}

Module *module_parse_view(const FileView *view, Diag *diag) {
  return parse(view, &(ModuleChunk){.end = view->source.bytes}, diag);
}

Module *module_parse(const Source *source, Diag *diag) {
  return module_parse_view(&(FileView){.source = *source}, diag);
}

Module *module_read(const char *path, Diag *diag) {
  FileView view;
  Module *module = file_view(path, MODULE_MAX_BYTES, &view, diag) ? module_parse_view(&view, diag) : NULL;
  file_view_free(&view);
  return module;
}

static bool is_marker(const char *line, size_t bytes) {
  while (bytes && (unsigned char)line[bytes - 1] <= ' ') bytes--;
  while (bytes && (unsigned char)*line <= ' ') line++, bytes--;
  return bytes == strlen(MODULE_CHUNK_MARKER) && !memcmp(line, MODULE_CHUNK_MARKER, bytes);
}

bool module_next_chunk(const Source *source, ModuleChunk *chunk) {
  if (chunk->next > source->bytes) return false;
  *chunk = (ModuleChunk){.begin = chunk->next, .end = source->bytes, .next = source->bytes + 1};
  for (size_t line = chunk->begin, next; line < source->bytes && !bytecode_detect(source); line = next) {
    const char *newline = memchr(source->text + line, '\n', source->bytes - line);
    next = newline ? (size_t)(newline - source->text) + 1 : source->bytes;
    if (!is_marker(source->text + line, next - line)) continue;
    chunk->end = line;
    chunk->next = next;
    break;
  }
  return true;
}
