#include "base/memory.h"
#include "tests/support/mlir_check.h"
#include "tests/unit/unit.h"

static void expect_parts(Text out, const char *const *parts) {
  for (; *parts; parts++) {
    if (**parts == '!')
      CHECK_LACKS(&out, *parts + 1);
    else
      CHECK_HAS(&out, *parts);
  }
  vec_free(&out);
}

/* A part that begins with '!' must be absent. */
#define PARTS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void expect_trip(const char *text, ProgramChange change, bool lower_packs, const char *const *parts) {
  Text out = check_round_trip(text, change, lower_packs);
  check_same_results(text, out.at);
  expect_parts(out, parts);
}

START_TEST(named_ops_keep_their_names) {
  expect_trip(
      "!image = tensor<1x5x5x2xf32>\n"
      "!out = tensor<1x2x2x2xf32>\n"
      "func.func @f(%x: !image, %w: tensor<2x2x2x2xf32>, %o: !out, %q: tensor<2x2xi8>, %s: tensor<2x2xi32>)\n"
      "    -> (!out, tensor<2x2xi32>) {\n"
      "  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<2> : "
      "tensor<2xi64>}\n"
      "    ins(%x, %w : !image, tensor<2x2x2x2xf32>) outs(%o : !out) -> !out\n"
      "  %1 = linalg.reciprocal ins(%0 : !out) outs(%o : !out) -> !out\n"
      "  %2 = linalg.softmax dimension(3) ins(%1 : !out) outs(%o : !out) -> !out\n"
      "  %3 = arith.mulf %2, %2 fastmath<nnan,contract> : !out\n"
      "  %zero_point = arith.constant 3 : i32\n"
      "  %4 = linalg.quantized_matmul ins(%q, %q, %zero_point, %zero_point : tensor<2x2xi8>, tensor<2x2xi8>, "
      "i32, i32)\n"
      "    outs(%s : tensor<2x2xi32>) -> tensor<2x2xi32>\n"
      "  return %3, %4 : !out, tensor<2x2xi32>\n"
      "}\n",
      NULL, false,
      PARTS("linalg.conv_2d_nhwc_hwcf", "strides = dense<2>", "linalg.reciprocal", "linalg.softmax",
            "fastmath<nnan,contract>", "linalg.quantized_matmul", "!linalg.generic"));
}
END_TEST

static void expect_contraction(const char *maps, const char *iterators, const char *types,
                               const char *combine, const char *name) {
  Text text = {0};
  text_printf(&text,
              "%s\nfunc.func @f(%%a: !a, %%b: !b, %%c: !c) -> !c {\n"
              "%%0 = linalg.generic {indexing_maps = [%s], iterator_types = [%s]} ins(%%a, %%b : !a, !b) "
              "outs(%%c : !c) {\n"
              "^bb0(%%x: f16, %%y: f32, %%z: f32): %%w = arith.extf %%x : f16 to f32\n"
              "%%p = arith.mulf %%y, %%w fastmath<none> : f32\n%%s = %s %%p, %%z : f32\nlinalg.yield %%s : "
              "f32 } -> !c\n"
              "return %%0 : !c }",
              types, maps, iterators, combine);
  expect_trip(text.at, NULL, false, PARTS(name));
  vec_free(&text);
}

START_TEST(contractions_are_recognized) {
  const char *matmul =
      "affine_map<(m,n,k) -> (m,k)>, affine_map<(m,n,k) -> (k,n)>, affine_map<(m,n,k) -> (m,n)>";
  const char *loops = "\"parallel\", \"parallel\", \"reduction\"";
  const char *types = "!a = tensor<2x3xf16> !b = tensor<3x4xf32> !c = tensor<2x4xf32>";
  expect_contraction(matmul, loops, types, "arith.addf", "linalg.matmul");
  expect_contraction(matmul, loops, types, "arith.subf", "linalg.generic");
  expect_contraction("affine_map<(m,n,k,a,b,c) -> (m,k,a,c)>, affine_map<(m,n,k,a,b,c) -> (n,k,b,c)>, "
                     "affine_map<(m,n,k,a,b,c) -> (m,n,a,b)>",
                     "\"parallel\", \"parallel\", \"reduction\", \"parallel\", \"parallel\", \"reduction\"",
                     "!a = tensor<2x3x4x2xf16> !b = tensor<1x3x5x2xf32> !c = tensor<2x1x4x5xf32>",
                     "arith.addf", "linalg.mmt4d");
  expect_contraction("affine_map<(n,k) -> (k)>, affine_map<(n,k) -> (k,n)>, affine_map<(n,k) -> (n)>",
                     "\"parallel\", \"reduction\"",
                     "!a = tensor<3xf16> !b = tensor<3x4xf32> !c = tensor<4xf32>", "arith.addf",
                     "linalg.vecmat");
}
END_TEST

START_TEST(siblings_and_asserts_stay_one_op) {
  Text out = check_round_trip(
      "#id = affine_map<(i) -> (i)>\n"
      "!t = tensor<3xi32>\n"
      "func.func @f(%a: !t, %table: !t, %limit: i32) -> (!t, !t) {\n"
      "  %0:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = [\"parallel\"]}\n"
      "      ins(%a : !t) outs(%a, %a : !t, !t) {\n"
      "    ^bb0(%x: i32, %y: i32, %z: i32):\n"
      "    %i = arith.index_cast %x : i32 to index\n"
      "    %v = tensor.extract %table[%i] : !t\n"
      "    %s = arith.addi %x, %z overflow<nsw> : i32\n"
      "    linalg.yield %v, %s : i32, i32\n"
      "  } -> (!t, !t)\n"
      "  %unused = linalg.generic {indexing_maps = [#id], iterator_types = [\"parallel\"]} outs(%a : !t) {\n"
      "    ^bb0(%x: i32):\n"
      "    %ok = arith.cmpi slt, %x, %limit : i32\n"
      "    cf.assert %ok, \"too large\"\n"
      "    linalg.yield %x : i32\n"
      "  } -> !t\n"
      "  return %0#1, %0#0 : !t, !t\n"
      "}\n",
      NULL, false);
  ck_assert_uint_eq(check_count(&out, "linalg.generic"), 2);
  expect_parts(out, PARTS("return %1#1, %1#0", "overflow<nsw>", "\"too large\"", "tensor.extract %arg1"));
}
END_TEST

static const char DYNAMIC[] =
    "// inputs: 7x6xf32, 4\n"
    "func.func @f(%a: tensor<?x?xf32>, %n: index) -> (tensor<?x?xf32>, tensor<?x?x?xf32>, tensor<?xf32>) {\n"
    "  %c0 = arith.constant 0 : index\n"
    "  %c1 = arith.constant 1 : index\n"
    "  %pad = arith.constant -0.0 : f32\n"
    "  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>\n"
    "  %columns = tensor.dim %a, %c1 : tensor<?x?xf32>\n"
    "  %tiles = affine.apply affine_map<()[r, n] -> (r ceildiv n)>()[%rows, %n]\n"
    "  %e = tensor.empty(%columns, %tiles, %n) : tensor<?x?x?xf32>\n"
    "  %0 = linalg.pack %a padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0]\n"
    "    inner_tiles = [%n] into %e {some.note} : tensor<?x?xf32> -> tensor<?x?x?xf32>\n"
    "  %1 = linalg.negf ins(%0 : tensor<?x?x?xf32>) outs(%e : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>\n"
    "  %2 = linalg.unpack %1 outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%n]\n"
    "    into %a : tensor<?x?x?xf32> -> tensor<?x?xf32>\n"
    "  %3 = tensor.pad %2 nofold low[%n, 0] high[1, %n] {\n"
    "    ^bb0(%i: index, %j: index): tensor.yield %pad : f32 } : tensor<?x?xf32> to tensor<?x?xf32>\n"
    "  %left = affine.min affine_map<(c, n) -> (c - n, 3)>(%columns, %n)\n"
    "  %4 = tensor.extract_slice %a[2, %n][1, %left][1, 1] : tensor<?x?xf32> to tensor<?xf32>\n"
    "  %5 = tensor.insert_slice %4 into %3[0, 1][%left, 1][2, 1] : tensor<?xf32> into tensor<?x?xf32>\n"
    "  %none = tensor.extract_slice %a[%rows, 0][0, %columns][1, 1] : tensor<?x?xf32> to tensor<0x?xf32>\n"
    "  %6 = tensor.concat dim(0) %a, %none : (tensor<?x?xf32>, tensor<0x?xf32>) -> tensor<?x?xf32>\n"
    "  %7 = tensor.collapse_shape %6 [[0, 1]] {some.mark = 1} : tensor<?x?xf32> into tensor<?xf32>\n"
    "  return %5, %0, %7 : tensor<?x?xf32>, tensor<?x?x?xf32>, tensor<?xf32>\n"
    "}\n";

START_TEST(dynamic_sizes_and_attributes_come_back) {
  expect_trip(DYNAMIC, NULL, false,
              PARTS("linalg.pack", "{some.note}", "nofold", "some.mark = 1", "affine.min", "!tensor.cast"));
  expect_trip(DYNAMIC, NULL, true, PARTS("linalg.transpose", "some.note", "!pack"));
}
END_TEST

static SizeId known_symbol(void *ir, SizeId id) {
  const Size *symbol = size_at(ir, id);
  return size_constant(ir, symbol->kind == SIZE_INDEX ? 4 : 7 - symbol->value);
}

static SizeId known_size(void *ir, SizeId id) {
  return size_substitute(ir, id, &(SizeMapper){known_symbol, ir});
}

static void make_static(Ir *ir, Program *program) {
  vec_each (value, &program->values) value->op = op_map_sizes(ir, value->op, &(SizeMapper){known_size, ir});
}

START_TEST(sizes_may_become_static) {
  expect_trip(DYNAMIC, make_static, false,
              PARTS("tensor<6x2x4xf32>", "linalg.negf", "{some.note}", "nofold", "some.mark", "!tensor.dim"));
  expect_trip(DYNAMIC, make_static, true, PARTS("tensor<8x6xf32>", "!pack"));
}
END_TEST

START_TEST(tiled_loops_stay_in_place) {
  expect_trip("func.func @f(%a: tensor<6xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {\n"
              "  %c0 = arith.constant 0 : index\n"
              "  %c2 = arith.constant 2 : index\n"
              "  %c6 = arith.constant 6 : index\n"
              "  %loose = tensor.cast %a : tensor<6xf32> to tensor<?xf32>\n"
              "  %0 = scf.for %i = %c0 to %c6 step %c2 iter_args(%out = %b) -> tensor<6xf32> {\n"
              "    %x = tensor.extract_slice %loose[%i][%c2][1] : tensor<?xf32> to tensor<?xf32>\n"
              "    %tile = tensor.extract_slice %out[%i][%c2][1] : tensor<6xf32> to tensor<?xf32>\n"
              "    %y = linalg.abs ins(%x : tensor<?xf32>) outs(%tile : tensor<?xf32>) -> tensor<?xf32>\n"
              "    %new = tensor.insert_slice %y into %out[%i][%c2][1] : tensor<?xf32> into tensor<6xf32>\n"
              "    scf.yield %new : tensor<6xf32>\n"
              "  }\n"
              "  return %0 : tensor<6xf32>\n"
              "}\n",
              NULL, false, PARTS("outs(%extracted_slice", "into %arg3[%arg2] [2]", "!tensor.empty", "!?"));
}
END_TEST

START_TEST(affine_loops_and_other_blocks_stay_valid) {
  expect_parts(
      check_round_trip("func.func @f(%a: tensor<?xf32>, %m: memref<?xf32>, %n: index) -> tensor<?xf32> {\n"
                       "  %0 = arith.negf %a : tensor<?xf32>\n"
                       "  affine.for %i = 0 to 4 {\n"
                       "    %j = affine.apply affine_map<(i)[n] -> (i * n)>(%i)[%n]\n"
                       "    %x = tensor.extract %0[%j] : tensor<?xf32>\n"
                       "    affine.store %x, %m[%j] : memref<?xf32>\n"
                       "  }\n"
                       "  %1 = math.exp %0 : tensor<?xf32>\n"
                       "  cf.br ^next\n"
                       "^next:\n"
                       "  return %1 : tensor<?xf32>\n"
                       "}\n",
                       NULL, false),
      PARTS("affine.store", "math.exp"));
}
END_TEST

enum { FOLDED_COUNT = 1 << 15 };

static void fold_roots(Ir *ir, Program *program) {
  vec_each (root, &program->roots) {
    Op op = op_blank(OP_CONSTANT, program_op(program, ir, root->value)->type);
    op.number = (uint32_t)program->constants.count;
    int32_t *data = NEW(int32_t, FOLDED_COUNT);
    data[1] = 5;
    vec_push(&program->constants, (Constant){true, data});
    root->value = program_add(program, ir, op_intern(ir, &op), NULL);
  }
}

START_TEST(folded_constants_replace_their_sources) {
  Text out = check_round_trip("func.func @f() -> (tensor<2xi32>, tensor<32768xi32>) {\n"
                              "  %small = arith.constant dense<[8, 9]> : tensor<2xi32>\n"
                              "  %large = arith.constant dense_resource<__elided__> : tensor<32768xi32>\n"
                              "  %0 = arith.muli %small, %small : tensor<2xi32>\n"
                              "  %1 = arith.muli %large, %large : tensor<32768xi32>\n"
                              "  return %0, %1 : tensor<2xi32>, tensor<32768xi32>\n"
                              "}\n",
                              fold_roots, false);
  Tensors results = check_run(out.at, "");
  ck_assert_uint_eq(tensor_get(&results.at[1], 1).value.bits, 5);
  check_free_tensors(&results);
  expect_parts(out, PARTS("dense<[0, 5]>", "dense_resource<folded>", "__elided__", "![8, 9]", "!muli"));
}
END_TEST

/* Deals the factors out to a random number of dimensions, in a random order. */
static TypeId random_shape(Ir *ir, const SizeId *factors, uint32_t count, Random *random) {
  uint32_t rank = (count > 0) + random_below(random, 4);
  SizeId dims[IR_MAX_RANK];
  for (uint32_t i = 0; i < rank; i++) dims[i] = size_constant(ir, 1);
  for (uint32_t i = 0; i < count; i++) {
    SizeId *dim = &dims[random_below(random, rank)];
    *dim = size_mul(ir, *dim, factors[i]);
  }
  return type_tensor(ir, ELEMENT_F32, rank, dims);
}

static ValueId add_reshape(Ir *ir, Program *program, ValueId source, TypeId type) {
  return program_add(program, ir, op_simple(ir, OP_RESHAPE, type, &program_op(program, ir, source)->type),
                     &source);
}

START_TEST(any_two_shapes_reshape) {
  Random random = {1};
  for (int round = 0; round < 24; round++) {
    Ir ir = {0};
    Program program = {0};
    uint32_t rank = random_below(&random, 5);
    SizeId factors[] = {size_constant(&ir, 2), size_dim(&ir, 0, 1), size_constant(&ir, 2),
                        size_dim(&ir, 0, 3)};
    TypeId type = type_tensor(&ir, ELEMENT_F32, rank, factors);
    ValueId value = program_add_input(&program, &ir, (Input){.type = type});
    for (int step = 0; step < 6; step++)
      value = add_reshape(&ir, &program, value, random_shape(&ir, factors, rank, &random));
    vec_push(&program.roots, (Root){add_reshape(&ir, &program, value, type), 0});
    Text out = check_print(export_module(&ir, &program, "f", NULL)), same = {0};
    text_printf(&same,
                "// inputs: %.*sf32\nfunc.func @f(%%a: tensor<%.*sf32>) -> tensor<%.*sf32> { return %%a : "
                "tensor<%.*sf32> }",
                (int)rank * 2, "2x3x2x5x", (int)rank * 2, "2x?x2x?x", (int)rank * 2, "2x?x2x?x",
                (int)rank * 2, "2x?x2x?x");
    check_same_results(same.at, out.at);
    vec_free(&out);
    vec_free(&same);
    program_free(&program);
    ir_free(&ir);
  }
}
END_TEST

/* Drops the pooling window, whose only job is to bound a loop. */
static void drop_window(Ir *ir, Program *program) {
  Value *value = program_value(program, program->roots.at[0].value);
  Op op = *op_at(ir, value->op);
  op.operands[1] = op.operands[0];
  op.generic.maps[1] = map_identity(ir, 0);
  program->operands.at[value->first_operand + 1] = program->operands.at[value->first_operand];
  value->op = op_intern(ir, &op);
}

START_TEST(a_loop_without_an_operand_keeps_its_size) {
  expect_trip("func.func @f(%x: tensor<1x7x1xf32>, %window: tensor<3xf32>, %o: tensor<1x5x1xf32>) -> "
              "tensor<1x5x1xf32> {\n"
              "  %0 = linalg.pooling_nwc_sum ins(%x, %window : tensor<1x7x1xf32>, tensor<3xf32>)\n"
              "    outs(%o : tensor<1x5x1xf32>) -> tensor<1x5x1xf32>\n"
              "  return %0 : tensor<1x5x1xf32>\n"
              "}\n",
              drop_window, false, PARTS("tensor.empty() : tensor<3xi8>", "!pooling"));
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("mlir_export", named_ops_keep_their_names, contractions_are_recognized,
                    siblings_and_asserts_stay_one_op, dynamic_sizes_and_attributes_come_back,
                    sizes_may_become_static, tiled_loops_stay_in_place,
                    affine_loops_and_other_blocks_stay_valid, folded_constants_replace_their_sources,
                    any_two_shapes_reshape, a_loop_without_an_operand_keeps_its_size);
}
