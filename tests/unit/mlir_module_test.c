#include "mlir/context.h"
#include "tests/support/mlir_check.h"
#include "tests/unit/unit.h"

static const char NEGATE[] = "func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {\n"
                             "  %0 = arith.negf %a : tensor<4xf32>\n"
                             "  return %0 : tensor<4xf32>\n"
                             "}\n";

static void expect_error(const char *text, const char *part) {
  Text errors = check_parse_errors(text, strlen(text));
  CHECK_HAS(&errors, part);
  vec_free(&errors);
}

static void expect_printed(const char *text, const char *part) {
  Text printed = check_print(check_parse(text));
  CHECK_HAS(&printed, part);
  vec_free(&printed);
}

START_TEST(errors_quote_the_line) {
  expect_error("func.func @f() {\n  %0 = arith.negf %q : f32\n  return\n}",
               "in.mlir:2:19: error: use of undeclared SSA value name\n  %0 = arith.negf %q : f32\n");
  expect_error("func.func @f() -> f32 {\n  return loc(\"model.py\":7:1)\n}", "in.mlir:2:3: error:");
  expect_error("util.func @f() {}", "iree-opt --mlir-print-op-generic in.mlir");
}
END_TEST

START_TEST(positions_allow_for_respelling) {
  expect_error("func.func @f(%a: f32) {\n%0 = arith.maxf %a, %q : f32\nreturn\n}",
               "in.mlir:2:21: error: use of undeclared SSA value name\n%0 = arith.maxf %a, %q");
}
END_TEST

static const struct {
  const char *old, *modern;
} SPELLINGS[] = {
    {"%0 = arith.minf %m, %m : tensor<4x4xf32>", "arith.minimumf"},
    {"%0 = \"arith.maxf\"(%f, %f) : (f32, f32) -> f32", "arith.maximumf"},
    {"%0 = tensor.expand_shape %v [[0, 1]] : tensor<4xf32> into tensor<2x2xf32>", "output_shape [2, 2]"},
    {"%0 = tensor.expand_shape %d [[0, 1]] : tensor<?xf32> into !rows", "arith.divui %dim, %c8"},
    {"%e = tensor.empty() : tensor<2x2xf32>\n"
     "%0 = tensor.pack %v inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<4xf32> -> tensor<2x2xf32>",
     "linalg.pack"},
    {"%0 = linalg.matmul_transpose_a ins(%m, %m : !m, !m) outs(%m : !m) -> !m", "(d0, d1, d2) -> (d2, d0)"},
    {"%0 = linalg.matmul_transpose_b ins(%m, %m : !m, !m) outs(%m : !m) -> !m", "(d0, d1, d2) -> (d1, d2)"},
    {"%0 = linalg.elemwise_unary {fun = #linalg.unary_fn<exp>} ins(%m : !m) outs(%m : !m) -> !m",
     "elementwise_kind<exp>"},
    {"%0 = linalg.map ins(%m : !m) outs(%m : !m) (%x: f32) { linalg.yield %f : f32 }", "%init: f32"},
    {"%0 = bufferization.to_memref %v : memref<4xf32>\n%1 = bufferization.to_tensor %0 : memref<4xf32>",
     "memref<4xf32> to tensor<4xf32>"},
    {"\"a.b\"() {name = \"arith.maxf\"} : () -> () // tensor.pack", "\"arith.maxf\""},
};

START_TEST(old_spellings_are_read) {
  for (size_t i = 0; i < sizeof SPELLINGS / sizeof *SPELLINGS; i++) {
    Text text = {0};
    text_printf(&text,
                "!m = tensor<4x4xf32>\n!rows = tensor<?x8xf32>\n"
                "func.func @f(%%f: f32, %%v: tensor<4xf32>, %%d: tensor<?xf32>, %%m: !m) {\n%s\nreturn\n}",
                SPELLINGS[i].old);
    expect_printed(text.at, SPELLINGS[i].modern);
    vec_free(&text);
  }
}
END_TEST

START_TEST(marks_and_line_ends_change_nothing) {
  Text odd = {0};
  text_printf(&odd, "\xEF\xBB\xBF// caf\xC3\xA9 \"[\r\n");
  for (const char *at = NEGATE; *at; at++) *at == '\n' ? text_printf(&odd, "\r\n") : text_append(&odd, at, 1);
  Text clean = check_print(check_parse(NEGATE)), printed = check_print(check_parse(odd.at));
  ck_assert_str_eq(clean.at, printed.at);
  CHECK_LACKS(&clean, "loc(");
  vec_free(&odd);
  vec_free(&clean);
  vec_free(&printed);
}
END_TEST

START_TEST(only_spelled_locations_are_printed) {
  Text out = check_round_trip("func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {\n"
                              "  %0 = arith.negf %a : tensor<4xf32> loc(\"model.py\":3:4)\n"
                              "  return %0 : tensor<4xf32>\n"
                              "}\n",
                              NULL, false);
  CHECK_HAS(&out, "loc(\"model.py\":3:4)");
  CHECK_LACKS(&out, "loc(\"-\"");
  vec_free(&out);
}
END_TEST

START_TEST(chunks_keep_their_line_numbers) {
  const char *text = "func.func private @f()\n// -----\r\n\nfunc.func private @f(junk)\n// -----";
  Source source = {"in.mlir", text, strlen(text)};
  Diag diag = {0};
  uint32_t parsed = 0, count = 0;
  for (ModuleChunk chunk = {0}; module_next_chunk(&source, &chunk); count++) {
    Module *module = module_parse_chunk(&source, &chunk, &diag);
    parsed |= (uint32_t)(module != NULL) << count;
    module_free(module);
  }
  ck_assert_uint_eq(count, 3);
  ck_assert_uint_eq(parsed, 5);
  CHECK_HAS(&diag.messages, "in.mlir:4:22: error:");
  diag_free(&diag);
}
END_TEST

static void expect_too_deep(const char *head, const char *repeated, const char *part) {
  Text text = {0};
  text_printf(&text, "%s", head);
  for (int i = 0; i < 100000; i++) text_printf(&text, "%s", repeated);
  expect_error(text.at, part);
  vec_free(&text);
}

START_TEST(deep_text_is_refused) {
  expect_too_deep("#a = ", "[", "nesting is deeper");
  expect_too_deep("", "module {", "nesting is deeper");
  expect_too_deep("#a = affine_map<(d) -> (", "-", "operators");
  Text aliases = {0};
  text_printf(&aliases, "!a0 = i8\n");
  for (int i = 0; i < 99; i++) text_printf(&aliases, "!a%d = tuple<!a%d, !a%d>\n", i + 1, i, i);
  expect_error(aliases.at, "aliases within aliases");
  vec_free(&aliases);
}
END_TEST

static Text bytecode_of(const char *text) {
  Module *module = check_parse(text);
  Text bytes = {0};
  module_print(module, MODULE_BYTECODE, &bytes);
  module_free(module);
  return bytes;
}

START_TEST(bytecode_is_read_at_any_address) {
  const char *text = "func.func @f() -> tensor<2xi16> {\n"
                     "  %0 = arith.constant dense_resource<w> : tensor<2xi16>\n"
                     "  return %0 : tensor<2xi16>\n"
                     "}\n"
                     "{-# dialect_resources: { builtin: { w: \"0x4000000001000200\" } } #-}\n";
  Text bytes = bytecode_of(text), shifted = {0}, clean = check_print(check_parse(text));
  text_append(&shifted, "?", 1);
  text_append(&shifted, bytes.at, bytes.count);
  Diag diag = {0};
  Module *module = module_parse(&(Source){"in.mlirbc", shifted.at + 1, bytes.count}, &diag);
  ck_assert_msg(module, "%s", text_string(&diag.messages));
  Text printed = check_print(module);
  ck_assert_str_eq(printed.at, clean.at);
  vec_free(&bytes);
  vec_free(&shifted);
  vec_free(&clean);
  vec_free(&printed);
}
END_TEST

START_TEST(corrupt_bytecode_is_an_error) {
  Text bytes = bytecode_of(NEGATE);
  uint32_t refused = 0;
  for (size_t at = 4; at < bytes.count; at += 9) {
    bytes.at[at] ^= 0x54;
    Diag diag = {0};
    Module *module = module_parse(&(Source){"in.mlirbc", bytes.at, bytes.count}, &diag);
    if (!module) CHECK_HAS(&diag.messages, "in.mlirbc: error:");
    refused += !module;
    module_free(module);
    diag_free(&diag);
    bytes.at[at] ^= 0x54;
  }
  ck_assert_uint_gt(refused, 3);
  Text errors = check_parse_errors(bytes.at, bytes.count / 2);
  CHECK_HAS(&errors, "bytecode");
  vec_free(&errors);
  vec_free(&bytes);
}
END_TEST

START_TEST(a_borrowed_module_stays_with_its_owner) {
  Module *owner = check_parse(NEGATE), *borrowed = module_borrow(mlirModuleFromOperation(owner->top).ptr);
  Text seen = check_print(borrowed), kept = check_print(owner);
  ck_assert_str_eq(seen.at, kept.at);
  vec_free(&seen);
  vec_free(&kept);
}
END_TEST

START_TEST(calls_are_inlined_unless_recursive) {
  const char *text = "!t = tensor<4xf32>\n"
                     "func.func @f(%a: !t) -> !t {\n"
                     "  %0 = call @twice(%a) : (!t) -> !t\n"
                     "  %1 = call @named(%0) : (!t) -> !t\n"
                     "  return %1 : !t\n"
                     "}\n"
                     "func.func private @twice(%a: !t) -> !t {\n"
                     "  %0 = call @once(%a) : (!t) -> !t\n"
                     "  %1 = call @once(%0) : (!t) -> !t\n"
                     "  return %1 : !t\n"
                     "}\n"
                     "func.func private @once(%a: !t) -> !t {\n"
                     "  %0 = arith.mulf %a, %a : !t\n"
                     "  return %0 : !t\n"
                     "}\n"
                     "func.func private @named(%a: !t) -> !t { return %a : !t }\n"
                     "func.func private @endless(%a: !t) -> !t {\n"
                     "  %0 = call @endless(%a) : (!t) -> !t\n"
                     "  \"some.op\"() <{target = [@named]}> : () -> ()\n"
                     "  return %0 : !t\n"
                     "}\n";
  Module *module = check_parse(text);
  ck_assert_uint_eq(module_inline_calls(module), 4);
  Text out = check_print(module);
  ck_assert_uint_eq(check_count(&out, "arith.mulf"), 2);
  CHECK_LACKS(&out, "@once");
  CHECK_HAS(&out, "private @named");
  CHECK_HAS(&out, "call @endless");
  check_same_results(text, out.at);
  vec_free(&out);
}
END_TEST

START_TEST(work_on_constant_arguments_moves_out) {
  Module *module = check_parse(
      "func.func @f(%w: tensor<2x3xf32>, %x: tensor<3x2xf32> {some.name}, %b: tensor<3x2xf32>) -> "
      "tensor<3x2xf32> {\n"
      "  %e = tensor.empty() : tensor<3x2xf32>\n"
      "  %t = linalg.transpose ins(%w : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]\n"
      "  %0 = linalg.mul ins(%x, %t : tensor<3x2xf32>, tensor<3x2xf32>) outs(%e : tensor<3x2xf32>) -> "
      "tensor<3x2xf32>\n"
      "  %1 = arith.addf %0, %b : tensor<3x2xf32>\n"
      "  return %1 : tensor<3x2xf32>\n"
      "}\n");
  Diag diag = {0};
  ck_assert(export_split_prepare(module, &(ImportOptions){(const uint32_t[]){0, 2}, 2}, &diag));
  Text out = check_print(module);
  CHECK_HAS(&out, "@f(%arg0: tensor<3x2xf32> {some.name}, %arg1: tensor<3x2xf32>, %arg2: tensor<3x2xf32>)");
  CHECK_HAS(&out, "linalg.mul ins(%arg0, %arg2");
  CHECK_HAS(&out, "@f_prepare(%arg0: tensor<2x3xf32>, %arg1: tensor<3x2xf32>)");
  CHECK_HAS(&out, "return %arg1, %transposed");
  ck_assert_uint_eq(check_count(&out, "linalg.transpose"), 1);
  ck_assert_uint_eq(check_count(&out, "linalg.mul"), 1);
  vec_free(&out);
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("mlir_module", errors_quote_the_line, positions_allow_for_respelling,
                    old_spellings_are_read, marks_and_line_ends_change_nothing,
                    only_spelled_locations_are_printed, chunks_keep_their_line_numbers, deep_text_is_refused,
                    bytecode_is_read_at_any_address, corrupt_bytecode_is_an_error,
                    a_borrowed_module_stays_with_its_owner, calls_are_inlined_unless_recursive,
                    work_on_constant_arguments_moves_out);
}
