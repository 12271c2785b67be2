#include "cost/iree.h"
#include "cost/model.h"
#include "cost/specimen.h"
#include "tests/unit/unit.h"

static double seconds_of(Ir *ir, Group group) {
  Machine machine = {.kernels.target = kernel_target(ISA_AVX512),
                     .threads = 1,
                     .last_level_bytes = 32 << 20,
                     .runs_iree = true};
  Sample sample;
  ck_assert(sample_of_group(&machine, &(CostScope){.ir = ir}, &group, &sample));
  Model model = model_prior();
  return model_predict(&model, &sample.features, NULL);
}

static Group product(Ir *ir, const char *formula, int64_t rows) {
  Einsum einsum = {formula,
                   {['m'] = rows, ['n'] = 32, ['k'] = 64, ['h'] = 8, ['w'] = 8, ['r'] = 3, ['s'] = 3},
                   1,
                   ELEMENT_F32,
                   ELEMENT_F32};
  return specimen_einsum(ir, &einsum, SPECIMEN_PRODUCT);
}

static Group tiling(Ir *ir, OpKind kind, int64_t columns, int64_t tile_rows, int64_t tile_columns) {
  return specimen_pack(ir, kind, ELEMENT_F32, (int64_t[]){768, columns}, (int64_t[]){tile_rows, tile_columns},
                       false);
}

/* The first is the pack of ViT's 197 patches. */
START_TEST(tilings_that_iree_refuses_are_dear) {
  Ir ir = {0};
  ck_assert(seconds_of(&ir, tiling(&ir, OP_PACK, 197, 64, 16)) > 1);
  ck_assert(seconds_of(&ir, tiling(&ir, OP_UNPACK, 8, 256, 128)) > 1);
  ck_assert(seconds_of(&ir, tiling(&ir, OP_PACK, 208, 64, 16)) < 1e-3);
  ck_assert(seconds_of(&ir, tiling(&ir, OP_PACK, 197, 1, 16)) < 1e-3);
  ck_assert(seconds_of(&ir, tiling(&ir, OP_UNPACK, 197, 64, 16)) < 1e-3);
  ir_free(&ir);
}

START_TEST(a_large_tile_without_padding_is_respelled) {
  Ir ir = {0};
  Program program = {0};
  Group pack = tiling(&ir, OP_PACK, 256, 128, 128);
  ck_assert(iree_refuses_tiling(&ir, op_at(&ir, pack.main)) && seconds_of(&ir, pack) < 1e-3);
  ValueId input = program_add_input(&program, &ir, (Input){.type = op_at(&ir, pack.main)->operands[0]});
  vec_push(&program.roots, (Root){.value = program_add(&program, &ir, pack.main, &input)});
  iree_respell(&ir, &program);
  vec_each (value, &program.values) ck_assert(!iree_refuses_tiling(&ir, op_at(&ir, value->op)));
  ck_assert(SAME(program_op(&program, &ir, program.roots.at[0].value)->type, op_at(&ir, pack.main)->type));
  program_free(&program);
  ir_free(&ir);
}

static SizeId with_dynamic_rows(void *ir, SizeId size) {
  return size_is(ir, size, 128) ? size_dim(ir, 0, 0) : size;
}

START_TEST(ragged_and_dynamic_rows_are_slower) {
  Ir ir = {0};
  ck_assert(seconds_of(&ir, product(&ir, "mk,kn>mn", 49)) >
            2 * seconds_of(&ir, product(&ir, "mk,kn>mn", 56)));
  Group dynamic = product(&ir, "mk,kn>mn", 128);
  dynamic.main = op_map_sizes(&ir, dynamic.main, &(SizeMapper){with_dynamic_rows, &ir});
  dynamic.init = op_map_sizes(&ir, dynamic.init, &(SizeMapper){with_dynamic_rows, &ir});
  ck_assert(seconds_of(&ir, dynamic) > 1.4 * seconds_of(&ir, product(&ir, "mk,kn>mn", SIZE_ASSUMED)));
  ir_free(&ir);
}

START_TEST(only_named_convolutions_are_fast) {
  Ir ir = {0};
  double channels_last = seconds_of(&ir, product(&ir, "HWk,rskn>hwn", 1));
  ck_assert(seconds_of(&ir, product(&ir, "kHW,nkrs>nhw", 1)) < 6 * channels_last);
  ck_assert(seconds_of(&ir, product(&ir, "HWk,krsn>hwn", 1)) > 10 * channels_last);
  ck_assert(seconds_of(&ir, product(&ir, "HW,nrs>nhw", 1)) > 10 * channels_last / 64);
  ir_free(&ir);
}

START_TEST(narrow_products_are_fast_only_in_the_proposed_tile) {
  Ir ir = {0};
  Tile tiles[TILE_MAX_PROPOSALS];
  Target target = kernel_target(ISA_AVX512);
  ContractionShape shape = {1, 49, 512, 512, 1, ELEMENT_BF16, ELEMENT_F32, .rhs_is_weight = true};
  ck_assert_uint_eq(iree_tile_candidates(&target, &shape, tiles), 1);
  ck_assert(3 * seconds_of(&ir, specimen_product(&ir, &shape, tiles[0], false)) <
            seconds_of(&ir, specimen_product(&ir, &shape, (Tile){0}, false)));
  ir_free(&ir);
}

START_TEST(rows_are_packed_with_little_padding) {
  static const uint32_t rows_and_tiles[][2] = {{1, 1}, {49, 7}, {128, 16}, {197, 8}, {1500, 16}};
  Target target = kernel_target(ISA_AVX512);
  for (size_t i = 0; i < sizeof rows_and_tiles / sizeof *rows_and_tiles; i++) {
    Tile tiles[TILE_MAX_PROPOSALS];
    ContractionShape shape = {1, rows_and_tiles[i][0], 768,         768,
                              1, ELEMENT_F32,          ELEMENT_F32, .rhs_is_weight = true};
    ck_assert(iree_tile_candidates(&target, &shape, tiles));
    ck_assert_uint_eq(tiles[0].m, rows_and_tiles[i][1]);
  }
}

Suite *unit_suite(void) {
  return UNIT_SUITE("iree", tilings_that_iree_refuses_are_dear, a_large_tile_without_padding_is_respelled,
                    ragged_and_dynamic_rows_are_slower, only_named_convolutions_are_fast,
                    narrow_products_are_fast_only_in_the_proposed_tile, rows_are_packed_with_little_padding);
}
