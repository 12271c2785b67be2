#include "mlir/recovery.h"

#include "base/memory.h"
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>

enum { MAX_SEARCHED_BYTES = 1 << 20 };
static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};

/* Signal handlers belong to the process. Ours are in place only while some thread parses. */
static struct {
  pthread_mutex_t lock;
  size_t parsing;
  struct sigaction previous[COUNT_OF(CRASHES)];
} handlers = {.lock = PTHREAD_MUTEX_INITIALIZER};
static _Thread_local sigjmp_buf *landing __attribute__((tls_model("initial-exec")));

/* A signal on any other thread is the host's own affair. */
static void on_crash(int number, siginfo_t *information, void *machine) {
  if (landing) siglongjmp(*landing, 1);
  size_t which = 0;
  while (CRASHES[which] != number) which++;
  const struct sigaction *previous = &handlers.previous[which];
  if (previous->sa_handler == SIG_DFL || previous->sa_handler == SIG_IGN) {
    sigaction(number, previous, NULL);
    (void)raise(number);
  } else if (previous->sa_flags & SA_SIGINFO) {
    previous->sa_sigaction(number, information, machine);
  } else {
    previous->sa_handler(number);
  }
}

static void install_handlers(void) {
  const struct sigaction ours = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  pthread_mutex_lock(&handlers.lock);
  if (!handlers.parsing++)
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++) sigaction(CRASHES[i], &ours, &handlers.previous[i]);
  pthread_mutex_unlock(&handlers.lock);
}

static void remove_handlers(void) {
  pthread_mutex_lock(&handlers.lock);
  if (!--handlers.parsing)
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++) sigaction(CRASHES[i], &handlers.previous[i], NULL);
  pthread_mutex_unlock(&handlers.lock);
}

bool recovery_parse(MlirContext context, const Source *text, MlirModule *parsed) {
  sigjmp_buf here;
  volatile bool survived = false;
  *parsed = (MlirModule){0};
  install_handlers();
  if (!sigsetjmp(here, true)) {
    landing = &here;
    *parsed = mlirModuleCreateParse(context, mlirStringRefCreate(text->text, text->bytes));
    survived = true;
  }
  landing = NULL;
  remove_handlers();
  return survived;
}

static void ignore_error(void *context, SourceOp where, const char *message) {
  (void)context, (void)where, (void)message;
}

static bool start_crashes(const Source *text, size_t bytes) {
  Module *module = context_new_module(text->name);
  Text start = {0};
  text_append(&start, text->text, bytes);
  ErrorHandler handler = {ignore_error, NULL, module};
  context_attach(&handler);
  MlirModule parsed;
  bool crashed = !recovery_parse(module->context, &(Source){text->name, start.at, bytes}, &parsed);
  if (crashed) module->context.ptr = NULL;
  if (parsed.ptr) module->top = mlirModuleGetOperation(parsed);
  module_free(module);
  vec_free(&start);
  return crashed;
}

bool recovery_locate(const Source *text, size_t *offset) {
  if (text->bytes > MAX_SEARCHED_BYTES) return false;
  U32Vec starts = {0};
  for (uint32_t at = 0; at < text->bytes; at++)
    if (!at || text->text[at - 1] == '\n') vec_push(&starts, at);
  size_t harmless_lines = 0, crashing_lines = starts.count;
  while (harmless_lines + 1 < crashing_lines) {
    size_t lines = (harmless_lines + crashing_lines) / 2;
    *(start_crashes(text, starts.at[lines]) ? &crashing_lines : &harmless_lines) = lines;
  }
  *offset = harmless_lines ? starts.at[harmless_lines] : 0;
  vec_free(&starts);
  return true;
}
