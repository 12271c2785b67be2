#include "tests/support/mlir_check.h"
#include "tests/unit/unit.h"

typedef struct {
  Module *module;
  Ir ir;
  Program program;
  Import *import;
} Imported;

static void import_text(Imported *imported, const char *text, size_t block, const ImportOptions *options) {
  *imported = (Imported){.module = check_parse(text)};
  ModuleBlocks blocks = {0};
  import_list_blocks(imported->module, &blocks);
  ck_assert_uint_lt(block, blocks.count);
  imported->import =
      import_block(imported->module, &blocks.at[block], options, &imported->ir, &imported->program);
  vec_free(&blocks);
}

static void release(Imported *imported) {
  import_free(imported->import);
  program_free(&imported->program);
  ir_free(&imported->ir);
  module_free(imported->module);
}

static const Op *root_op(const Imported *imported, size_t root) {
  ck_assert_uint_lt(root, imported->program.roots.count);
  return program_op(&imported->program, &imported->ir, imported->program.roots.at[root].value);
}

START_TEST(types_carry_all_that_is_known) {
  Imported it;
  import_text(&it,
              "func.func @f(%a: tensor<6xf32>, %b: tensor<?xf32>, %z: f32) -> (tensor<?xf32>, tensor<?xf32>, "
              "tensor<5xf32>) {\n"
              "  %c0 = arith.constant 0 : index\n"
              "  %loose = tensor.cast %a : tensor<6xf32> to tensor<?xf32>\n"
              "  %0 = linalg.exp ins(%loose : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>\n"
              "  %n = tensor.dim %b, %c0 : tensor<?xf32>\n"
              "  %wide = arith.index_cast %n : index to i64\n"
              "  %twice = arith.addi %wide, %wide : i64\n"
              "  %high = arith.index_cast %twice : i64 to index\n"
              "  %1 = tensor.pad %b low[0] high[%high] { ^bb0(%i: index): tensor.yield %z : f32 } : "
              "tensor<?xf32> to tensor<?xf32>\n"
              "  %2 = tensor.cast %b : tensor<?xf32> to tensor<5xf32>\n"
              "  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<5xf32>\n"
              "}\n",
              0, NULL);
  Ir *ir = &it.ir;
  ck_assert_uint_eq(root_op(&it, 0)->operand_count, 1);
  ck_assert(size_is(ir, type_at(ir, root_op(&it, 0)->type)->dims[0], 6));
  SizeId length = type_at(ir, root_op(&it, 1)->operands[0])->dims[0];
  ck_assert(SAME(type_at(ir, root_op(&it, 1)->type)->dims[0], size_mul(ir, length, size_constant(ir, 3))));
  ck_assert_int_eq(root_op(&it, 2)->kind, OP_CAST);
  ck_assert_uint_eq(import_summary(it.import)->opaque.count, 0);
  release(&it);
}
END_TEST

START_TEST(a_destination_counts_if_part_of_it_may_remain) {
  Imported it;
  import_text(&it,
              "#all = affine_map<(i, j) -> (i, j)>\n"
              "#row = affine_map<(i, j) -> (i)>\n"
              "#last = {indexing_maps = [#all, #row], iterator_types = [\"parallel\", \"reduction\"]}\n"
              "func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x?xf32>, %o: tensor<2xf32>) -> (tensor<2xf32>, "
              "tensor<2xf32>) {\n"
              "  %0 = linalg.generic #last ins(%a : tensor<2x3xf32>) outs(%o : tensor<2xf32>) {\n"
              "    ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> tensor<2xf32>\n"
              "  %1 = linalg.generic #last ins(%b : tensor<2x?xf32>) outs(%o : tensor<2xf32>) {\n"
              "    ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> tensor<2xf32>\n"
              "  return %0, %1 : tensor<2xf32>, tensor<2xf32>\n"
              "}\n",
              0, NULL);
  ck_assert_uint_eq(root_op(&it, 0)->generic.outputs[0].init, IR_NONE);
  ck_assert_uint_eq(root_op(&it, 1)->generic.outputs[0].init, 1);
  release(&it);
}
END_TEST

START_TEST(opaque_ops_cut_epochs) {
  Imported it;
  import_text(&it,
              "!t = tensor<4xf32>\n"
              "func.func @f(%a: !t, %ok: i1, %s: tensor<4xf32, \"sparse\">) -> !t {\n"
              "  %0 = arith.negf %a : !t\n"
              "  %1 = \"some.op\"(%0) : (!t) -> !t\n"
              "  %2 = arith.negf %s : tensor<4xf32, \"sparse\">\n"
              "  cf.assert %ok, \"no\"\n"
              "  %3 = arith.addf %0, %1 : !t\n"
              "  return %3 : !t\n"
              "}\n",
              0, NULL);
  ck_assert_uint_eq(it.program.roots.at[0].epoch, 0);
  ck_assert_uint_eq(it.program.roots.at[1].epoch, 3);
  ck_assert_uint_eq(vec_last(&it.program.inputs).epoch, 1);
  ck_assert_uint_eq(it.program.barriers.at[0], 1);
  ck_assert_uint_eq(it.program.barriers.at[1], 3);
  const ImportSummary *summary = import_summary(it.import);
  ck_assert_uint_eq(summary->understood, 2);
  ck_assert_uint_eq(summary->opaque.count, 2);
  ck_assert_str_eq(summary->opaque.at[1].reason, "a tensor has an encoding");
  ck_assert_uint_eq(summary->opaque.at[1].op.line, 5);
  SourceOp origin =
      import_origin(it.import, program_value(&it.program, it.program.roots.at[1].value)->origin);
  ck_assert_str_eq(origin.op_name, "arith.addf");
  ck_assert_str_eq(origin.file, "in.mlir");
  ck_assert_uint_eq(origin.line, 7);
  release(&it);
}
END_TEST

START_TEST(constants_have_data_only_if_it_is_there) {
  Imported it;
  import_text(&it,
              "!t = tensor<2xbf16>\n"
              "func.func @f() {\n"
              "  %0 = arith.constant dense_resource<present> : !t\n"
              "  %1 = arith.constant dense_resource<absent> : !t\n"
              "  %2 = arith.constant dense_resource<short> : !t\n"
              "  %3 = arith.constant dense_resource<__elided__> : !t\n"
              "  %4 = arith.constant dense_resource<__elided__> : !t\n"
              "  %5 = arith.constant dense<[true, false]> : tensor<2xi1>\n"
              "  %6 = arith.constant dense<-0.0> : !t\n"
              "  \"some.use\"(%0, %1, %2, %3, %4, %5, %6) : (!t, !t, !t, !t, !t, tensor<2xi1>, !t) -> ()\n"
              "  return\n"
              "}\n"
              "{-# dialect_resources: { builtin: { present: \"0x0400000001020304\", short: "
              "\"0x040000000102\" } } #-}\n",
              0, NULL);
  ck_assert_uint_eq(it.program.constants.count, 6);
  for (size_t i = 0; i < 6; i++) ck_assert_int_eq(it.program.constants.at[i].has_data, i == 0 || i == 5);
  char data[4];
  program_read_constant(&it.program, &it.ir, root_op(&it, 0), data);
  ck_assert_mem_eq(data, "\1\2\3\4", 4);
  program_read_constant(&it.program, &it.ir, root_op(&it, 5), data);
  ck_assert_mem_eq(data, "\1\0", 2);
  ck_assert_int_eq(root_op(&it, 6)->kind, OP_SPLAT);
  ck_assert_uint_eq(root_op(&it, 6)->bits, 0x8000);
  release(&it);
}
END_TEST

START_TEST(weights_come_in_many_ways) {
  Imported it;
  import_text(
      &it,
      "!t = tensor<2xf32>\n"
      "ml_program.global private @fixed(dense<[1.0, 2.0]> : !t) : !t\n"
      "ml_program.global private mutable @state(dense<[1.0, 2.0]> : !t) : !t\n"
      "memref.global \"private\" constant @table : memref<2xf32> = dense<[1.0, 2.0]>\n"
      "\"util.global\"() <{sym_name = \"foreign\", type = !t}> : () -> ()\n"
      "func.func @f(%x: !t, %w: !t) -> tensor<12xf32> {\n"
      "  %0 = ml_program.global_load_const @fixed : !t\n"
      "  %1 = ml_program.global_load @state : !t\n"
      "  %m = memref.get_global @table : memref<2xf32>\n"
      "  %2 = bufferization.to_tensor %m : memref<2xf32> to !t\n"
      "  %3 = \"util.global.load\"() <{global = @foreign}> : () -> !t\n"
      "  %4 = tensor.concat dim(0) %x, %w, %0, %1, %2, %3 : (!t, !t, !t, !t, !t, !t) -> tensor<12xf32>\n"
      "  return %4 : tensor<12xf32>\n"
      "}\n",
      0, &(ImportOptions){(const uint32_t[]){1}, 1});
  const bool expected[] = {false, true, true, false, true, true};
  ck_assert_uint_eq(it.program.inputs.count, 6);
  for (size_t i = 0; i < 6; i++) ck_assert_int_eq(it.program.inputs.at[i].is_weight, expected[i]);
  ck_assert_uint_eq(import_summary(it.import)->opaque.count, 0);
  release(&it);
}
END_TEST

static void expect_elements(const char *text, const int64_t *expected, int64_t count) {
  Tensors results = check_run(text, text);
  ck_assert_int_eq(tensor_count(&results.at[0]), count);
  for (int64_t i = 0; i < count; i++)
    ck_assert_int_eq(scalar_to_signed(tensor_get(&results.at[0], i).value), expected[i]);
  check_free_tensors(&results);
}

START_TEST(known_control_flow_is_followed) {
  expect_elements("!t = tensor<4xi32>\n"
                  "ml_program.global private mutable @start(dense<7> : !t) : !t\n"
                  "func.func private @square(%x: i32) -> i32 {\n"
                  "  %0 = arith.muli %x, %x : i32\n"
                  "  return %0 : i32\n"
                  "}\n"
                  "// inputs: 3\n"
                  "func.func @f(%n: index) -> !t {\n"
                  "  %c0 = arith.constant 0 : index\n"
                  "  %c1 = arith.constant 1 : index\n"
                  "  %start = ml_program.global_load @start : !t\n"
                  "  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %start) -> !t {\n"
                  "    %skip = arith.cmpi eq, %i, %c1 : index\n"
                  "    %next = scf.if %skip -> !t { scf.yield %so_far : !t } else {\n"
                  "      %x = arith.index_cast %i : index to i32\n"
                  "      %y = func.call @square(%x) : (i32) -> i32\n"
                  "      %new = tensor.insert %y into %so_far[%i] : !t\n"
                  "      scf.yield %new : !t\n"
                  "    }\n"
                  "    scf.yield %next : !t\n"
                  "  }\n"
                  "  ml_program.global_store @start = %0 : !t\n"
                  "  %1 = ml_program.global_load @start : !t\n"
                  "  return %1 : !t\n"
                  "}\n",
                  (const int64_t[]){0, 7, 4, 7}, 4);
  expect_elements(
      "func.func @f() -> tensor<6xindex> {\n"
      "  %e = tensor.empty() : tensor<4xindex>\n"
      "  %0 = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %e) -> tensor<4xindex> {\n"
      "    %j = affine.apply affine_map<(i) -> (i + 10)>(%i)\n"
      "    %pair = tensor.from_elements %i, %j : tensor<2xindex>\n"
      "    scf.forall.in_parallel {\n"
      "      tensor.parallel_insert_slice %pair into %out[%i][2][1] : tensor<2xindex> into tensor<4xindex>\n"
      "    }\n"
      "  }\n"
      "  %1 = tensor.pad %0 low[1] high[1] {\n"
      "    ^bb0(%i: index):\n"
      "    %v = affine.apply affine_map<(i) -> ((i - 7) mod 4)>(%i)\n"
      "    tensor.yield %v : index\n"
      "  } : tensor<4xindex> to tensor<6xindex>\n"
      "  cf.br ^done(%1 : tensor<6xindex>)\n"
      "^done(%result: tensor<6xindex>):\n"
      "  return %result : tensor<6xindex>\n"
      "}\n",
      (const int64_t[]){1, 0, 10, 2, 12, 2}, 6);
}
END_TEST

static bool import_executable(Imported *it, const char *text, Executable *executable, Diag *diag) {
  *it = (Imported){.module = check_parse(text)};
  bool imported =
      executable_import(it->module, &(ExecutableOptions){0}, &it->ir, &it->program, executable, diag);
  it->import = executable->import;
  return imported;
}

START_TEST(buffers_asserts_and_missing_weights_are_executable) {
  Imported it;
  Executable executable;
  ck_assert(import_executable(
      &it,
      "!t = tensor<2xf32>\n"
      "\"util.func\"() <{sym_name = \"main\", function_type = (!hal.buffer_view, !hal.fence, i1) -> "
      "!hal.buffer_view}> ({\n"
      "^bb0(%buffer: !hal.buffer_view, %fence: !hal.fence, %ok: i1):\n"
      "  %x = \"hal.tensor.import\"(%buffer, %fence) : (!hal.buffer_view, !hal.fence) -> !t\n"
      "  %unused = arith.constant dense_resource<__elided__> : !t\n"
      "  %w = arith.constant dense_resource<__elided__> : !t\n"
      "  cf.assert %ok, \"not ok\"\n"
      "  %0 = arith.addf %x, %w : !t\n"
      "  %1 = \"hal.tensor.export\"(%0) : (!t) -> !hal.buffer_view\n"
      "  \"util.return\"(%1) : (!hal.buffer_view) -> ()\n"
      "}) : () -> ()\n",
      &executable, &(Diag){0}));
  ck_assert_uint_eq(executable.argument_count, 2);
  ck_assert_uint_eq(executable.result_count, 1);
  const Body *body = body_at(&it.ir, root_op(&it, 1)->generic.body);
  SourceOp where;
  ck_assert_str_eq(import_assert_message(it.import, body->at[body->count - 1].bits, &where), "not ok");
  ck_assert_uint_eq(where.line, 7);
  Text name = {0};
  executable_leaf_name(
      &executable,
      program_op(&it.program, &it.ir, program_operand(&it.program, it.program.roots.at[0].value, 1)), &name);
  ck_assert_str_eq(name.at, "elided 1 tensor<2xf32>");
  vec_free(&name);
  release(&it);
}
END_TEST

static void expect_not_executable(const char *text, const char *error) {
  Imported it;
  Executable executable;
  Diag diag = {0};
  ck_assert(!import_executable(&it, text, &executable, &diag));
  CHECK_HAS(&diag.messages, error);
  diag_free(&diag);
  release(&it);
}

START_TEST(what_cannot_run_is_located) {
  expect_not_executable("func.func @f() -> f32 {\n%0 = \"some.op\"() : () -> f32\nreturn %0 : f32 }",
                        "in.mlir:2:6: error: 'some.op' cannot be run");
  expect_not_executable("func.func @f(%c: i1) -> i1 {\nscf.if %c { }\nreturn %c : i1 }", "depends on data");
  expect_not_executable("func.func @f() -> i1 {\n%0 = call @f() : () -> i1\nreturn %0 : i1 }",
                        "nest too deeply");
  expect_not_executable("func.func private @f() -> i1", "no public function with results");
}
END_TEST

START_TEST(input_comments_belong_to_the_next_function) {
  const char *text =
      "// inputs: 9\nfunc.func @a()\n // inputs: _\r\n// inputs: 2x3xf32, -0.5, xi32=0..4\nfunc.func @b()\n"
      "// inputs: 2x\nfunc.func @c()";
  Source source = {"in.mlir", text, strlen(text)};
  ArgumentHints hints = {0};
  Diag diag = {0};
  ck_assert(!executable_read_hints(&source, "b", 2, &hints, &diag) && !diag_failed(&diag));
  ck_assert(executable_read_hints(&source, "b", 1, &hints, &diag));
  ck_assert_uint_eq(hints.count, 3);
  ck_assert(hints.at[0].has_shape && hints.at[0].rank == 2 && hints.at[0].dims[1] == 3);
  ck_assert(hints.at[1].has_value && hints.at[1].real == -0.5);
  ck_assert(hints.at[2].has_shape && !hints.at[2].rank && hints.at[2].has_range && hints.at[2].high == 4);
  ck_assert(!executable_read_hints(&source, "c", 0, &hints, &diag));
  CHECK_HAS(&diag.messages, "in.mlir:6:12: error:");
  diag_free(&diag);
  vec_free(&hints);
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("mlir_import", types_carry_all_that_is_known,
                    a_destination_counts_if_part_of_it_may_remain, opaque_ops_cut_epochs,
                    constants_have_data_only_if_it_is_there, weights_come_in_many_ways,
                    known_control_flow_is_followed, buffers_asserts_and_missing_weights_are_executable,
                    what_cannot_run_is_located, input_comments_belong_to_the_next_function);
}
