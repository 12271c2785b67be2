/* Times kernels on one thread, beside the peak, the bandwidth and memcpy of the same run.
 *
 *   speed              every case
 *   speed WORD...      the cases whose names contain a word; a word with a bar in it is a sketch to time
 *   speed --text WORD  prints their C instead
 *
 * Operand 1 of a contraction is a weight, and is timed both in cache and cold. */
#include "base/memory.h"
#include "kernels/measure.h"
#include "tests/support/kernel_sketch.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 3 };

typedef struct {
  const char *name, *sketch;
} Case;

#define PRODUCT(loops, lhs, rhs, out, sizes)                                                                 \
  loops " | f32 " lhs ", f32 " rhs ", acc f32 " out " | 0 1 mulf 2 addf; fill f32 | " sizes
#define PLAIN(m, n, k, rhs) PRODUCT("m=" #m " n=" #n " k=" #k, "m k", rhs, "m n", #m " " #n)
#define PANELS(m, b, n, k)                                                                                   \
  PRODUCT("m=" #m " b=" #b " n=" #n " k=" #k, "m k", "b k n", "m b n", #m " " #b " " #n)
#define MMT4D(a, b, c, m, n, k)                                                                              \
  PRODUCT("a=" #a " b=" #b " c=" #c " m=" #m " n=" #n " k=" #k, "a c m k", "b c n k", "a b m n",             \
          #a " " #b " " #m " " #n)
#define NHWC(h, c, f, r, stride)                                                                             \
  PRODUCT("h=" #h " w=" #h " f=" #f " r=" #r " s=" #r " c=" #c, #stride "h+r " #stride "w+s c", "r s c f",   \
          "h w f", #h " " #h " " #f)
#define NCHW(h, c, f, r)                                                                                     \
  PRODUCT("f=" #f " h=" #h " w=" #h " c=" #c " r=" #r " s=" #r, "c h+r w+s", "f c r s", "f h w",             \
          #f " " #h " " #h)
#define BLOCKED(h, a, b)                                                                                     \
  PRODUCT("b=" #b " h=" #h " w=" #h " f=32 a=" #a " r=3 s=3 c=32", "a h+r w+s c", "b a r s c f", "b h w f",  \
          #b " " #h " " #h " 32")
#define WIDENING(type, to, body)                                                                             \
  "m=128 b=12 n=64 k=768 | " type " m k, " type " b k n, acc " to " m b n | " body "; fill " to " | 128 12 " \
  "64"

static const Case CASES[] = {
    {"mmt4d 8x32x1 128x768x768", MMT4D(16, 24, 768, 8, 32, 1)},
    {"mmt4d 16x16x1 128x768x768", MMT4D(8, 48, 768, 16, 16, 1)},
    {"mmt4d 32x32x32 128x768x768", MMT4D(4, 24, 24, 32, 32, 32)},
    {"mmt4d 8x32x1 512x768x3072", MMT4D(64, 24, 3072, 8, 32, 1)},
    {"panels 128x768x768", PANELS(128, 12, 64, 768)},
    {"panels 128x3072x768", PANELS(128, 48, 64, 768)},
    {"panels 128x768x3072", PANELS(128, 12, 64, 3072)},
    {"panels 256x1024x1024", PANELS(256, 16, 64, 1024)},
    {"panels 32x4096x4096", PANELS(32, 64, 64, 4096)},
    {"panels gelu 128x3072x768", PANELS(128, 48, 64, 768) "; m=128 n=3072 | f32 m n, f32 n, out f32 m n | 0 "
                                                          "1 addf dup #0.7071:f32 mulf erf #1:f32 addf mulf"},
    {"plain 128x768x768", PLAIN(128, 768, 768, "k n")},
    {"plain 256x1024x1024", PLAIN(256, 1024, 1024, "k n")},
    {"transposed 128x768x768", PLAIN(128, 768, 768, "n k")},
    {"attention scores 12x128x128x64",
     PRODUCT("h=12 m=128 n=128 k=64", "m h k", "n h k", "h m n", "12 128 128")},
    {"attention values 12x128x64x128",
     PRODUCT("h=12 m=128 n=64 k=128", "h m k", "k h n", "m h n", "128 12 64")},
    {"row panels 1x4096x1024", PANELS(1, 64, 64, 1024)},
    {"row plain 1x4096x1024", PLAIN(1, 4096, 1024, "k n")},
    {"row transposed 1x4096x1024", PLAIN(1, 4096, 1024, "n k")},
    {"rows panels 7x4096x1024", PANELS(7, 64, 64, 1024)},
    {"rows plain 7x4096x1024", PLAIN(7, 4096, 1024, "k n")},
    {"conv 3x3 nhwc 56x56x64", NHWC(56, 64, 64, 3, 1)},
    {"conv 3x3 nhwc 14x14x256", NHWC(14, 256, 256, 3, 1)},
    {"conv 3x3 nhwc 7x7x512", NHWC(7, 512, 512, 3, 1)},
    {"conv 3x3 nchw 56x56x64", NCHW(56, 64, 64, 3)},
    {"conv 3x3 nchw 14x14x256", NCHW(14, 256, 256, 3)},
    {"conv 3x3 blocked 28x28x128", BLOCKED(28, 4, 4)},
    {"conv 7x7 nhwc 112x112x3", NHWC(112, 3, 64, 7, 2)},
    {"conv 1x1 nhwc 56x56x24", NHWC(56, 24, 144, 1, 1)},
    {"conv 1x1 nhwc 56x56x144", NHWC(56, 144, 24, 1, 1)},
    {"depthwise nhwc 56x56x144",
     PRODUCT("h=56 w=56 c=144 r=3 s=3", "h+r w+s c", "r s c", "h w c", "56 56 144")},
    {"depthwise nchw 56x56x144",
     PRODUCT("c=144 h=56 w=56 r=3 s=3", "c h+r w+s", "c r s", "c h w", "144 56 56")},
    {"types f16 128x768x768", WIDENING("f16", "f32", "0 extf:f32 1 extf:f32 mulf 2 addf")},
    {"types bf16 128x768x768", WIDENING("bf16", "f32", "0 extf:f32 1 extf:f32 mulf 2 addf")},
    {"types bf16 sums 128x768x768", WIDENING("bf16", "bf16", "0 1 mulf 2 addf")},
    {"types i8 128x768x768", WIDENING("i8", "i32", "0 extsi:i32 1 extsi:i32 muli 2 addi")},
    {"move pack 8x1", "pack f32 | 128 768 | 0 1 | 8 1 | 0 1"},
    {"move pack 16x1", "pack f32 | 128 768 | 0 1 | 16 1 | 0 1"},
    {"move pack 8x32", "pack f32 | 128 768 | 0 1 | 8 32 | 0 1"},
    {"move pack 32x32 transposed", "pack f32 | 128 768 | 1 0 | 32 32 | 1 0"},
    {"move pack bf16 32x2", "pack bf16 | 256 768 | 1 0 | 32 2 | 1 0"},
    {"move unpack 8x32", "unpack f32 | 128 768 | 0 1 | 8 32 | 0 1"},
    {"move unpack 16x16", "unpack f32 | 128 768 | 0 1 | 16 16 | 0 1"},
    {"move unpack 8x1", "unpack f32 | 128 768 | 0 1 | 8 1 | 0 1"},
    {"move transpose", "i=768 j=128 | f32 j i, out f32 i j | 0"},
    {"move pad", "pad f32 | 28 28 128 | 1 1 0 | 1 1 0"},
    {"map add", "i=65536 | f32 i, f32 i, out f32 i | 0 1 addf"},
    {"map normalize",
     "m=128 n=768 | f32 m n, f32 m, f32 m, f32 n, f32 n, out f32 m n | 0 1 subf 2 rsqrt mulf 3 mulf 4 addf"},
    {"map erf", "i=98304 | f32 i, out f32 i | 0 erf"},
    {"reduce rows", "m=128 k=768 | f32 m k, acc f32 m | 0 1 addf"},
    {"reduce columns", "k=128 n=768 | f32 k n, acc f32 n | 0 1 addf"},
    {"reduce maxima", "m=768 k=128 | f32 m k, acc f32 m | 0 1 maximumf"},
    {"reduce argmax",
     "m=768 k=128 | f32 m k, acc f32 m, acc i64 m | 0 1 maximumf 0 1 cmpf.2 @k index_cast:i64 2 select"},
    {"reduce pooling", "h=56 w=56 c=64 r=3 s=3 | f32 2h+r 2w+s c, f32 r s, acc f32 h w c | 0 2 maximumf"},
    {"softmax", "softmax f32 | 768 128 | 1"},
};

typedef struct {
  const char *name;
  Group group;
  KernelSummary summary;
  double warm, cold;
} Row;
typedef Vec(Row) Rows;

static bool is_product(const Row *row) { return row->summary.class >= KERNEL_CONTRACTION; }

static void add_row(Rows *rows, Ir *ir, const Host *host, Case bench) {
  Row row = {bench.name, sketch_group(ir, bench.sketch), {0}, INFINITY, INFINITY};
  row.summary = kernel_summarize(ir, &row.group, &(KernelOptions){.target = host->target});
  vec_push(rows, row);
}

static bool time_rows(Host *host, Ir *ir, Rows *rows, Diag *diag) {
  Vec(Group) groups = {0};
  vec_each (row, rows) {
    vec_push(&groups, row->group);
    row->group.weights = is_product(row) ? 2 : 0;
    vec_push(&groups, row->group);
    row->group.weights = 0;
  }
  Timing *timings = NEW(Timing, groups.count);
  bool ok = measure_groups(host, ir, groups.at, groups.count, false, &(TimingOptions){0}, timings, diag);
  for (size_t i = 0; ok && i < groups.count; i++) {
    Row *row = &rows->at[i / 2];
    double *best = i % 2 ? &row->cold : &row->warm;
    *best = fmin(*best, timings[i].seconds);
    if (timings[i].status != TIMING_DONE)
      ok = diag_error(diag, row->name, "the kernel %s", timing_status_phrase(timings[i].status));
  }
  free(timings);
  vec_free(&groups);
  return ok;
}

static void print_row(const Row *row, const MachineLimits *limits) {
  const KernelSummary *summary = &row->summary;
  printf("%-34.34s %2ux%-2u %s %9.1f us", row->name, summary->tile_rows, summary->tile_vectors,
         summary->staged_bytes ? "staged" : "      ", row->warm * 1e6);
  if (is_product(row))
    printf(" %4.0f%% of peak; cold %4.0f%%, and %3.0f%% of memory's bandwidth\n",
           100 * summary->flops / row->warm / limits->flops, 100 * summary->flops / row->cold / limits->flops,
           100 * summary->bytes_read / row->cold / limits->memory_read);
  else
    printf(" %4.0f%% of memcpy\n",
           100 * (summary->bytes_read + summary->bytes_written) / 2 / row->warm / limits->level2_copy);
}

static bool report(Host *host, Ir *ir, Rows *rows, Diag *diag) {
  MachineLimits best = {0};
  for (int round = 0; round < ROUNDS; round++) {
    MachineLimits limits;
    if (!measure_limits(host, 1, &limits, diag) || !time_rows(host, ir, rows, diag)) return false;
    best.flops = fmax(best.flops, limits.flops);
    best.memory_read = fmax(best.memory_read, limits.memory_read);
    best.level2_copy = fmax(best.level2_copy, limits.level2_copy);
  }
  printf("%s: peak %.1f GFLOP/s, memory reads %.1f GB/s, memcpy in cache %.1f GB/s\n",
         text_string(&host->processor), best.flops / 1e9, best.memory_read / 1e9, best.level2_copy / 1e9);
  vec_each (row, rows) print_row(row, &best);
  return true;
}

static void print_texts(const Host *host, Ir *ir, const Rows *rows) {
  const KernelOptions options = {.target = host->target};
  Text prelude = {0};
  kernel_prelude(&options, &prelude);
  fputs(text_string(&prelude), stdout);
  vec_free(&prelude);
  vec_each (row, rows) {
    Kernel kernel = kernel_generate(ir, &row->group, &options);
    printf("\n#define KERNEL kernel%td\n%s#undef KERNEL\n", row - rows->at, text_string(&kernel.text));
    kernel_free(&kernel);
  }
}

int main(int argc, char **argv) {
  Host host = {0};
  Ir ir = {0};
  Diag diag = {0};
  Rows rows = {0};
  bool prints = argc > 1 && !strcmp(argv[1], "--text");
  if (host_open(&host, &diag)) {
    for (int i = argc > 1 ? 1 + prints : 0; i < argc; i++) {
      if (strchr(argv[i], '|')) add_row(&rows, &ir, &host, (Case){argv[i], argv[i]});
      for (const Case *bench = CASES; bench < CASES + COUNT_OF(CASES); bench++)
        if (!i || strstr(bench->name, argv[i])) add_row(&rows, &ir, &host, *bench);
    }
    if (prints)
      print_texts(&host, &ir, &rows);
    else
      report(&host, &ir, &rows, &diag);
  }
  bool failed = diag_failed(&diag);
  fputs(text_string(&diag.messages), stderr);
  vec_free(&rows);
  diag_free(&diag);
  ir_free(&ir);
  host_close(&host);
  return failed;
}
