#include "kernels/library.h"

#include "base/memory.h"
#include "base/process.h"
#include "kernels/cache.h"
#include "kernels/pool.h"
#include <stdatomic.h>
#include <unistd.h>

/* Starting the compiler and the linker costs about as much as a kernel does. */
enum { BATCH_MAX = 8 };

typedef struct {
  size_t first, count; /* among the missing kernels */
  Text path, log;
  bool compiled;
} Batch;

/* The distinct kernels that the cache lacks. */
typedef struct {
  Host *host;
  Text prelude, flags;
  Vec(const Kernel *) kernels;
  Vec(KernelName) names;
  KernelFunction **functions;
  Vec(Batch) batches;
  atomic_size_t *next_batch, *compiled;
  const Progress *progress;
} Missing;

static void add_batch(Missing *missing, size_t first, size_t count) {
  Batch batch = {.first = first, .count = count};
  cache_draft_path(missing->host, &missing->names.at[first], &batch.path);
  vec_push(&missing->batches, batch);
}

static void compile_batch(const Missing *missing, Batch *batch) {
  Text source = {0};
  text_append(&source, missing->prelude.at, missing->prelude.count);
  for (size_t i = batch->first; i < batch->first + batch->count; i++)
    text_printf(&source, "\n#define KERNEL %s\n%s\n#undef KERNEL\n", missing->names.at[i].text,
                text_string(&missing->kernels.at[i]->text));
  CommandLine command = {0};
  process_add_words(&command, missing->host->compiler.at);
  process_add_words(&command, text_string(&missing->flags));
  process_add_words(&command, "-w -pipe -shared -fPIC -x c - -lm -o");
  process_add_argument(&command, batch->path.at);
  batch->compiled = process_run(&command, &source, &batch->log);
  process_free_command(&command);
  vec_free(&source);
}

static void compile_batches(const void *context, uint32_t thread, uint32_t threads) {
  (void)threads;
  const Missing *missing = context;
  for (size_t next; (next = (*missing->next_batch)++) < missing->batches.count;) {
    if (!thread && *missing->compiled < missing->names.count)
      progress_report(missing->progress, "compiling kernels", *missing->compiled, missing->names.count);
    compile_batch(missing, &missing->batches.at[next]);
    *missing->compiled += missing->batches.at[next].count;
  }
}

/* Builds and loads the batches. Unless this is the last round, the kernels of one that fails are left to be
 * tried alone: a neighbour or a signal may have been the cause. */
static void build_round(Missing *missing, Pool *pool, bool is_last, Text *first_error) {
  *missing->next_batch = 0;
  pool_run(pool, compile_batches, missing);
  Batch *batches = missing->batches.at;
  size_t count = missing->batches.count;
  missing->batches = (__typeof__(missing->batches)){0};
  for (Batch *batch = batches; batch < batches + count; batch++) {
    bool loaded =
        batch->compiled && cache_adopt(missing->host, batch->path.at, &missing->names.at[batch->first],
                                       batch->count, &missing->functions[batch->first], &batch->log);
    if (!loaded && is_last && !first_error->count)
      text_printf(first_error, "%.2000s", text_string(&batch->log));
    for (size_t i = 0; !loaded && !is_last && i < batch->count; i++) add_batch(missing, batch->first + i, 1);
    unlink(batch->path.at);
    vec_free(&batch->path);
    vec_free(&batch->log);
  }
  free(batches);
}

static void build(Missing *missing, Text *first_error) {
  Host *host = missing->host;
  HostActivity before = host_declare(host, HOST_WORKING);
  size_t count = missing->names.count, jobs = pool_processors() < count ? pool_processors() : count;
  size_t batches = (count + jobs * BATCH_MAX - 1) / (jobs * BATCH_MAX) * jobs;
  for (size_t i = 0; i < batches; i++)
    add_batch(missing, count * i / batches, count * (i + 1) / batches - count * i / batches);
  Pool *pool = pool_new((uint32_t)jobs);
  build_round(missing, pool, false, first_error);
  build_round(missing, pool, true, first_error);
  pool_free(pool);
  progress_report(missing->progress, "compiling kernels", count, count);
  cache_trim(host, CACHE_MAX_BYTES);
  host_declare(host, before);
}

bool library_load(Host *host, bool exact, const Kernel *kernels, size_t count, KernelFunction **functions,
                  const Progress *progress, Diag *diag) {
  atomic_size_t next_batch = 0, compiled = 0;
  Missing missing = {.host = host,
                     .functions = NEW(KernelFunction *, count),
                     .next_batch = &next_batch,
                     .compiled = &compiled,
                     .progress = progress};
  const KernelOptions options = {.target = host->target, .exact = exact};
  kernel_prelude(&options, &missing.prelude);
  kernel_flags(&options, &missing.flags);
  Text setting = {0}, first_error = {0};
  host_identity(host, exact, &setting);
  text_append(&setting, missing.prelude.at, missing.prelude.count);

  Interner distinct = {0};
  uint32_t *places = NEW(uint32_t, count);
  for (size_t i = 0; i < count; i++) {
    KernelName name = cache_name(&setting, &kernels[i]);
    functions[i] = cache_load(host, &name);
    if (functions[i]) continue;
    places[i] = intern(&distinct, &name, sizeof name);
    if (places[i] < missing.names.count) continue;
    vec_push(&missing.names, name);
    vec_push(&missing.kernels, &kernels[i]);
  }
  if (missing.names.count) build(&missing, &first_error);
  bool ok = true;
  for (size_t i = 0; i < count; i++) {
    if (!functions[i]) functions[i] = missing.functions[places[i]];
    ok = ok && functions[i];
  }
  if (!ok)
    diag_error(diag, NULL, "'%s' could not build a kernel; CC must name GCC 12 or later, or Clang\n%s",
               host->compiler.at, text_string(&first_error));

  free(places);
  intern_free(&distinct);
  vec_free(&first_error);
  vec_free(&setting);
  free(missing.functions);
  vec_free(&missing.names);
  vec_free(&missing.kernels);
  vec_free(&missing.flags);
  vec_free(&missing.prelude);
  return ok;
}
