#include "tests/support/mlir_check.h"

#include "ir/interpret.h"
#include <check.h>
#include <string.h>

static Source source_of(const char *text) { return (Source){"in.mlir", text, strlen(text)}; }

Module *check_parse(const char *text) {
  Diag diag = {0};
  Source source = source_of(text);
  Module *module = module_parse(&source, &diag);
  ck_assert_msg(module, "%.3000s", text_string(&diag.messages));
  return module;
}

Text check_parse_errors(const char *text, size_t bytes) {
  Diag diag = {0};
  ck_assert_ptr_null(module_parse(&(Source){"in.mlir", text, bytes}, &diag));
  return diag.messages;
}

Text check_print(Module *module) {
  Diag diag = {0};
  Text text = {0};
  ck_assert_msg(module_verify(module, &diag), "%.3000s", text_string(&diag.messages));
  module_print(module, MODULE_TEXT, &text);
  module_free(module);
  return text;
}

Text check_round_trip(const char *text, ProgramChange change, bool lower_packs) {
  Module *module = check_parse(text);
  ModuleBlocks blocks = {0};
  import_list_blocks(module, &blocks);
  vec_each (block, &blocks) {
    Ir ir = {0};
    Program program = {0};
    Import *import = import_block(module, block, &(ImportOptions){0}, &ir, &program);
    if (change) change(&ir, &program);
    export_block(import, &program, &(ExportOptions){.lower_packs = lower_packs});
    import_free(import);
    program_free(&program);
    ir_free(&ir);
  }
  vec_free(&blocks);
  return check_print(module);
}

void check_free_tensors(Tensors *tensors) {
  vec_each (tensor, tensors) tensor_free(tensor);
  vec_free(tensors);
}

Tensors check_run(const char *text, const char *inputs_from) {
  Module *module = check_parse(text);
  FunctionNames names = {0};
  executable_list_functions(module, &names);
  ck_assert(names.count);
  Diag diag = {0};
  ArgumentHints hints = {0};
  Source comments = source_of(inputs_from);
  executable_read_hints(&comments, names.at[0], 0, &hints, &diag);
  Ir ir = {0};
  Program program = {0};
  Executable executable;
  ExecutableOptions options = {.hints = hints.at, .hint_count = hints.count};
  ck_assert_msg(executable_import(module, &options, &ir, &program, &executable, &diag), "%s",
                text_string(&diag.messages));
  Random random = {1};
  Tensors inputs = {0}, results = {0};
  vec_each (input, &program.inputs)
    vec_push(&inputs, tensor_random(type_at(&ir, input->type)->element,
                                    extents_of_type(&ir, input->type, NULL), FILL_MILD, &random));
  for (size_t i = 0; i < program.roots.count; i++) vec_push(&results, (Tensor){0});
  ck_assert_msg(interpret_program(&ir, &program, inputs.at, results.at, &diag), "%s",
                text_string(&diag.messages));
  while (results.count > executable.result_count) tensor_free(&vec_pop(&results));
  check_free_tensors(&inputs);
  import_free(executable.import);
  program_free(&program);
  ir_free(&ir);
  vec_free(&hints);
  vec_free(&names);
  module_free(module);
  return results;
}

void check_same_results(const char *expected, const char *actual) {
  Tensors wanted = check_run(expected, expected), got = check_run(actual, expected);
  ck_assert_uint_eq(wanted.count, got.count);
  Text why = {0};
  for (size_t i = 0; i < wanted.count; i++)
    ck_assert_msg(tensor_agrees(&wanted.at[i], &got.at[i], 0, &why), "%s in\n%.3000s", text_string(&why),
                  actual);
  check_free_tensors(&wanted);
  check_free_tensors(&got);
}

size_t check_count(const Text *text, const char *part) {
  size_t count = 0;
  for (const char *at = text_string(text); (at = strstr(at, part)); at++) count++;
  return count;
}
