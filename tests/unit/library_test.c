#include "pipeline/packsat.h"

#include "base/text.h"
#include "mlir/api.h"
#include "tests/support/store_scratch.h"
#include "tests/unit/unit.h"
#include <fcntl.h>
#include <mlir-c/RegisterEverything.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* Two transposes that cancel, around a negation. */
static Text model_of(unsigned rows) {
  Text text = {0};
  text_printf(&text, "!a = tensor<%ux8xf32>\n!b = tensor<8x%uxf32>\n", rows, rows);
  text_printf(&text, "func.func @f(%%x: !a) -> !a {\n"
                     "  %%b = tensor.empty() : !b\n  %%a = tensor.empty() : !a\n"
                     "  %%t = linalg.transpose ins(%%x : !a) outs(%%b : !b) permutation = [1, 0]\n"
                     "  %%n = arith.negf %%t : !b\n"
                     "  %%y = linalg.transpose ins(%%n : !b) outs(%%a : !a) permutation = [1, 0]\n"
                     "  return %%y : !a\n}\n");
  return text;
}

static PacksatContext *open_with(const char *profile, const char *database) {
  PacksatOptions options = packsat_default_options();
  options.profile = profile;
  options.database = database;
  return packsat_open(&options);
}

static bool is_optimized(const char *text) {
  return strstr(text, "arith.negf") && !strstr(text, "transpose");
}

START_TEST(a_buffer_needs_no_terminator_and_a_result_can_be_fed_back) {
  Text model = model_of(4);
  size_t bytes = model.count;
  text_printf(&model, "junk");
  PacksatContext *context = open_with("bytes", NULL);
  const PacksatResult *result = packsat_optimize_buffer(context, "m.mlir", model.at, bytes);
  ck_assert(result && !packsat_error(context) && is_optimized(result->output));
  ck_assert(result->cost_after < result->cost_before && result->saturated && result->ops >= 3);
  ck_assert_str_eq(result->unit, "bytes");
  double cost = result->cost_after;
  result = packsat_optimize_buffer(context, NULL, result->output, result->output_bytes);
  ck_assert(result && result->cost_before == cost && result->cost_after == cost);
  packsat_close(context);
  vec_free(&model);
}
END_TEST

START_TEST(options_are_copied_and_obeyed) {
  char family[] = "layout";
  PacksatOptions options = packsat_default_options();
  options.profile = "bytes";
  options.disable = (const char *[]){family, NULL};
  PacksatContext *hobbled = packsat_open(&options);
  family[0] = '?';
  options.disable = NULL;
  options.emit_bytecode = true;
  PacksatContext *binary = packsat_open(&options);
  Text model = model_of(4);
  const PacksatResult *worse = packsat_optimize_buffer(hobbled, NULL, model.at, model.count);
  const PacksatResult *better = packsat_optimize_buffer(binary, NULL, model.at, model.count);
  ck_assert(worse && better && worse->nodes < better->nodes);
  ck_assert_mem_eq(better->output, "ML\xEFR", 4);
  const PacksatResult *text = packsat_optimize_buffer(hobbled, NULL, better->output, better->output_bytes);
  ck_assert(text && is_optimized(text->output));
  packsat_close(hobbled);
  packsat_close(binary);
  vec_free(&model);
}
END_TEST

static MlirModule parse(MlirContext mlir, const char *text) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirContextAppendDialectRegistry(mlir, registry);
  mlirDialectRegistryDestroy(registry);
  return mlirModuleCreateParse(mlir, api_string(text));
}

START_TEST(a_module_is_rewritten_in_place) {
  Text model = model_of(4), printed = {0};
  MlirContext mlir = mlirContextCreate();
  MlirModule module = parse(mlir, model.at);
  PacksatContext *context = open_with("bytes", NULL);
  const PacksatResult *result = packsat_optimize_module(context, module);
  ck_assert(result && !result->output_bytes && result->cost_after < result->cost_before);
  packsat_close(context);
  ck_assert(mlirOperationVerify(mlirModuleGetOperation(module)));
  mlirOperationPrint(mlirModuleGetOperation(module), api_append, &printed);
  ck_assert(is_optimized(printed.at));
  mlirModuleDestroy(module);
  mlirContextDestroy(mlir);
  vec_free(&model);
  vec_free(&printed);
}
END_TEST

static void expect_error(PacksatContext *context, const PacksatResult *result, const char *words) {
  ck_assert(!result);
  ck_assert_msg(strstr(packsat_error(context), words), "%s", packsat_error(context));
}

START_TEST(errors_are_returned_and_not_printed) {
  int printed = open("printed", O_RDWR | O_CREAT, 0600), errors = dup(STDERR_FILENO);
  dup2(printed, STDERR_FILENO);
  Text model = model_of(4);
  PacksatContext *context = open_with("missing.json", NULL);
  ck_assert(packsat_error(context));
  expect_error(context, packsat_optimize_buffer(context, NULL, model.at, model.count),
               "missing.json: error:");
  packsat_close(context);

  context = open_with("bytes", NULL);
  expect_error(context, packsat_optimize_buffer(context, "m.mlir", "\n  junk", 7), "m.mlir:2:3: error:");
  expect_error(context, packsat_optimize_buffer(context, "m.mlirbc", "ML\xEFR????", 8), "m.mlirbc: error:");
  expect_error(context, packsat_optimize_module(context, (MlirModule){0}), "null");
  MlirContext mlir = mlirContextCreate();
  MlirModule module = parse(mlir, model.at);
  MlirOperation function = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
  mlirOperationDestroy(mlirBlockGetTerminator(mlirRegionGetFirstBlock(mlirOperationGetRegion(function, 0))));
  expect_error(context, packsat_optimize_module(context, module), "terminator");
  ck_assert(packsat_optimize_buffer(context, NULL, model.at, model.count) && !packsat_error(context));
  packsat_close(context);
  mlirModuleDestroy(module);
  mlirContextDestroy(mlir);
  vec_free(&model);
  dup2(errors, STDERR_FILENO);
  ck_assert_int_eq(lseek(printed, 0, SEEK_END), 0);
}
END_TEST

enum { THREADS = 6, MODELS = 6 };

typedef struct {
  const char *database;
  Text outputs;
} Errand;

static void *optimize_all(void *argument) {
  Errand *errand = argument;
  PacksatContext *context = open_with("bytes", errand->database);
  for (unsigned number = 0; number < MODELS; number++) {
    Text model = model_of(2 + number);
    const PacksatResult *result = packsat_optimize_buffer(context, NULL, model.at, model.count);
    text_printf(&errand->outputs, "%s", result ? result->output : packsat_error(context));
    vec_free(&model);
  }
  packsat_close(context);
  return NULL;
}

START_TEST(threads_that_share_a_database_agree_with_one_alone) {
  Errand alone = {.database = "alone.db"}, errands[THREADS];
  pthread_t threads[THREADS];
  for (size_t i = 0; i < THREADS; i++) {
    errands[i] = (Errand){.database = "shared.db"};
    ck_assert_int_eq(pthread_create(&threads[i], NULL, optimize_all, &errands[i]), 0);
  }
  optimize_all(&alone);
  ck_assert(is_optimized(alone.outputs.at) && !strstr(alone.outputs.at, "error"));
  for (size_t i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
    ck_assert_str_eq(errands[i].outputs.at, alone.outputs.at);
    vec_free(&errands[i].outputs);
  }
  vec_free(&alone.outputs);
}
END_TEST

Suite *unit_suite(void) {
  return scratch_suite("library",
                       (const TTest *const[]){a_buffer_needs_no_terminator_and_a_result_can_be_fed_back,
                                              options_are_copied_and_obeyed, a_module_is_rewritten_in_place,
                                              errors_are_returned_and_not_printed,
                                              threads_that_share_a_database_agree_with_one_alone, NULL});
}
