#include "kernels/host.h"

#include "base/folder.h"
#include "base/memory.h"
#include "base/process.h"
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const isa_names[] = {
    [ISA_PORTABLE] = "portable", [ISA_AVX2] = "avx2", [ISA_AVX512] = "avx512", [ISA_NEON] = "neon"};

#if defined(__x86_64__)
static Target widest_target(void) {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return kernel_target(ISA_PORTABLE);
  if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq") ||
      !__builtin_cpu_supports("avx512vl"))
    return kernel_target(ISA_AVX2);
  Target target = kernel_target(ISA_AVX512);
  target.dot_bf16 = __builtin_cpu_supports("avx512bf16") != 0;
  target.dot_int8 = __builtin_cpu_supports("avx512vnni") != 0;
  return target;
}
#elif defined(__aarch64__)
static Target widest_target(void) { return kernel_target(ISA_NEON); }
#else
static Target widest_target(void) { return kernel_target(ISA_PORTABLE); }
#endif

static bool narrow_target(Target *target, const char *name, Diag *diag) {
  Isa isa = 0;
  while (isa < COUNT_OF(isa_names) && strcmp(name, isa_names[isa]) != 0) isa++;
  if (isa == COUNT_OF(isa_names))
    return diag_error(diag, NULL, "PACKSAT_ISA is '%s'; use avx512, avx2, neon or portable", name);
  if (isa == target->isa) return true;
  if (isa != ISA_PORTABLE && !(isa == ISA_AVX2 && target->isa == ISA_AVX512))
    return diag_error(diag, NULL, "PACKSAT_ISA is '%s', which this processor cannot run; unset it", name);
  *target = kernel_target(isa);
  return true;
}

bool host_detect_target(Target *target, Diag *diag) {
  *target = widest_target();
  const char *name = getenv("PACKSAT_ISA");
  if (name && *name && !narrow_target(target, name, diag)) return false;
  long level2 = sysconf(_SC_LEVEL2_CACHE_SIZE);
  if (level2 > 0) target->level2_bytes = (uint32_t)level2;
  return true;
}

/* The C library counts every chiplet's last-level cache, but a core reaches only its own. */
static size_t last_level_bytes(void) {
  enum { TYPICAL_KIB = 32 << 10 };
  char line[32] = "";
  FILE *file = fopen("/sys/devices/system/cpu/cpu0/cache/index3/size", "re");
  size_t kib = file && fgets(line, sizeof line, file) ? strtoul(line, NULL, 10) : 0;
  if (file) fclose(file);
  return (kib ? kib : TYPICAL_KIB) << 10;
}

/* Virtual machines give many generations one name, so the family and model numbers follow it. */
static void describe_processor(Text *out) {
  static const char *const keys[] = {"model name\t", "cpu family\t", "model\t", "CPU implementer\t",
                                     "CPU part\t"};
  char values[COUNT_OF(keys)][128] = {0}, line[4096];
  FILE *file = fopen("/proc/cpuinfo", "re");
  while (file && fgets(line, sizeof line, file) && line[0] != '\n')
    for (size_t i = 0; i < COUNT_OF(keys); i++)
      if (!strncmp(line, keys[i], strlen(keys[i]))) sscanf(line, "%*[^:]: %127[^\n]", values[i]);
  if (file) fclose(file);
  text_printf(out, "%s", *values[0] ? values[0] : "processor");
  for (size_t i = 1, listed = 0; i < COUNT_OF(keys); i++)
    if (*values[i]) text_printf(out, "%c%s", listed++ ? '/' : ' ', values[i]);
}

static bool find_compiler(Host *host, Diag *diag) {
  const char *named = getenv("CC");
  text_printf(&host->compiler, "%s", named && *named ? named : "cc");
  CommandLine command = {0};
  process_add_words(&command, host->compiler.at);
  process_add_argument(&command, "--version");
  Text printed = {0};
  bool found = process_run(&command, &(Text){0}, &printed);
  text_append(&host->compiler_version, text_string(&printed), strcspn(text_string(&printed), "\n"));
  vec_free(&printed);
  process_free_command(&command);
  return found ||
         diag_error(diag, NULL,
                    "cannot run the C compiler '%s'%s%s; install one (apt install gcc), or name it in CC",
                    host->compiler.at, host->compiler_version.count ? ": " : "",
                    text_string(&host->compiler_version));
}

bool host_open(Host *host, Diag *diag) {
  *host = (Host){.lock = -1, .last_level_bytes = last_level_bytes()};
  describe_processor(&host->processor);
  if (!host_detect_target(&host->target, diag) || !find_compiler(host, diag) ||
      !folder_user_cache(&host->kernel_folder, diag))
    return false;
  text_printf(&host->kernel_folder, "/kernels");
  return folder_make_private(host->kernel_folder.at, diag);
}

void host_close(Host *host) {
  vec_each (library, &host->libraries) dlclose(*library);
  vec_free(&host->libraries);
  vec_free(&host->processor);
  vec_free(&host->compiler);
  vec_free(&host->compiler_version);
  vec_free(&host->kernel_folder);
  host_declare(host, HOST_IDLE);
  if (host->lock > 0) close(host->lock);
  *host = (Host){0};
}

void host_identity(const Host *host, bool exact, Text *out) {
  const Target *target = &host->target;
  text_printf(out, "%s; %s, L2 %u KiB; %s; ", text_string(&host->processor), isa_names[target->isa],
              target->level2_bytes >> 10, text_string(&host->compiler_version));
  const char *own_flags = strstr(text_string(&host->compiler), " -");
  if (own_flags) text_printf(out, "%s ", own_flags + 1);
  kernel_flags(&(KernelOptions){.target = *target, .exact = exact}, out);
  text_printf(out, "; generator " KERNEL_GENERATOR_VERSION "%s", exact ? ", exact" : "");
}
