#include "mlir/bytecode.h"

#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* A trial may take this long, and a second more for every so many bytes. */
enum { TRIAL_SECONDS = 3, TRIAL_BYTES_PER_SECOND = 1 << 17 };

typedef struct {
  MlirStringRef bytes;
  Text path; /* if there is one, MLIR maps the file and leaves the resources in it */
} Bytecode;

bool bytecode_detect(const Source *source) {
  return source->bytes >= 4 && !memcmp(source->text, "ML\xEFR", 4);
}

/* The first byte's trailing zeros count the bytes that follow. 0 past the end. */
static size_t read_varint(const Source *source, size_t *at) {
  uint64_t word = 0;
  size_t bytes = *at < source->bytes ? (size_t)__builtin_ctz((unsigned char)source->text[*at] | 0x80) + 1 : 1;
  if (*at + bytes <= source->bytes) memcpy(&word, source->text + *at, bytes);
  *at += bytes;
  return word >> bytes;
}

BytecodeLayout bytecode_layout(const Source *source) {
  enum { MAGIC_BYTES = 4, RESOURCE_SECTION = 5, IS_ALIGNED = 0x80 };
  BytecodeLayout layout = {.alignment = 1};
  size_t at = MAGIC_BYTES;
  read_varint(source, &at);
  if (at < source->bytes) at += strnlen(source->text + at, source->bytes - at) + 1;
  while (at < source->bytes) {
    unsigned char id = (unsigned char)source->text[at++];
    size_t bytes = read_varint(source, &at), alignment = id & IS_ALIGNED ? read_varint(source, &at) : 1;
    if (!alignment) break;
    if (alignment > layout.alignment) layout.alignment = alignment;
    at = (at + alignment - 1) / alignment * alignment + bytes;
    if ((id & ~IS_ALIGNED) == RESOURCE_SECTION && bytes) layout.resources_end = at;
  }
  return layout;
}

static MlirModule parse(MlirContext context, const Bytecode *code) {
  return code->path.count ? mlirModuleCreateParseFromFile(context, api_string(code->path.at))
                          : mlirModuleCreateParse(context, code->bytes);
}

static bool nests_within(MlirOperation op, uint32_t levels) {
  api_each_block (block, op)
    api_each_op (inner, block)
      if (!levels || !nests_within(inner, levels - 1)) return false;
  return true;
}

/* Bytecode can hold attributes that contradict themselves, which the verifier assumes cannot exist. Such a
 * module does not survive a trip through text. The weights of a large file are spared the trip. */
static bool is_sound(MlirContext context, const Bytecode *code) {
  enum { LARGE_FILE_BYTES = 16 << 20, LARGE_CONSTANT_ELEMENTS = 4096 };
  MlirModule module = parse(context, code);
  if (mlirModuleIsNull(module) || !nests_within(mlirModuleGetOperation(module), MODULE_MAX_NESTING))
    return false;
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOpPrintingFlagsElideLargeResourceString(flags, 0);
  if (code->bytes.length > LARGE_FILE_BYTES)
    mlirOpPrintingFlagsElideLargeElementsAttrs(flags, LARGE_CONSTANT_ELEMENTS);
  Text text = {0};
  mlirOperationPrintWithFlags(mlirModuleGetOperation(module), flags, api_append, &text);
  MlirModule again = mlirModuleCreateParse(context, mlirStringRefCreate(text_string(&text), text.count));
  vec_free(&text);
  if (mlirModuleIsNull(again)) return false;
  mlirModuleDestroy(again);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return true;
}

__attribute__((noreturn)) static void answer(int pipe, const char *text, size_t bytes) {
  _exit(write(pipe, text, bytes) < 0);
}

static void answer_with_error(void *pipe, SourceOp where, const char *message) {
  (void)where;
  answer(*(const int *)pipe, message, strlen(message));
}

/* The child answers with a zero byte or with MLIR's first error. A host program may reap children itself,
 * so the exit status says nothing. */
__attribute__((noreturn)) static void run_trial(Module *module, const Bytecode *code, int pipe) {
  static const int FATAL[] = {SIGALRM, SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
  for (size_t i = 0; i < COUNT_OF(FATAL); i++) signal(FATAL[i], _exit);
  int nowhere = open("/dev/null", O_WRONLY);
  if (nowhere >= 0) dup2(nowhere, STDERR_FILENO);
  alarm((unsigned)(TRIAL_SECONDS + code->bytes.length / TRIAL_BYTES_PER_SECOND));
  ErrorHandler handler = {answer_with_error, &pipe, module};
  context_attach(&handler);
  answer(pipe, "", is_sound(module->context, code));
}

/* Corrupt bytecode can crash or stall MLIR's reader, or damage its heap, so a child process tries it first.
 */
static bool survives_trial(Module *module, const Bytecode *code, Diag *diag) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC))
    return diag_error(diag, module->name, "cannot check the bytecode: %s", strerror(errno));
  pid_t child = fork();
  int failure = errno;
  if (!child) run_trial(module, code, ends[1]);
  close(ends[1]);
  char reply[512] = {0};
  bool answered = TEMP_FAILURE_RETRY(read(ends[0], reply, sizeof reply - 1)) > 0;
  close(ends[0]);
  if (child < 0) return diag_error(diag, module->name, "cannot check the bytecode: %s", strerror(failure));
  TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
  if (!answered)
    return diag_error(diag, module->name, "the bytecode is corrupt, or nests deeper than %d levels",
                      MODULE_MAX_NESTING);
  return !*reply || diag_error(diag, module->name, "invalid bytecode: %s", reply);
}

bool bytecode_read(Module *module, const FileView *view, Diag *diag) {
  const Source *source = &view->source;
  BytecodeLayout layout = bytecode_layout(source);
  /* Resources must be aligned in memory as they are in the file. */
  FileView copy = {0};
  if ((uintptr_t)source->text % layout.alignment) {
    Text text = {0};
    text_append(&text, source->text, source->bytes);
    copy = file_view_of_text(source->name, &text);
    source = &copy.source;
  }
  Bytecode code = {mlirStringRefCreate(source->text, source->bytes), {0}};
  if (view->is_mapped) text_printf(&code.path, "/proc/self/fd/%d", view->descriptor);
  /* MLIR would read a file that fills its last page into memory that is not aligned. An inherited descriptor
   * may be one that this user cannot open again. */
  if (view->is_mapped && (source->bytes % (size_t)getpagesize() == 0 || access(code.path.at, R_OK)))
    code.path.count = 0;
  if (survives_trial(module, &code, diag)) {
    MlirModule parsed = parse(module->context, &code);
    if (parsed.ptr) module->top = mlirModuleGetOperation(parsed);
  }
  module->lacks_resources = !layout.resources_end;
  module->maps_its_file = code.path.count;
  vec_free(&code.path);
  file_view_free(&copy);
  return module->top.ptr;
}

/* The C API does not say which data lies in the mapped file, but the kernel does. */
static Mapping mapping_around(uintptr_t address) {
  Mapping found = {0};
  FILE *maps = fopen("/proc/self/maps", "re");
  if (!maps) return found;
  char *line = NULL, *rest = NULL;
  for (size_t capacity = 0; !found.end && getline(&line, &capacity, maps) > 0;) {
    uintptr_t begin = strtoull(line, &rest, 16), end = strtoull(rest + 1, &rest, 16);
    if (begin <= address && address < end) found = (Mapping){begin, end, !strncmp(rest, " r--", 4)};
  }
  free(line);
  (void)fclose(maps);
  return found;
}

void bytecode_release(Module *module, const void *data, size_t bytes) {
  uintptr_t page = (uintptr_t)getpagesize(), begin = (uintptr_t)data;
  if (!module->maps_its_file || bytes < 2 * page) return;
  Mapping *mapping = &module->mapping;
  if (begin < mapping->begin || begin >= mapping->end) *mapping = mapping_around(begin);
  if (mapping->is_read_only && begin + bytes <= mapping->end)
    madvise((char *)data - begin % page, bytes + begin % page, MADV_DONTNEED);
}
