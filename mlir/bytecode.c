#include "mlir/bytecode.h"

#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A trial may take this long, and a second more for every so many bytes. */
enum { TRIAL_SECONDS = 4, TRIAL_BYTES_PER_SECOND = 1 << 20 };

bool bytecode_detect(const Source *source) {
  return source->bytes >= 4 && !memcmp(source->text, "ML\xEFR", 4);
}

static void discard(MlirStringRef part, void *unused) { (void)part, (void)unused; }

static bool nests_within(MlirOperation op, uint32_t levels) {
  api_each_block (block, op)
    api_each_op (inner, block)
      if (!levels || !nests_within(inner, levels - 1)) return false;
  return true;
}

static bool reads_and_prints(MlirContext context, MlirStringRef bytes) {
  MlirModule module = mlirModuleCreateParse(context, bytes);
  if (mlirModuleIsNull(module)) return true; /* the real attempt will give the reason */
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsElideLargeElementsAttrs(flags, 0);
  mlirOpPrintingFlagsElideLargeResourceString(flags, 0);
  mlirOperationPrintWithFlags(mlirModuleGetOperation(module), flags, discard, NULL);
  return nests_within(mlirModuleGetOperation(module), MODULE_MAX_NESTING);
}

/* The child answers through a pipe, since a host program may reap children itself. */
__attribute__((noreturn)) static void run_trial(MlirContext context, MlirStringRef bytes, int answer) {
  static const int FATAL[] = {SIGALRM, SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
  for (size_t i = 0; i < COUNT_OF(FATAL); i++) signal(FATAL[i], _exit);
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  alarm((unsigned)(TRIAL_SECONDS + bytes.length / TRIAL_BYTES_PER_SECOND));
  _exit(reads_and_prints(context, bytes) && write(answer, "", 1) == 1 ? 0 : 1);
}

/* Corrupt bytecode can crash or stall MLIR's reader, so a child process tries it first. */
static bool survives_trial(Module *module, MlirStringRef bytes, Diag *diag) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC))
    return diag_error(diag, module->name, "cannot check the bytecode: %s", strerror(errno));
  pid_t child = fork();
  int failure = errno;
  if (!child) run_trial(module->context, bytes, ends[1]);
  close(ends[1]);
  char answer = 0;
  bool survived = TEMP_FAILURE_RETRY(read(ends[0], &answer, 1)) == 1;
  close(ends[0]);
  if (child < 0) return diag_error(diag, module->name, "cannot check the bytecode: %s", strerror(failure));
  TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
  return survived || diag_error(diag, module->name, "the bytecode is corrupt, or nests deeper than %d levels",
                                MODULE_MAX_NESTING);
}

static void report(void *diag, SourceOp where, const char *message) { context_report(diag, where, message); }

bool bytecode_read(Module *module, const Source *source, Diag *diag) {
  /* Resources must be aligned in memory as they are in the file. */
  char *aligned = memory_aligned(source->bytes + 1);
  memcpy(aligned, source->text, source->bytes);
  aligned[source->bytes] = 0;
  MlirStringRef bytes = mlirStringRefCreate(aligned, source->bytes);
  ErrorHandler handler = {report, diag, module};
  MlirDiagnosticHandlerID id = context_attach(&handler);
  if (survives_trial(module, bytes, diag)) {
    MlirModule parsed = mlirModuleCreateParse(module->context, bytes);
    if (parsed.ptr) module->top = mlirModuleGetOperation(parsed);
  }
  mlirContextDetachDiagnosticHandler(module->context, id);
  free(aligned);
  return module->top.ptr;
}
