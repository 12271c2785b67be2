/* What generated kernels rely on. The generator defines LANES and TARGET_* before this text.
 *
 * In registers there are only f32, f64, i32 and i64, alone or in vectors of LANES. Narrower floats are held
 * as f32, and narrower integers sign-extended, so true is -1. Every function has a portable form, which is
 * also what a compiler gets that was not told of the target's instructions. */
#include <stdint.h>

#pragma GCC diagnostic ignored "-Wpsabi"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#ifdef __clang__
#pragma clang fp contract(off)
#endif

#if defined(TARGET_AVX512) && defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#define USE_AVX512
#elif defined(TARGET_AVX2) && defined(__AVX2__) && defined(__FMA__) && defined(__F16C__)
#define USE_AVX2
#elif defined(TARGET_NEON) && defined(__aarch64__)
#define USE_NEON
#endif
#if defined(USE_AVX512) || defined(USE_AVX2)
#define USE_X86
#endif

#define JOIN_TOKENS(a, b) a##_##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#define LOCAL(name) JOIN(KERNEL, name)
#define INLINE static inline __attribute__((always_inline, unused))
#define OUTLINE static __attribute__((noinline, unused))
#define UNROLL _Pragma("GCC unroll 16")
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define CONVERT __builtin_convertvector
#define PREFETCH(address) __builtin_prefetch((const void *)(address), 0, 2)
#define CAST(x, type) ((type)(x))
#define AS(type, x) ({ __auto_type from_ = (x); ((union { __typeof__(from_) from; type to; }){from_}).to; })
/* Leaves the kernel with a failure unless the condition holds. */
#define CHECKED(condition, failure, value) ({ if (!(condition)) return failure; value; })
#define EACH_LANE(type, count, value) \
  ({ union { type at[LANES]; v##type all; } r = {{0}}; for (int l = 0; l < (count); l++) r.at[l] = value; r.all; })

typedef float f32;
typedef double f64;
typedef uint16_t f16, bf16;
typedef int8_t i1, i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef uint32_t u32;
typedef uint64_t u64;
#define VECTOR(type) typedef type v##type __attribute__((vector_size(LANES * sizeof(type))))
VECTOR(f32); VECTOR(i8); VECTOR(i16); VECTOR(i32); VECTOR(u32);
/* A vector of 64-bit elements is two registers, and is computed half by half. */
#define HALF(type) typedef type h##type __attribute__((vector_size(LANES / 2 * sizeof(type))))
HALF(f32); HALF(f64); HALF(i32); HALF(i64); HALF(u32); HALF(u64);
#define PAIR(type) typedef union { struct { h##type low, high; }; type at[LANES]; } v##type
PAIR(f64); PAIR(i64);

#if LANES == 16
#define FOR_HALF(f, l, x) f(l, x), f(l + 1, x), f(l + 2, x), f(l + 3, x), f(l + 4, x), f(l + 5, x), f(l + 6, x), f(l + 7, x)
#elif LANES == 8
#define FOR_HALF(f, l, x) f(l, x), f(l + 1, x), f(l + 2, x), f(l + 3, x)
#else
#define FOR_HALF(f, l, x) f(l, x), f(l + 1, x)
#endif
#define FOR_LANES(f, x) FOR_HALF(f, 0, x), FOR_HALF(f, LANES / 2, x)
#define LANE_SAME(l, x) x
#define LANE_TIMES(l, x) (l) * (x)
#define LANE_PARTNER(l, bit) ((l) ^ (bit))
#define LANE_LOW(l, bit) ((l) & (bit) ? LANES + (l) - (bit) : (l)) % (2 * LANES)
#define LANE_HIGH(l, bit) ((l) & (bit) ? LANES + (l) : (l) + (bit)) % (2 * LANES)
#define SPLAT(type, x) ((type){FOR_LANES(LANE_SAME, x)})
#define RAMP(type, step) ((type){FOR_LANES(LANE_TIMES, step)})
#define PERMUTE __builtin_shufflevector
#define SHUFFLE(a, b, lane, x) PERMUTE(a, b, FOR_LANES(lane, x))

#define LOW(x) PERMUTE(x, x, FOR_HALF(LANE_TIMES, 0, 1))
#define HIGH(x) PERMUTE(x, x, FOR_HALF(LANE_TIMES, LANES / 2, 1))

#define join_vf32(low, high) SHUFFLE(low, high, LANE_TIMES, 1)
#define join_vi32 join_vf32
#define join_vf64(low, high) ((vf64){{low, high}})
#define join_vi64(low, high) ((vi64){{low, high}})
#define splat_vf32(x) SPLAT(vf32, x)
#define splat_vi32(x) SPLAT(vi32, x)
#define splat_vf64(x) ((vf64){{{FOR_HALF(LANE_SAME, 0, x)}, {FOR_HALF(LANE_SAME, 0, x)}}})
#define splat_vi64(x) ((vi64){{{FOR_HALF(LANE_SAME, 0, x)}, {FOR_HALF(LANE_SAME, 0, x)}}})
INLINE vi64 ramp(i64 first, i64 step) {
  hi64 low = (hi64){FOR_HALF(LANE_TIMES, 0, step)} + first;
  return join_vi64(low, low + LANES / 2 * step);
}
/* Swaps the lanes whose numbers differ in that bit. */
#define swap_vf32(x, bit) SHUFFLE(x, x, LANE_PARTNER, bit)
#define swap_vi32 swap_vf32
#define swap_vf64(x, bit) EACH_LANE(f64, LANES, x.at[l ^ bit])
#define swap_vi64(x, bit) EACH_LANE(i64, LANES, x.at[l ^ bit])

/* Threads */

typedef struct { i64 from, to; } Range;

/* Gives this part its share of a loop, cut at multiples of `unit`. Unless `is_last`, parts that would not
 * share the loop evenly are left for the next one. */
OUTLINE Range share(int *part, int *parts, i64 extent, i64 unit, int is_last) {
  i64 units = (extent + unit - 1) / unit;
  int ways = *parts;
  if (ways == 1) return (Range){0, extent};
  while (!is_last && ways > 1 && units < 16 * ways && (units % ways || *parts % ways)) ways--;
  int way = *part % ways;
  *part /= ways;
  *parts /= ways;
  return (Range){units * way / ways * unit, MIN(units * (way + 1) / ways * unit, extent)};
}

/* Conditions */

#define mask_f32(x) (-(i32)(x))
#define mask_f64 mask_f32
#define mask_i32 mask_f32
#define mask_i64 mask_f32
#define mask_vf32(x) ((vi32)(x))
#define mask_vi32 mask_vf32
#define mask_hf32(x) ((hi32)(x))
#define mask_hi32 mask_hf32
#define mask_hf64(x) CONVERT(x, hi32)
#define mask_hi64 mask_hf64
#define select_f32(m, a, b) ((m) ? (a) : (b))
#define select_f64 select_f32
#define select_i32 select_f32
#define select_i64 select_f32
INLINE vi32 select_vi32(vi32 m, vi32 a, vi32 b) { return (m & a) | (~m & b); }
INLINE vf32 select_vf32(vi32 m, vf32 a, vf32 b) { return (vf32)select_vi32(m, (vi32)a, (vi32)b); }
INLINE hi64 select_hi64(hi32 m, hi64 a, hi64 b) { return (CONVERT(m, hi64) & a) | (~CONVERT(m, hi64) & b); }
INLINE hf64 select_hf64(hi32 m, hf64 a, hf64 b) { return (hf64)select_hi64(m, (hi64)a, (hi64)b); }

/* Single instructions */

#define ASM1(type, name, a) ({ type r; __asm__(name " %1,%0" : "=v"(r) : "v"(a)); r; })
#define ASM2(type, name, a, b) ({ type r; __asm__(name " %2,%1,%0" : "=v"(r) : "v"(a), "v"(b)); r; })

/* GCC 12 would convert a quarter of the lanes at a time. */
#ifdef USE_X86
#define extend_hf32(x) ASM1(hf64, "vcvtps2pd", x)
#else
#define extend_hf32(x) CONVERT(x, hf64)
#endif
#define extend_f32(x) ((f64)(x))

INLINE vf32 muladd(vf32 a, vf32 b, vf32 c) {
#if defined(USE_AVX512)
  return __builtin_ia32_vfmaddps512_mask(a, b, c, -1, 4);
#elif defined(USE_AVX2) && !defined(__clang__)
  return __builtin_ia32_vfmaddps256(a, b, c);
#elif defined(USE_NEON) && !defined(__clang__)
  __asm__("fmla %0.4s,%1.4s,%2.4s" : "+w"(c) : "w"(a), "w"(b));
  return c;
#else
#if defined(USE_AVX2) || defined(USE_NEON)
#pragma clang fp contract(on)
#endif
  return a * b + c;
#endif
}

/* Each lane of a and b holds two bf16. */
INLINE vf32 dot_bf16(vf32 a, vf32 b, vf32 c) {
#if defined(USE_AVX512) && defined(__AVX512BF16__)
  __asm__("vdpbf16ps %2,%1,%0" : "+v"(c) : "v"(a), "v"(b));
  return c;
#else
  c = muladd((vf32)((vu32)a & 0xFFFF0000), (vf32)((vu32)b & 0xFFFF0000), c);
  return muladd((vf32)((vu32)a << 16), (vf32)((vu32)b << 16), c);
#endif
}

/* Each lane of a holds four unsigned bytes, and each of b four signed ones. */
INLINE vi32 dot_i8(vi32 a, vi32 b, vi32 c) {
#if defined(USE_AVX512) && defined(__AVX512VNNI__)
  __asm__("vpdpbusd %2,%1,%0" : "+v"(c) : "v"(a), "v"(b));
#else
  for (int shift = 0; shift < 32; shift += 8)
    c = (vi32)((vu32)c + (vu32)((a >> shift & 255) * ((vi32)((vu32)b << (24 - shift)) >> 24)));
#endif
  return c;
}

/* Both give b if the two are equal or unordered. */
#ifdef USE_X86
INLINE vf32 above(vf32 a, vf32 b) { return ASM2(vf32, "vmaxps", a, b); }
INLINE vf32 below(vf32 a, vf32 b) { return ASM2(vf32, "vminps", a, b); }
INLINE vf32 sqrt_vf32(vf32 x) { return ASM1(vf32, "vsqrtps", x); }
#else
INLINE vf32 above(vf32 a, vf32 b) { return select_vf32(a > b, a, b); }
INLINE vf32 below(vf32 a, vf32 b) { return select_vf32(a < b, a, b); }
INLINE vf32 sqrt_vf32(vf32 x) { return EACH_LANE(f32, LANES, __builtin_sqrtf(x[l])); }
#endif

/* Extrema, for which -0 is less than +0 */

#define EXTREMA(f)                                                                                          \
  INLINE f maxnum_##f(f a, f b) { return b != b || a > b || (a == b && __builtin_signbit(b)) ? a : b; }     \
  INLINE f minnum_##f(f a, f b) { return b != b || a < b || (a == b && __builtin_signbit(a)) ? a : b; }     \
  INLINE f maximum_##f(f a, f b) { return a != a || b != b ? a + b : maxnum_##f(a, b); }                    \
  INLINE f minimum_##f(f a, f b) { return a != a || b != b ? a + b : minnum_##f(a, b); }
EXTREMA(f32)
EXTREMA(f64)

#ifdef USE_AVX512
/* vrangeps passes a signalling NaN on, so the NaNs are dealt with by a mask. */
#define RANGE(a, b, kind, fallback, skipped)                                                                \
  __builtin_ia32_rangeps512_mask(a, b, kind, fallback, __builtin_ia32_cmpps512_mask(a, skipped, 7, -1, 4), 4)
INLINE vf32 maximum_vf32(vf32 a, vf32 b) { return RANGE(a, b, 5, SPLAT(vf32, __builtin_nanf("")), b); }
INLINE vf32 minimum_vf32(vf32 a, vf32 b) { return RANGE(a, b, 4, SPLAT(vf32, __builtin_nanf("")), b); }
INLINE vf32 maxnum_vf32(vf32 a, vf32 b) { return RANGE(a, select_vf32(b == b, b, a), 5, b, a); }
INLINE vf32 minnum_vf32(vf32 a, vf32 b) { return RANGE(a, select_vf32(b == b, b, a), 4, b, a); }
#else
INLINE vf32 ordered_max(vf32 a, vf32 b) { return (vf32)((vi32)above(a, b) & (vi32)above(b, a)); }
INLINE vf32 ordered_min(vf32 a, vf32 b) { return (vf32)((vi32)below(a, b) | (vi32)below(b, a)); }
INLINE vf32 or_nan(vf32 x, vf32 a, vf32 b) { return (vf32)((vi32)x | (((a != a) | (b != b)) & 0x7FC00000)); }
INLINE vf32 or_number(vf32 x, vf32 a, vf32 b) { return select_vf32(a != a, b, select_vf32(b != b, a, x)); }
INLINE vf32 maximum_vf32(vf32 a, vf32 b) { return or_nan(ordered_max(a, b), a, b); }
INLINE vf32 minimum_vf32(vf32 a, vf32 b) { return or_nan(ordered_min(a, b), a, b); }
INLINE vf32 maxnum_vf32(vf32 a, vf32 b) { return or_number(ordered_max(a, b), a, b); }
INLINE vf32 minnum_vf32(vf32 a, vf32 b) { return or_number(ordered_min(a, b), a, b); }
#endif

/* Rounding */

INLINE vf32 abs_vf32(vf32 x) { return (vf32)((vi32)x & INT32_MAX); }
INLINE vf32 copysign_vf32(vf32 x, vf32 sign) { return (vf32)((vi32)abs_vf32(x) | ((vi32)sign & INT32_MIN)); }
INLINE vf32 one_where(vi32 m) { return (vf32)(m & (vi32)SPLAT(vf32, 1)); }

/* From 2^23 up every f32 is whole, so adding that rounds. */
INLINE vf32 roundeven_vf32(vf32 x) {
  vf32 size = abs_vf32(x);
  return select_vf32(size < 0x1p23F, copysign_vf32(size + 0x1p23F - 0x1p23F, x), x);
}
INLINE vf32 floor_vf32(vf32 x) { return roundeven_vf32(x) - one_where(roundeven_vf32(x) > x); }
INLINE vf32 ceil_vf32(vf32 x) { return -floor_vf32(-x); }
INLINE vf32 trunc_vf32(vf32 x) { return copysign_vf32(floor_vf32(abs_vf32(x)), x); }
INLINE vf32 round_vf32(vf32 x) { return trunc_vf32(x + copysign_vf32(SPLAT(vf32, 0x1.fffffep-2F), x)); }

/* Rounds to odd, so that a second rounding to a narrow float gives what a single one would. */
INLINE f32 odd_f32(f64 x) {
  f32 near = (f32)x;
  if (near == x || x != x) return near;
  u32 toward_zero = AS(u32, near) - (__builtin_fabsf(near) > __builtin_fabs(x));
  return AS(f32, toward_zero | 1);
}

/* Narrow floats: decode and encode go from and to their bits, and round gives the nearest one as an f32. */

/* For results of arithmetic on bf16, whose NaNs have no low bits that could carry. */
INLINE vf32 round_arithmetic_bf16(vf32 x) { return (vf32)(((vu32)x + 0x7FFF + ((vu32)x >> 16 & 1)) & 0xFFFF0000); }
INLINE vf32 round_bf16(vf32 x) { return round_arithmetic_bf16(select_vf32(x == x, x, SPLAT(vf32, __builtin_nanf("")))); }
INLINE vf32 decode_bf16(vi32 bits) { return (vf32)((vu32)bits << 16); }
INLINE vi32 encode_bf16(vf32 x) { return (vi32)x >> 16; }

#ifdef USE_X86
/* Bytes fill less than a register under AVX2, so they pass through a whole one. */
typedef i8 Bytes __attribute__((vector_size(16)));
INLINE vi32 widen_i8(vi8 x) { return ASM1(vi32, "vpmovsxbd", ((union { vi8 low; Bytes all; }){x}).all); }
INLINE vi32 widen_i16(vi16 x) { return ASM1(vi32, "vpmovsxwd", x); }
#else
INLINE vi32 widen_i8(vi8 x) { return CONVERT(x, vi32); }
INLINE vi32 widen_i16(vi16 x) { return CONVERT(x, vi32); }
#endif
#ifdef USE_AVX512
INLINE vi8 narrow_i8(vi32 x) { return ASM1(vi8, "vpmovdb", x); }
INLINE vi16 narrow_i16(vi32 x) { return ASM1(vi16, "vpmovdw", x); }
#else
INLINE vi16 narrow_i16(vi32 x) { return CONVERT(x, vi16); }
INLINE vi8 narrow_i8(vi32 x) { return CONVERT(narrow_i16(x), vi8); }
#endif

#ifdef USE_X86
INLINE vf32 widen_f16(vi16 bits) { return ASM1(vf32, "vcvtph2ps", bits); }
INLINE vi16 narrow_f16(vf32 x) { return ASM1(vi16, "vcvtps2ph $0,", x); }
#else
INLINE vf32 widen_f16(vi16 half) {
  vu32 bits = (vu32)widen_i16(half);
  vf32 scaled = (vf32)((bits & 0x7FFF) << 13) * 0x1p112F;
  return copysign_vf32((vf32)((vi32)scaled | ((scaled >= 0x1p16F) & 0x7F800000)), (vf32)bits);
}

INLINE vi16 narrow_f16(vf32 x) {
  vf32 size = below(abs_vf32(x), SPLAT(vf32, 0x1p16F));
  vi32 bits = (vi32)size, normal = (bits - (112 << 23) + 0xFFF + (bits >> 13 & 1)) >> 13;
  vi32 subnormal = (vi32)(size + 0.5F) & 0x7FF, nan = (x != x) & 0x200;
  return narrow_i16(select_vi32(size < 0x1p-14F, subnormal, normal) | nan | ((vi32)x >> 16 & 0x8000));
}
#endif
INLINE vf32 round_f16(vf32 x) { return widen_f16(narrow_f16(x)); }
#define round_arithmetic_f16 round_f16
INLINE f32 round_one_f16(f32 x) { return round_f16(SPLAT(vf32, x))[0]; }
INLINE f32 round_one_bf16(f32 x) { return round_bf16(SPLAT(vf32, x))[0]; }
INLINE vf32 decode_f16(vi32 bits) { return widen_f16(narrow_i16(bits)); }
INLINE vi32 encode_f16(vf32 x) { return widen_i16(narrow_f16(x)); }

/* Memory. A load of fewer than LANES elements touches no others, and gives zeros in their lanes. */

#define COPY_LANES(name, element)                                                                           \
  INLINE v##element read_##name(const void *from, int count) {                                              \
    v##element x = {0};                                                                                     \
    __builtin_memcpy(&x, from, sizeof(element) * (unsigned)count);                                          \
    return x;                                                                                               \
  }                                                                                                         \
  INLINE void write_##name(void *to, v##element x, int count) { __builtin_memcpy(to, &x, sizeof(element) * (unsigned)count); }
#define WHOLE_OR(element, load_part, store_part)                                                            \
  typedef v##element Loose_##element __attribute__((aligned(1), may_alias));                                \
  INLINE v##element read_##element(const void *at, int count) {                                             \
    return __builtin_constant_p(count) && count == LANES ? (v##element)*(const Loose_##element *)at : (v##element)load_part; \
  }                                                                                                         \
  INLINE void write_##element(void *at, v##element x, int count) {                                          \
    if (__builtin_constant_p(count) && count == LANES) *(Loose_##element *)at = x;                          \
    else if (__builtin_constant_p(count) && count == LANES / 2) __builtin_memcpy(at, &x, sizeof x / 2);     \
    else store_part;                                                                                        \
  }
#define UNMASKED(element) \
  COPY_LANES(part_##element, element) WHOLE_OR(element, read_part_##element(at, count), write_part_##element(at, x, count))

#if defined(USE_AVX512)
#define MASKED(element, c_type, load, store)                                                                \
  typedef c_type Native_##element __attribute__((vector_size(sizeof(v##element))));                         \
  WHOLE_OR(element, __builtin_ia32_##load##_mask(at, (Native_##element){0}, (1U << count) - 1),             \
           __builtin_ia32_##store##_mask(at, (Native_##element)x, (1U << count) - 1))
MASKED(i8, char, loaddquqi128, storedquqi128)
MASKED(i16, short, loaddquhi256, storedquhi256)
MASKED(i32, int, loaddqusi512, storedqusi512)
#elif defined(USE_AVX2)
UNMASKED(i8)
UNMASKED(i16)
WHOLE_OR(i32, __builtin_ia32_maskloadd256(at, RAMP(vi32, 1) < count), __builtin_ia32_maskstored256(at, RAMP(vi32, 1) < count, x))
#else
UNMASKED(i8)
UNMASKED(i16)
UNMASKED(i32)
#endif


/* get and put move one element, load and store consecutive ones, gather and scatter those a stride apart. */
#define ACCESS(element, held, raw, one_in, one_out, all_in, all_out)                                        \
  INLINE held get_##element(const element *at) { element x; __builtin_memcpy(&x, at, sizeof x); return one_in; } \
  INLINE void put_##element(element *at, held x) { *at = (element)(one_out); }                              \
  INLINE v##held load_##element(const element *at, int count) { v##raw x = read_##raw(at, count); return all_in; } \
  INLINE void store_##element(element *at, v##held x, int count) { write_##raw(at, all_out, count); }       \
  INLINE v##held gather_##element(const element *at, i64 stride, int count) {                               \
    v##raw x = {0};                                                                                         \
    for (int l = 0; l < count; l++) x[l] = AS(raw, at[l * stride]);                                         \
    return all_in;                                                                                          \
  }                                                                                                         \
  INLINE void scatter_##element(element *at, i64 stride, v##held x, int count) {                            \
    v##raw bits = all_out;                                                                                  \
    for (int l = 0; l < count; l++) at[l * stride] = AS(element, (raw)bits[l]);                             \
  }
ACCESS(f32, f32, i32, x, x, (vf32)x, (vi32)x)
ACCESS(f16, f32, i16, widen_f16(SPLAT(vi16, (i16)x))[0], narrow_f16(SPLAT(vf32, x))[0], widen_f16(x), narrow_f16(x))
ACCESS(bf16, f32, i16, AS(f32, (u32)x << 16), AS(u32, x) >> 16, decode_bf16(widen_i16(x)), narrow_i16(encode_bf16(x)))
ACCESS(i1, i32, i8, -(x & 1), x & 1, -(widen_i8(x) & 1), narrow_i8(x & 1))
ACCESS(i8, i32, i8, x, x, widen_i8(x), narrow_i8(x))
ACCESS(i16, i32, i16, x, x, widen_i16(x), narrow_i16(x))
ACCESS(i32, i32, i32, x, x, x, x)

#define WIDE_ACCESS(element)                                                                                \
  INLINE element get_##element(const element *at) { return *at; }                                           \
  INLINE void put_##element(element *at, element x) { *at = x; }                                            \
  INLINE v##element load_##element(const element *at, int count) {                                          \
    vi32 high = 2 * count > LANES ? read_i32(at + LANES / 2, 2 * count - LANES) : (vi32){0};                \
    return join_v##element((h##element)read_i32(at, MIN(2 * count, LANES)), (h##element)high);              \
  }                                                                                                         \
  INLINE void store_##element(element *at, v##element x, int count) {                                       \
    write_i32(at, (vi32)x.low, MIN(2 * count, LANES));                                                      \
    if (2 * count > LANES) write_i32(at + LANES / 2, (vi32)x.high, 2 * count - LANES);                      \
  }                                                                                                         \
  INLINE v##element gather_##element(const element *at, i64 stride, int count) {                            \
    return EACH_LANE(element, count, at[l * stride]);                                                       \
  }                                                                                                         \
  INLINE void scatter_##element(element *at, i64 stride, v##element x, int count) {                         \
    for (int l = 0; l < count; l++) at[l * stride] = x.at[l];                                               \
  }
WIDE_ACCESS(f64)
WIDE_ACCESS(i64)

/* Each round swaps one bit of the row's number with the same bit of the lane's. */
#define SWAP_BIT(rows, bit)                                                                                 \
  UNROLL for (int r = 0; r < LANES; r++) if (bit < LANES && !(r & bit)) {                                   \
    vi32 a = rows[r], b = rows[(r + bit) % LANES];                                                          \
    rows[r] = SHUFFLE(a, b, LANE_LOW, bit);                                                                 \
    rows[(r + bit) % LANES] = SHUFFLE(a, b, LANE_HIGH, bit);                                                \
  }
INLINE void transpose_rows(vi32 *rows) { SWAP_BIT(rows, 1) SWAP_BIT(rows, 2) SWAP_BIT(rows, 4) SWAP_BIT(rows, 8) }

/* Writes `count` runs of `length` 32-bit elements, each with one lane of `length` vectors. */
OUTLINE void store_transposed(void *to, i64 stride, const vi32 *from, int from_stride, int count, int length) {
  for (;; length -= LANES, from += LANES * from_stride, to = (i32 *)to + LANES) {
    vi32 rows[LANES];
    UNROLL for (int r = 0; r < LANES; r++) rows[r] = from[MIN(r, length - 1) * from_stride];
    transpose_rows(rows);
    UNROLL for (int r = 0; r < LANES; r++) if (r < count) write_i32((i32 *)to + r * stride, rows[r], MIN(length, LANES));
    if (length <= LANES) return;
  }
}

#define STRIDED_ACCESS(element, held)                                                                       \
  /* Every other element. */                                                                                \
  INLINE v##held load_even_##element(const element *at, int count) {                                        \
    int span = 2 * count - 1;                                                                               \
    v##held low = load_##element(at, MIN(span, LANES));                                                     \
    v##held high = span > LANES ? load_##element(at + LANES, span - LANES) : (v##held){0};                  \
    return SHUFFLE(low, high, LANE_TIMES, 2);                                                               \
  }                                                                                                         \
  /* Reads `count` runs of `length` elements, and writes `length` vectors with a lane from each run. */     \
  OUTLINE void transpose_##element(held *to, i64 to_stride, const element *from, i64 stride, int count, int length) { \
    vi32 rows[LANES];                                                                                       \
    if (count == LANES && length == LANES) {                                                                \
      UNROLL for (int r = 0; r < LANES; r++) rows[r] = (vi32)load_##element(from + r * stride, LANES);      \
    } else {                                                                                                \
      UNROLL for (int r = 0; r < LANES; r++) rows[r] = (vi32)load_##element(from + MIN(r, count - 1) * stride, length); \
    }                                                                                                       \
    transpose_rows(rows);                                                                                   \
    UNROLL for (int r = 0; r < LANES; r++) if (r < length) write_i32(to + r * to_stride, rows[r], LANES);   \
  }
STRIDED_ACCESS(f32, f32)
STRIDED_ACCESS(f16, f32)
STRIDED_ACCESS(bf16, f32)
STRIDED_ACCESS(i1, i32)
STRIDED_ACCESS(i8, i32)
STRIDED_ACCESS(i16, i32)
STRIDED_ACCESS(i32, i32)

/* Elementary functions, within 4 units in the last place. The polynomials are minimax fits. */

#define HORNER(sum, x, coefficient) muladd(sum, x, SPLAT(vf32, coefficient))

/* x * 2^n, for a whole n between -252 and 254. */
INLINE vf32 scale(vf32 x, vf32 n) {
#ifdef USE_AVX512
  return ASM2(vf32, "vscalefps", x, n);
#else
  vi32 whole = (vi32)(n + 0x1.8p23F), half = whole >> 1;
  return x * (vf32)((vu32)(half + 127) << 23) * (vf32)((vu32)(whole - half + 127) << 23);
#endif
}

/* exp(r) - 1, for |r| <= ln(2) / 2. */
INLINE vf32 expm1_near_zero(vf32 r) {
  vf32 sum = HORNER(HORNER(SPLAT(vf32, 0.00138825216F), r, 0.00836651901F), r, 0.0416671998F);
  return muladd(HORNER(HORNER(sum, r, 0.166665436F), r, 0.499999982F), r * r, r);
}

/* exp(x) = 2^n * (1 + the result). */
INLINE vf32 split_exp(vf32 x, vf32 *n) {
  *n = HORNER(x, SPLAT(vf32, 1.44269504F), 0x1.8p23F) - 0x1.8p23F;
  return expm1_near_zero(muladd(*n, SPLAT(vf32, 2.12194440e-4F), muladd(*n, SPLAT(vf32, -0.693359375F), x)));
}

INLINE vf32 clamp(vf32 x, f32 low, f32 high) { return below(SPLAT(vf32, high), above(SPLAT(vf32, low), x)); }

INLINE vf32 exp_vf32(vf32 x) {
  vf32 n, rest = split_exp(clamp(x, -110, 89), &n);
  return scale(rest + 1, n);
}

INLINE vf32 exp2_vf32(vf32 x) {
  x = clamp(x, -160, 129);
  vf32 n = x + 0x1.8p23F - 0x1.8p23F;
  return scale(expm1_near_zero((x - n) * 0.693147181F) + 1, n);
}

/* For |x| below 80. */
INLINE vf32 expm1_bounded(vf32 x) {
  vf32 n, rest = split_exp(x, &n), power = (vf32)(((vu32)(n + 0x1.8p23F) + 127) << 23);
  return muladd(power, rest, power - 1);
}

INLINE vf32 tanh_vf32(vf32 x) {
  vf32 rise = expm1_bounded(below(SPLAT(vf32, 10), abs_vf32(x)) * 2);
  return copysign_vf32(rise / (rise + 2), x);
}

#ifdef USE_AVX512
/* One polynomial for each quarter of a binade of 1 + |x|, so four bits of that pick a lane of each row. Row n holds
 * the coefficients of the n-th power of the distance into the quarter. */
INLINE vf32 erf_vf32(vf32 x) {
  static const vf32 rows[7] = {
    {0.8427008, 0.96610516, 0.9953223, 0.999593, 0.99997795, 1, 1, 1,
     1, 1, 1, 1, 0, 0.2763264, 0.5204999, 0.71115565},
    {0.4151089, 0.11892868, 0.020663947, 0.0021822634, 0.00013620936, 0, 0, 0,
     0, 0, 0, 0, 1.1283792, 1.0600148, 0.87878036, 0.6429254},
    {-0.41512766, -0.1783732, -0.041265685, -0.005536722, -0.00037587268, 0, 0, 0,
     0, 0, 0, 0, -1.1967466e-05, -0.26504046, -0.43928337, -0.48192695},
    {0.13839337, 0.13871792, 0.0476702, 0.009108959, 0.00056904065, 0, 0, 0,
     0, 0, 0, 0, -0.37572837, -0.30849, -0.14837302, 0.02206657},
    {0.07010442, -0.045355726, -0.03251436, -0.011450065, -0.00047336108, 0, 0, 0,
     0, 0, 0, 0, -0.0047201877, 0.121339954, 0.1983136, 0.18783511},
    {-0.07497603, -0.010573882, 0.010488399, 0.010817253, 0.00019215835, 0, 0, 0,
     0, 0, 0, 0, 0.13672014, 0.1019987, -0.048991498, -0.18871906},
    {0.018824104, 0.010976439, 5.3779066e-05, -0.0053196093, -2.6100544e-05, 0, 0, 0,
     0, 0, 0, 0, -0.049168475, -0.07632034, 0.030257557, 0.16394687},
  };
  vf32 a = below(SPLAT(vf32, 4), abs_vf32(x));
  vi32 start = (vi32)(a + 1) & -(1 << 21), lane = start >> 21;
  vf32 distance = a - ((vf32)start - 1), sum = ASM2(vf32, "vpermps", lane, rows[6]);
  UNROLL for (int n = 5; n >= 0; n--) sum = muladd(sum, distance, ASM2(vf32, "vpermps", lane, rows[n]));
  return copysign_vf32(sum, x);
}
#else
/* The polynomial is log(erfc(a)) / a. */
INLINE vf32 erf_vf32(vf32 x) {
  vf32 a = below(SPLAT(vf32, 4), abs_vf32(x));
  vf32 sum = HORNER(HORNER(SPLAT(vf32, -4.07021075e-05F), a, 0.000380956813F), a, -0.0012516189F);
  sum = HORNER(HORNER(HORNER(sum, a, -0.000205898952F), a, 0.019321851F), a, -0.10281446F);
  return copysign_vf32(expm1_bounded(HORNER(HORNER(sum, a, -0.636616489F), a, -1.12837921F) * a), x);
}
#endif

/* x = 2^n * (1 + r), with 1 + r within a factor of sqrt(2) of 1. Subnormals are scaled up first. */
INLINE vf32 log_vf32(vf32 x) {
  vi32 is_tiny = x < 0x1p-126F;
  vu32 bits = (vu32)select_vf32(is_tiny, x * 0x1p23F, x) - 0x3F3504F3;
  vf32 n = CONVERT(((vi32)bits >> 23) - (is_tiny & 23), vf32), r = (vf32)((bits & 0x7FFFFF) + 0x3F3504F3) - 1;
  vf32 sum = HORNER(HORNER(HORNER(SPLAT(vf32, 0.0873492791F), r, -0.143076437F), r, 0.149179982F), r, -0.165704943F);
  sum = HORNER(HORNER(HORNER(HORNER(sum, r, 0.199620688F), r, -0.250017557F), r, 0.333339503F), r, -0.499999916F);
  vf32 special = select_vf32(x == 0, SPLAT(vf32, -__builtin_inff()), (vf32)((vi32)x | ((x < 0) & 0x7FC00000)));
  return select_vf32((x > 0) & (x < __builtin_inff()), muladd(n, SPLAT(vf32, 0.693147181F), muladd(sum, r * r, r)), special);
}

/* By repeated squaring, rounding each product with `round`. */
#define INTEGER_POWER(type, x, n, round) ({                                                                 \
  type result = (type){0} + 1, square = x;                                                                  \
  for (u64 left = n < 0 ? -(u64)n : (u64)n; left; left >>= 1, square = round(square * square))              \
    if (left & 1) result = round(result * square);                                                          \
  n < 0 ? round(1 / result) : result; })

/* Nearly every power in a model is a square or a cube. */
OUTLINE vf32 pow_by_lane(vf32 x, vf32 y, int count) { return EACH_LANE(f32, count, __builtin_powf(x[l], y[l])); }
INLINE vf32 pow_uniform(vf32 x, f32 y, int count) {
  return y == 2 ? x * x : y == 3 ? x * x * x : pow_by_lane(x, SPLAT(vf32, y), count);
}
INLINE vf32 pow_vf32(vf32 x, vf32 y, int count) {
  vi32 differs = (y != y[0]) & (RAMP(vi32, 1) < count), none = {0};
  return __builtin_memcmp(&differs, &none, sizeof none) ? pow_by_lane(x, y, count) : pow_uniform(x, y[0], count);
}
