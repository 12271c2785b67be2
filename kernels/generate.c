#include "kernels/generate.h"

#include "base/embed.h"
#include "kernels/emit_kernel.h"

EMBED_TEXT(kernel_prelude_text, "kernels/prelude.inc");

static const struct {
  const char *macro, *flags;
  uint32_t vector_bytes, vector_registers, level2_kilobytes;
} ISAS[] = {
    [ISA_PORTABLE] = {"PORTABLE", "", 16, 16, 512},
    [ISA_AVX2] = {"AVX2", " -mavx2 -mfma -mf16c", 32, 16, 512},
    [ISA_AVX512] = {"AVX512", " -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma -mf16c", 64, 32, 1024},
    [ISA_NEON] = {"NEON", "", 16, 32, 1024},
};

Target kernel_target(Isa isa) {
  return (Target){.isa = isa,
                  .vector_bytes = ISAS[isa].vector_bytes,
                  .vector_registers = ISAS[isa].vector_registers,
                  .level2_bytes = ISAS[isa].level2_kilobytes * 1024};
}

void kernel_prelude(const KernelOptions *options, Text *out) {
  const Target *target = &options->target;
  text_printf(out, "#define TARGET_%s\n#define LANES %u\n%s", ISAS[target->isa].macro,
              target->vector_bytes / 4, kernel_prelude_text);
}

void kernel_flags(const KernelOptions *options, Text *out) {
  text_printf(
      out,
      "-O2 -ffp-contract=off -fno-math-errno -fno-trapping-math -fno-strict-aliasing -fno-tree-vectorize%s",
      ISAS[options->target.isa].flags);
  text_printf(out, "%s%s", options->target.dot_bf16 ? " -mavx512bf16" : "",
              options->target.dot_int8 ? " -mavx512vnni" : "");
}

Kernel kernel_generate(Ir *ir, const Group *group, const KernelOptions *options) {
  Kernel kernel = {0};
  Writer writer = {.ir = ir, .options = options, .kernel = &kernel};
  Lowering lowering = lower_for_target(ir, group, options);
  kernel.scratch_bytes = emit_kernel(&writer, &lowering, "int KERNEL");
  vec_free(&lowering.nests);
  writer_free(&writer);
  return kernel;
}

void kernel_free(Kernel *kernel) {
  vec_free(&kernel->text);
  vec_free(&kernel->sizes);
}
