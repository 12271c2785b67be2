/* Generated kernels against the interpreter. $KERNEL_TEST_SEED draws other shapes, targets and elements. */
#include "base/memory.h"
#include "tests/support/kernel_check.h"
#include "tests/unit/unit.h"
#include <string.h>

#define MULTIPLY_ADD "0 1 mulf 2 addf"

static Random seeded(uint64_t salt) {
  const char *seed = getenv("KERNEL_TEST_SEED");
  return (Random){salt + (seed ? strtoull(seed, NULL, 10) << 16 : 0)};
}

#define ANY_OF(random, choices) (choices)[random_below(random, COUNT_OF(choices))]

static const char *const FLOATS[] = {"f32", "f16", "bf16", "f64"};
static const char *const INTEGERS[] = {"i1", "i8", "i16", "i32", "i64", "index"};

/* In a pattern, <a,b> is a size from a to b, now and then dynamic; <a:b> is always static; F is a float and
 * I an integer element. Within one case, %0, %1 and so on repeat what was drawn. */
static void add_drawn(KernelBatch *batch, const char *pattern, Random *random) {
  Text text = {0}, drawn[10] = {0};
  uint32_t count = 0;
  for (char *at = (char *)pattern; *at; at++) {
    Text *draw = &drawn[count];
    if (*at == '<') {
      long low = strtol(at + 1, &at, 10);
      bool is_dynamic = *at == ',' && !random_below(random, 5);
      long high = strtol(at + 1, &at, 10);
      text_printf(draw, "%s%ld", is_dynamic ? "?" : "",
                  low + random_below(random, (uint32_t)(high - low + 1)));
    } else if (*at == 'F' || *at == 'I') {
      text_printf(draw, "%s", *at == 'F' ? ANY_OF(random, FLOATS) : ANY_OF(random, INTEGERS));
    } else if (*at == '%') {
      draw = &drawn[*++at - '0'];
    } else {
      text_append(&text, at, 1);
      continue;
    }
    text_printf(&text, "%s", text_string(draw));
    count += draw == &drawn[count];
  }
  kernel_batch_add(batch, "%s", text_string(&text));
  vec_free(&text);
  while (count--) vec_free(&drawn[count]);
}

/* Every pattern runs on the widest target, and on one of the others or in exact mode. */
static void check_patterns(const char *const *patterns, size_t count, TensorFill fill, double tolerance) {
  static const KernelOptions OTHERS[] = {
      {.target.isa = ISA_AVX2}, {.target.isa = ISA_PORTABLE}, {.target.isa = ISA_AVX512, .exact = true}};
  KernelBatch batch = {.fill = fill, .tolerance = tolerance};
  Random random = seeded(count);
  for (size_t i = 0; i < count; i++) add_drawn(&batch, patterns[i], &random);
  kernel_batch_check(&batch, ISA_AVX512, false);
  size_t first = random_below(&random, COUNT_OF(OTHERS));
  for (size_t other = 0; other < COUNT_OF(OTHERS); other++) {
    for (size_t i = (first + other) % COUNT_OF(OTHERS); i < count; i += COUNT_OF(OTHERS))
      add_drawn(&batch, patterns[i], &random);
    kernel_batch_check(&batch, OTHERS[other].target.isa, OTHERS[other].exact);
  }
}

#define CHECK_PATTERNS(fill, tolerance, ...)                                                                 \
  do {                                                                                                       \
    static const char *const PATTERNS[] = {__VA_ARGS__};                                                     \
    check_patterns(PATTERNS, COUNT_OF(PATTERNS), fill, tolerance);                                           \
  } while (0)

START_TEST(contractions) {
  CHECK_PATTERNS(
      FILL_MILD, 1e-5, "m=<1,40> n=<1,90> k=<0,50> | f32 m k, f32 k n, acc f32 m n | " MULTIPLY_ADD,
      "m=<20,30> n=<128,150> k=<33,50> | f32 m k, f32 k n, acc f32 m n | " MULTIPLY_ADD "; fill f32 | %0 %1",
      "m=<257,290> n=<17,33> k=<20,40> | f32 m k, f32 n k, acc f32 m n | " MULTIPLY_ADD,
      "b=<1,3> m=<1,20> n=<1,40> k=<1,70> | f32 b k m, f32 b n k, acc f32 n b m | " MULTIPLY_ADD,
      "n=<1,70> k=<1,300> | f32 k, f32 n k, acc f32 n | " MULTIPLY_ADD,
      "m=<1,7> n=<130,300> k=<32,70> | f32 m k, f32 k n, acc f32 m n | " MULTIPLY_ADD,
      "n=<1,300> k=<1,70> | f32 k, f32 k n, acc f32 n | " MULTIPLY_ADD,
      "a=<1,3> b=<1,5> c=<1,20> m=16 n=16 | f32 a c m, f32 b c n, acc f32 a b m n | " MULTIPLY_ADD,
      "a=<1,3> b=<1,3> c=<1,4> m=<1,9> n=<1,33> k=<1,20> | f32 a c m k, f32 b c n k, acc f32 a b m n "
      "| " MULTIPLY_ADD,
      "m=<1,30> b=<1,3> n=32 k=<1,80> | f32 m k, f32 b k n, acc f32 m b n | " MULTIPLY_ADD
      "; m=%0 b=%1 n=32 | f32 b n, out f32 m b n | 0"
      "; m=%0 b=%1 h=2 n=16 | f32 m b h n, f32 m h n, out f32 b h m n | 0 1 addf dup erf mulf",
      "m=<9,30> n=<9,40> k=<1,30> | f32 m k, f32 k n, acc f32 m n | " MULTIPLY_ADD
      "; ; m=%0 n=%1 | f32 m n, out f16 n m | 0 floor @m index_cast:i32 sitofp:f32 addf truncf:f16",
      "m=<1,20> n=<1,40> k=<1,70> | F m k, %3 k n, acc %3 m n | " MULTIPLY_ADD,
      "m=<1,9> b=<1,3> c=<1,40> n=16 k=2 | bf16 c m k, bf16 b c n k, acc f32 m b n | 0 extf:f32 1 extf:f32 "
      "mulf 2 addf",
      "m=<1,30> n=<1,70> k=<1:7>0 | bf16 m k, bf16 n k, acc f32 m n | 0 extf:f32 1 extf:f32 mulf 2 addf",
      "m=<1,30> n=<1,70> k=<1:7>0 | bf16 m k, bf16 k n, acc f32 m n | 0 extf:f32 1 extf:f32 mulf 2 addf",
      "m=<1,30> n=<1,70> k=<1,70> | f16 m k, f16 k n, acc f32 m n | 0 extf:f32 1 extf:f32 mulf 2 addf");
}

START_TEST(integer_contractions) {
  CHECK_PATTERNS(
      FILL_WIDE, 0,
      "m=<1,30> n=<1,70> k=<1,70> | i8 m k, i8 k n, acc i32 m n | 0 extsi:i32 1 extsi:i32 muli 2 addi",
      "m=<1,30> n=<1,70> k=<1,70> | i8 m k, i8 n k, acc i32 m n | 0 extui:i32 #3:i32 subi 1 extsi:i32 muli 2 "
      "addi",
      "m=<1,30> n=<1,70> k=<1,70> | i8 m k, i8 k n, scalar i32, acc i32 m n | 0 extsi:i32 2 subi 1 extsi:i32 "
      "muli 3 addi",
      "m=<1,30> n=<1,70> k=<1:9>2 | i8 m k, i8 k n, acc i32 m n | 0 extsi:i32 1 extsi:i32 muli 2 addi",
      "m=<1,30> n=<1,70> k=100 | i8 k m, i8 n k, acc i32 m n | 0 extsi:i32 1 extui:i32 muli 2 addi",
      "n=<1,20> k=<1:3>00 | i8 k, i8 n k, scalar i8, acc i32 n | 0 extsi:i32 2 extsi:i32 subi 1 extsi:i32 "
      "muli 3 addi",
      "h=3 w=<1,9> f=<1,40> r=2 s=3 c=4 | i8 h+r w+s c, i8 r s c f, acc i32 h w f | 0 extui:i32 #9:i32 subi "
      "1 extsi:i32 muli 2 addi",
      "m=<1,20> k=<1,99> | i8 m k, acc i8 m | 0 0 muli 1 addi; ; m=%0 | i8 m, out i32 m | 0 extsi:i32",
      "m=<1,20> n=<1,40> k=<1,40> | I m k, %3 k n, acc %3 m n | 0 1 muli 2 addi");
}

START_TEST(convolutions_and_pooling) {
  CHECK_PATTERNS(
      FILL_MILD, 1e-5,
      "h=<1,5> w=<1,9> f=<1,40> r=3 s=3 c=<1,9> | f32 h+r w+s c, f32 r s c f, acc f32 h w f | " MULTIPLY_ADD,
      "f=<1,20> h=<1,4> w=<1,20> c=<1,9> r=3 s=2 | f32 c 2h+r 2w+s, f32 f c r s, acc f32 f h w "
      "| " MULTIPLY_ADD,
      "b=2 h=<1,3> w=<1,7> f=16 a=2 r=3 s=3 c=8 | f32 a h+r w+s c, f32 b a r s c f, acc f32 b h w f "
      "| " MULTIPLY_ADD,
      "h=<1,5> w=<1,9> c=<1,70> r=3 s=3 | f32 2h+r 2w+s c, f32 r s c, acc f32 h w c | " MULTIPLY_ADD,
      "c=<1,5> h=<1,9> w=<1,40> r=3 s=3 | f32 c h+2r w+2s, f32 c r s, acc f32 c h w | " MULTIPLY_ADD,
      "h=<1,5> w=<1,9> c=<1,40> r=<1,3> s=2 | F 2h+r 2w+s c, %4 r s, acc %4 h w c | 0 2 maximumf",
      "c=<1,5> h=<1,5> w=<1,40> r=2 s=2 | f32 c 2h+r 2w+s, f32 r s, acc f32 c h w | 0 2 addf");
}

START_TEST(reductions) {
  CHECK_PATTERNS(FILL_MILD, 1e-5,
                 "m=<1,40> k=<0,200> | f32 m k, acc f32 m | 0 0 mulf 1 addf; fill f32 | %0; m=%0 | f32 m, "
                 "out f32 m | 0 absf sqrt",
                 "u=1 m=<1,9> k=<1,99> | f32 u m k, acc f32 u m 0 | 0 1 addf; fill f32 | %0; m=%0 u=1 | f32 "
                 "0 m 0, out f32 m u | 0 negf",
                 "k=<1,500> | f32 k, acc f32 | 0 1 addf", "k=<1,50> n=<1,200> | F k n, acc %2 n | 0 1 addf",
                 "a=<1,3> m=<1,9> b=<1,5> n=<1,20> | f32 a b m n, f32 a m, acc f32 a m | 0 1 subf exp 2 addf",
                 "m=<1,40> k=<1,400> | f32 m k, acc f32 m | 0 1 subf",
                 "m=<1,40> k=<1,99> | f32 m k, acc f32 m, acc f32 m | 0 1 addf 0 2 minimumf",
                 "m=<1,40> k=<1,9> | f32 m k, acc f32 m, acc f32 m | 2 0 addf 1",
                 "m=<1,40> k=<1,400> | f32 m k, acc f32 m, acc i64 m | 0 1 maximumf 0 1 cmpf.2 @k "
                 "index_cast:i64 2 select",
                 "i=<1,20> j=<1,9> | f32 i j, acc f32 i+j | 0 1 addf", "i=<1,20> | f32 i, acc f32 2i+1 i | 0",
                 "softmax f32 | <1,3> <1,20> <1,200> | 2", "softmax f32 | <1,3> <1,20> <1,40> | 1",
                 "softmax f64 | <1,30> <1,20> | <0:1>");
  CHECK_PATTERNS(FILL_CORNERS, 0, "m=<1,40> k=<1,40> | F m k, acc %2 m | 0 1 maxnumf",
                 "m=<1,40> k=<1,6> | F m k, acc %2 m | 0 1 minimumf",
                 "m=<1,9> k=<1,99> | I m k, acc %2 m | 0 1 xori",
                 "m=<1,9> k=<1,99> | I m k, acc %2 m | 0 1 minui");
}

START_TEST(moves) {
  CHECK_PATTERNS(
      FILL_CORNERS, 0, "fill F | <0,9> <1,40>", "pack F | <1,40> <1,40> | 0 1 | <1,9> <1,17> | 0 1",
      "pack F | <1,70> <1,40> | 0 1 | <2:15> 1 | 0 1",
      "pack-undefined I | <1,40> <1,70> | 1 0 | 32 <1,4> | 1 0",
      "pack f32 | <1,3> <1,40> <1,20> | 1 | 16 | 2 0 1",
      "unpack I | <1,40> <1,40> | 1 0 | <1,9> <1,17> | 1 0",
      "unpack I | <1,70> <1,40> | 0 1 | <2:15> 1 | 0 1",
      "slice F | 9 ?70 | <0,3> <0,9> | <0,3> <1,30> | <1,2> <1,2>",
      "insert I | 9 70 | <0,3> <0,9> | <1,3> <1,30> | 1 1",
      "insert F | ?9 70 | <0,3> <0,9> | <0,3> <1,30> | <1,2> <1,2>",
      "pad F | <0,5> <1,30> | <0,2> <0,20> | <0,2> <0,3>", "concat I | <1,5> 1 <1,9> | 1 | <0,9> <1,9> <1,3>",
      "i=<1,50> j=<1,50> | F j i, out %2 i j | 0", "i=<1,9> j=<1,20> k=<1,40> | I k i j, out %3 i j k | 0");
}

START_TEST(elementwise_layouts) {
  CHECK_PATTERNS(FILL_MILD, 0, "| scalar f32, scalar f32, out f32 | 0 1 divf",
                 "i=<1,40> j=<1,70> | F j i, %2 i j, %2 i, scalar %2, out %2 i j | 0 1 mulf 2 addf 3 subf",
                 "i=<1,40> j=<1,4> | f32 j, acc f32 i j, out i1 j i | 0 1 addf 0 1 cmpf.4",
                 "i=5 j=40 | f32 -1i+4 -1j+39, f32 3j i, out f32 i j | 0 1 subf",
                 "i=<1,9> j=<1,70> | i64 i, table F 2 %1, out %2 i j | 0 index_cast:index @j extract.1",
                 "i=<1,9> j=<1,70> | i32 i j, table I %0 2, out %2 i j | @i 0 index_cast:index extract.1",
                 "i=<1,9> j=<1,40> | out i1 i j, out index j i | @i @j cmpi.2 @i @j addi");
}

/* The loops in `loops`, named from a on, in any order. An input may also slide or skip along some. */
static void print_map(Text *text, uint32_t loops, bool is_input, Random *random) {
  for (bool is_new_dimension = true; loops;) {
    uint32_t loop = random_below(random, 8);
    if (!(loops >> loop & 1)) continue;
    loops &= ~(1U << loop);
    text_printf(text, "%s%s%c", is_new_dimension ? " " : "+", is_input && !random_below(random, 9) ? "2" : "",
                'a' + loop);
    is_new_dimension = !is_new_dimension || !is_input || random_below(random, 7);
  }
}

static void add_random_generic(KernelBatch *batch, Random *random) {
  static const uint32_t EXTENTS[] = {1, 2, 3, 4, 7, 8, 16, 17, 32, 40, 64, 100, 130, 300};
  static const char *const TYPES[][2] = {{"f32", "0 1 mulf 2 addf"},
                                         {"f32", "0 1 mulf 2 addf"},
                                         {"f32", "0 1 subf 2 maximumf"},
                                         {"i16", "0 1 muli 2 subi"},
                                         {"i64", "0 1 xori 2 addi"}};
  const char *const *type = ANY_OF(random, TYPES);
  uint32_t count = 2 + random_below(random, 4), all = (1U << count) - 1,
           output = random_below(random, all + 1);
  output |= random_below(random, all + 1);
  Text text = {0}, result = {0};
  for (uint32_t loop = 0, room = 60000, extent; loop < count; loop++, room /= extent) {
    do extent = ANY_OF(random, EXTENTS);
    while (extent > room);
    text_printf(&text, "%c=%s%u ", 'a' + loop, random_below(random, 8) ? "" : "?", extent);
  }
  char *loops = memory_copy_string(text.at);
  uint32_t first = random_below(random, all + 1),
           second =
               (all & ~first) | (random_below(random, 2) ? all & ~output : random_below(random, all + 1));
  text_printf(&text, "| %s", type[0]);
  print_map(&text, first | (all & ~output), true, random);
  text_printf(&text, ", %s", type[0]);
  print_map(&text, second, true, random);
  print_map(&result, output, false, random);
  text_printf(&text, ", acc %s%s | %s", type[0], text_string(&result), type[1]);
  if (output != all && random_below(random, 2)) {
    text_printf(&text, "; ; ");
    char *rest = loops;
    for (uint32_t loop = 0; loop < count; loop++)
      text_printf(&text, "%.*s ", output >> loop & 1 ? 9 : 0, strsep(&rest, " "));
    text_printf(&text, "| %s%s, out %s", type[0], text_string(&result), type[0]);
    print_map(&text, output, false, random);
    text_printf(&text, " | 0");
  }
  kernel_batch_add(batch, "%s", text.at);
  free(loops);
  vec_free(&text);
  vec_free(&result);
}

START_TEST(random_generics) {
  static const Isa ISAS[] = {ISA_AVX512, ISA_AVX512, ISA_AVX2, ISA_PORTABLE};
  Random random = seeded(3);
  for (size_t round = 0; round < COUNT_OF(ISAS); round++) {
    KernelBatch batch = {.fill = FILL_WHOLE, .tolerance = 1e-9};
    for (int i = 0; i < 10; i++) add_random_generic(&batch, &random);
    kernel_batch_check(&batch, ISAS[round], !round);
  }
}

START_TEST(failures_are_reported) {
  KernelBatch batch = {.failure = KERNEL_OUT_OF_BOUNDS};
  kernel_batch_add(&batch, "j=41 | table f32 40, out f32 j | @j extract.0");
  kernel_batch_add(&batch, "j=40 | table f32 40, out f32 j | @j #-1:index addi extract.0");
  kernel_batch_add(&batch, "j=21 | table f32 40, out f32 j | @j @j addi extract.0");
  batch.failure = KERNEL_BAD_DIVISION;
  kernel_batch_add(&batch, "j=40 | i32 j, out i32 j | 0 0 divsi");
  batch.failure = 8;
  kernel_batch_add(&batch, "j=40 | f32 j, out f32 j | @j #39:index cmpi.2 assert.7 0");
  batch.failure = 0;
  kernel_batch_add(&batch, "j=39 | f32 j, out f32 j | @j #39:index cmpi.2 assert.7 0");
  kernel_batch_check(&batch, ISA_AVX512, false);
}

/* One kernel holds four bodies, each on vectors of three operands or, every so often, on scalars. */
static void add_bodies(KernelBatch *batch, const char *in, const char *out, const char *const *bodies,
                       size_t count, Random *random) {
  for (size_t first = 0; first < count; first += 4) {
    Text text = {0};
    text_printf(&text, "i=12 j=19 | %s i j, %s i j, %s i j", in, in, in);
    for (size_t i = first; i < first + 4 && i < count; i++)
      text_printf(&text, ", acc %s i j%s", out, i == first && !random_below(random, 4) ? " j" : "");
    text_printf(&text, " |");
    for (size_t i = first; i < first + 4 && i < count; i++) text_printf(&text, " %s", bodies[i]);
    kernel_batch_add(batch, "%s", text_string(&text));
    vec_free(&text);
  }
}
#define ADD_BODIES(batch, in, out, random, ...)                                                              \
  add_bodies(batch, in, out, (const char *const[]){__VA_ARGS__},                                             \
             COUNT_OF(((const char *const[]){__VA_ARGS__})), random)

static Isa any_isa(Random *random) {
  static const Isa ISAS[] = {ISA_AVX512, ISA_AVX512, ISA_AVX2, ISA_PORTABLE};
  return ANY_OF(random, ISAS);
}

START_TEST(float_operations) {
  Random random = seeded(1);
  for (const char *const *type = FLOATS; type < FLOATS + COUNT_OF(FLOATS); type++) {
    KernelBatch batch = {.fill = FILL_CORNERS};
    ADD_BODIES(&batch, *type, *type, &random, "0 1 addf", "0 1 subf", "0 1 mulf", "0 1 divf", "0 1 maximumf",
               "0 1 minimumf", "0 1 maxnumf", "0 1 minnumf", "0 ceil", "0 floor", "0 round", "0 roundeven",
               "0 trunc", "0 negf", "0 absf sqrt", "0 rsqrt", "0 1 remf", "0 1 2 fma", "0 #-3:i32 fpowi",
               "0 1 cmpf.9 1 absf 2 negf select", "0 exp", "0 exp2 expm1", "0 log 1 log2 addf",
               "0 log1p sin cos", "0 tan atan", "0 tanh erf", "0 1 powf", "0 1 atan2");
    ADD_BODIES(&batch, *type, "i1", &random, "0 1 cmpf.0 0 2 cmpf.1 xori 1 2 cmpf.3 xori 2 0 cmpf.15 xori",
               "0 1 cmpf.4 0 2 cmpf.5 xori 1 2 cmpf.6 xori 2 0 cmpf.7 xori",
               "0 1 cmpf.8 0 2 cmpf.10 xori 1 2 cmpf.11 xori",
               "0 1 cmpf.12 0 2 cmpf.13 xori 1 2 cmpf.14 xori 2 0 cmpf.2 xori");
    kernel_batch_check(&batch, any_isa(&random), true);
  }
}

START_TEST(integer_operations) {
  Random random = seeded(2);
  for (const char *const *type = INTEGERS + 1; type < INTEGERS + 5; type++) {
    KernelBatch batch = {.fill = FILL_CORNERS};
    ADD_BODIES(&batch, *type, *type, &random, "0 1 addi 2 muli", "0 1 subi absi", "0 1 maxsi 2 minui",
               "0 1 minsi 2 maxui", "0 1 andi 2 ori 0 xori", "0 1 shli", "0 1 shrsi", "0 1 shrui");
    ADD_BODIES(&batch, *type, "i1", &random, "0 1 cmpi.0 0 2 cmpi.1 xori 1 2 cmpi.2 xori",
               "0 1 cmpi.3 0 2 cmpi.4 xori 1 2 cmpi.5 xori", "0 1 cmpi.6 0 2 cmpi.7 addi",
               "0 1 cmpi.8 0 2 cmpi.9 subi");
    kernel_batch_add(
        &batch,
        "i=70 | %1$s i, out %1$s i, out %1$s i, out %1$s i | 0 #-7:%1$s divsi 0 #5:%1$s remsi addi "
        "0 #-7:%1$s divui 0 #5:%1$s remui addi 0 #-7:%1$s floordivsi 0 #5:%1$s ceildivsi addi",
        *type);
    kernel_batch_check(&batch, any_isa(&random), true);
  }
}

START_TEST(conversions) {
  CHECK_PATTERNS(
      FILL_CORNERS, 0,
      "i=<200,300> | f64 i, out f32 i, out f16 i, out bf16 i | 0 truncf:f32 0 truncf:f16 0 truncf:bf16",
      "i=<200,300> | f32 i, out f64 i, out f16 i, out bf16 i | 0 extf:f64 0 truncf:f16 0 truncf:bf16",
      "i=<200,300> | i16 i, out f32 i, out f64 i | 0 bitcast:f16 extf:f32 0 bitcast:bf16 extf:f64",
      "i=<200,300> | i32 i, out f16 i, out bf16 i | 0 bitcast:f32 truncf:f16 0 bitcast:f32 truncf:bf16",
      "i=<20,70> | I i, out F i, out %2 i | 0 sitofp:%2 0 uitofp:%2",
      "i=<20,70> | F i, out i8 i, out i64 i, out i32 i | 0 fptosi:i8 0 fptosi:i64 0 fptoui:i32",
      "i=<20,70> | i8 i, out i64 i, out i16 i, out i1 i | 0 extui:i64 0 extsi:i16 0 trunci:i1",
      "i=<20,70> | i1 i, out i32 i, out i8 i, out index i | 0 extui:i32 0 extsi:i8 0 index_castui:index",
      "i=<20,70> | f32 i, f16 i, out f32 i, out i16 i | 0 #-2:f32 copysign 1 #1:f16 maxnumf bitcast:i16");
}

/* Dividing by the same value from libm in f64 makes the tolerance a relative one at every point. */
START_TEST(inline_functions_are_accurate) {
  static const char *const FUNCTIONS[] = {"exp", "exp2", "tanh", "erf"};
  static const Isa ISAS[] = {ISA_AVX512, ISA_AVX2, ISA_PORTABLE};
  for (const Isa *isa = ISAS; isa < ISAS + COUNT_OF(ISAS); isa++) {
    KernelBatch batch = {.fill = FILL_WIDE, .tolerance = 4e-7};
    for (const char *const *name = FUNCTIONS; name < FUNCTIONS + COUNT_OF(FUNCTIONS); name++)
      kernel_batch_add(&batch,
                       "i=9000 | f32 i, out f32 i | 0 0 mulf 0 mulf dup %s swap extf:f64 %s truncf:f32 divf",
                       *name, *name);
    kernel_batch_add(&batch,
                     "i=9000 | f32 i, out f32 i | 0 0 mulf dup log swap extf:f64 log truncf:f32 divf");
    batch.fill = FILL_CORNERS;
    kernel_batch_add(&batch, "i=300 | f32 i, out f32 i | 0 log");
    kernel_batch_add(&batch,
                     "i=300 | f32 i, out f32 i, out f32 i, out f32 i, out f32 i | 0 exp 0 exp2 0 tanh 0 erf");
    kernel_batch_add(
        &batch,
        "i=300 | f32 i, f32 i, out f32 i, out f32 i, out f32 i | 0 #2:f32 powf 0 #3:f32 powf 0 1 powf");
    kernel_batch_check(&batch, *isa, false);
  }
}

Suite *unit_suite(void) {
  return UNIT_SUITE("kernel", contractions, integer_contractions, convolutions_and_pooling, reductions, moves,
                    elementwise_layouts, random_generics, failures_are_reported, float_operations,
                    integer_operations, conversions, inline_functions_are_accurate);
}
