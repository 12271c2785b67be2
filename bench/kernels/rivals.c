/* Times f32 matmuls of transformers beside oneDNN and OpenBLAS, on one thread with operands in cache.
 * packsat and oneDNN get their weights packed beforehand; OpenBLAS has no such interface. */
#include <stdio.h>

#if !__has_include(<dnnl.h>) || !__has_include(<openblas_config.h>)
int main(void) {
  return puts("Install libdnnl-dev and libopenblas-dev to compare with those libraries.") < 0;
}
#else

#include "base/memory.h"
#include "kernels/measure.h"
#include "tests/support/kernel_sketch.h"
#include <cblas.h>
#include <dnnl.h>
#include <math.h>

enum { ROUNDS = 4, PANEL = 64 };
enum { PACKSAT, ONEDNN, OPENBLAS, RIVAL_COUNT };

/* The libraries are timed as kernels whose `sizes` point at this. */
typedef struct {
  int64_t m, n, k;
  dnnl_stream_t stream;
  dnnl_primitive_t primitive;
  dnnl_memory_t memories[3];
} Matmul;

static int run_openblas(void *const *buffers, const int64_t *sizes, void *scratch, int part, int parts) {
  (void)scratch, (void)part, (void)parts;
  int m = (int)sizes[0], n = (int)sizes[1], k = (int)sizes[2];
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, buffers[0], k, buffers[1], n, 0,
              buffers[2], n);
  return 0;
}

static int run_onednn(void *const *buffers, const int64_t *sizes, void *scratch, int part, int parts) {
  (void)scratch, (void)part, (void)parts;
  const Matmul *matmul = (const Matmul *)sizes;
  dnnl_exec_arg_t arguments[3] = {{.arg = DNNL_ARG_SRC}, {.arg = DNNL_ARG_WEIGHTS}, {.arg = DNNL_ARG_DST}};
  for (int i = 0; i < 3; i++)
    dnnl_memory_set_data_handle(arguments[i].memory = matmul->memories[i], buffers[i]);
  return dnnl_primitive_execute(matmul->primitive, matmul->stream, 3, arguments) ||
         dnnl_stream_wait(matmul->stream);
}

/* oneDNN's objects last until the program ends. */
static bool prepare_onednn(dnnl_engine_t engine, Matmul *matmul, Trial *trial) {
  const dnnl_dims_t shapes[3] = {{matmul->m, matmul->k}, {matmul->k, matmul->n}, {matmul->m, matmul->n}};
  static const dnnl_query_t QUERIES[3] = {dnnl_query_src_md, dnnl_query_weights_md, dnnl_query_dst_md};
  dnnl_memory_desc_t layouts[3];
  dnnl_matmul_desc_t operation;
  dnnl_primitive_desc_t chosen;
  for (int i = 0; i < 3; i++)
    dnnl_memory_desc_init_by_tag(&layouts[i], 2, shapes[i], dnnl_f32, i == 1 ? dnnl_format_tag_any : dnnl_ab);
  if (dnnl_matmul_desc_init(&operation, &layouts[0], &layouts[1], NULL, &layouts[2]) ||
      dnnl_primitive_desc_create(&chosen, &operation, NULL, engine, NULL) ||
      dnnl_primitive_create(&matmul->primitive, chosen) ||
      dnnl_stream_create(&matmul->stream, engine, dnnl_stream_default_flags))
    return false;
  for (int i = 0; i < 3; i++) {
    const dnnl_memory_desc_t *layout = dnnl_primitive_desc_query_md(chosen, QUERIES[i], 0);
    trial->buffers[i] = (TrialBuffer){.bytes = dnnl_memory_desc_get_size(layout), .element = ELEMENT_F32};
    if (dnnl_memory_create(&matmul->memories[i], layout, engine, DNNL_MEMORY_NONE)) return false;
  }
  return true;
}

static bool compare(Host *host, Ir *ir, dnnl_engine_t engine, Matmul matmul, Diag *diag) {
  Trial trials[2] = {{.function = run_onednn, .sizes = &matmul.m, .patience = 10, .buffer_count = 3}};
  if (!prepare_onednn(engine, &matmul, &trials[0]))
    return diag_error(diag, NULL, "oneDNN refuses the matmul");
  trials[1] = trials[0];
  trials[1].function = run_openblas;
  Text sketch = {0};
  text_printf(
      &sketch,
      "m=%ld b=%ld n=%d k=%ld | f32 m k, f32 b k n, acc f32 m b n | 0 1 mulf 2 addf; fill f32 | %ld %ld",
      matmul.m, matmul.n / PANEL, PANEL, matmul.k, matmul.m, matmul.n);
  Group group = sketch_group(ir, sketch.at);
  vec_free(&sketch);
  double best[RIVAL_COUNT] = {0}, flops = 2 * (double)(matmul.m * matmul.n * matmul.k);
  const TimingOptions options = {.seconds_each = 0.05};
  for (int round = 0; round < ROUNDS; round++) {
    Timing timings[RIVAL_COUNT] = {0};
    if (!measure_groups(host, ir, &group, 1, false, &options, timings, diag) ||
        !trial_time(host, trials, 2, &options, timings + ONEDNN, diag))
      return false;
    for (int i = 0; i < RIVAL_COUNT; i++) {
      if (timings[i].status != TIMING_DONE)
        return diag_error(diag, NULL, "a matmul %s", timing_status_phrase(timings[i].status));
      best[i] = fmax(best[i], flops / timings[i].seconds / 1e9);
    }
  }
  printf("%5ld %5ld %5ld %9.1f %9.1f %9.1f\n", matmul.m, matmul.n, matmul.k, best[PACKSAT], best[ONEDNN],
         best[OPENBLAS]);
  return true;
}

int main(void) {
  static const int64_t SHAPES[][3] = {{128, 768, 768},   {128, 3072, 768}, {128, 768, 3072},
                                      {512, 1024, 1024}, {384, 512, 128},  {32, 4096, 4096}};
  Host host = {0};
  Ir ir = {0};
  Diag diag = {0};
  MachineLimits limits;
  dnnl_engine_t engine;
  bool ok = host_open(&host, &diag) && measure_limits(&host, 1, &limits, &diag) &&
            !dnnl_engine_create(&engine, dnnl_cpu, 0);
  if (ok)
    printf("GFLOP/s, of a peak of %.1f; oneDNN %d.%d, OpenBLAS for %s\n    M     N     K   packsat    oneDNN "
           " OpenBLAS\n",
           limits.flops / 1e9, dnnl_version()->major, dnnl_version()->minor, openblas_get_corename());
  for (size_t i = 0; ok && i < COUNT_OF(SHAPES); i++)
    ok =
        compare(&host, &ir, engine, (Matmul){.m = SHAPES[i][0], .n = SHAPES[i][1], .k = SHAPES[i][2]}, &diag);
  fputs(text_string(&diag.messages), stderr);
  diag_free(&diag);
  ir_free(&ir);
  host_close(&host);
  return !ok;
}
#endif
