#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/random.h"
#include "cost/accuracy.h"
#include "cost/design.h"
#include "cost/specimen.h"
#include "cost/state.h"
#include "pipeline/workspace.h"
#include "tests/support/store_scratch.h"
#include "tests/unit/unit.h"
#include <math.h>

static Profile *open_named(const char *name) {
  Diag diag = {0};
  Profile *profile = profile_open(&(ProfileOptions){.name = name}, &diag);
  ck_assert_msg(profile, "%s", text_string(&diag.messages));
  return profile;
}

static ContractionShape matmul(int64_t m, int64_t n, int64_t k) {
  return (ContractionShape){1, m, n, k, 1, ELEMENT_F32, ELEMENT_F32, .rhs_is_weight = true};
}

static double cost_of(const Profile *profile, Ir *ir, Group group) {
  return profile_price(profile, &(CostScope){.ir = ir}, &group).cost;
}

static int64_t ten(const void *context, const Size *symbol) {
  (void)context, (void)symbol;
  return 10;
}

START_TEST(bytes_counts_what_is_written_and_an_eighth_of_the_work) {
  Profile *profile = open_named("bytes");
  Ir ir = {0};
  ContractionShape shape = matmul(4, 8, 16);
  Group product = specimen_product(&ir, &shape, (Tile){0}, false);
  ck_assert(cost_of(profile, &ir, group_of(product.main)) == 128 + 128);
  ck_assert(cost_of(profile, &ir, product) == 128 + 128 + 128);
  const int64_t dims[] = {2, 3, 8};
  ck_assert(cost_of(profile, &ir, specimen_move(&ir, OP_SLICE, dims)) == 0);
  ck_assert(cost_of(profile, &ir, specimen_move(&ir, OP_PAD, dims)) == 320);
  ck_assert(cost_of(profile, &ir, specimen_move(&ir, OP_SOFTMAX, dims)) == 192 + 30);
  Einsum transpose = {"mn>nm", {['m'] = 3, ['n'] = 5}, 1, ELEMENT_I8, ELEMENT_I8};
  ck_assert(cost_of(profile, &ir, specimen_einsum(&ir, &transpose, SPECIMEN_COPY)) == 15);
  TypeId scalar = type_scalar(&ir, ELEMENT_F32);
  SizeId size = size_dim(&ir, 0, 0);
  Group fill = group_of(op_simple(&ir, OP_FILL, type_tensor(&ir, ELEMENT_F32, 1, &size), &scalar));
  ck_assert(cost_of(profile, &ir, fill) == 4 * SIZE_ASSUMED);
  ck_assert(profile_price(profile, &(CostScope){.ir = &ir, .symbols = &(Symbols){ten, NULL}}, &fill).cost ==
            40);
  ck_assert_uint_eq(profile_propose_tiles(profile, &shape, (Tile[TILE_MAX_PROPOSALS]){0}), 0);
  ir_free(&ir);
  profile_close(profile);
}

START_TEST(work_on_weights_is_reported_apart) {
  Profile *profile = open_named("bytes");
  Ir ir = {0};
  OpId pad = specimen_move(&ir, OP_PAD, (int64_t[]){2, 3, 8}).main;
  TypeId type = op_at(&ir, pad)->operands[0];
  Program program = {0};
  ValueId zero = program_add(&program, &ir, op_splat(&ir, type_scalar(&ir, ELEMENT_F32), 0), NULL);
  for (int i = 0; i < 3; i++) {
    ValueId input = program_add_input(&program, &ir, (Input){type, .is_weight = i == 0});
    vec_push(&program.roots, (Root){.value = program_add(&program, &ir, pad, (ValueId[]){input, zero})});
  }
  CostScope scope = cost_scope(&ir, &program, NULL);
  ProgramCost cost = profile_price_program(profile, &scope, &program, NULL);
  ck_assert(cost.call == 640 && cost.weights == 320 && cost.guessed == 0);
  program_free(&program);
  ir_free(&ir);
  profile_close(profile);
}

/* Times come from a hidden model far from the prior, with noise, and with one in twenty badly disturbed. */
START_TEST(fitting_recovers_a_hidden_model_despite_outliers) {
  enum { SEEN = 256, UNSEEN = 128 };
  Machine machine = {.kernels.target = kernel_target(ISA_AVX2), .threads = 1, .last_level_bytes = 8 << 20};
  Random random = {1};
  Model hidden = model_prior();
  for (uint32_t term = 0; term < FEATURE_COUNT; term++) {
    double factor = exp(2 * random_unit(&random));
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++)
      hidden.at[kind][term] *= factor * (0.7 + 0.6 * random_unit(&random));
  }
  Ir ir = {0};
  Observation seen[SEEN];
  for (uint32_t i = 0; i < SEEN; i++) {
    seen[i].features = design_sample(&machine, &ir, i).features;
    seen[i].seconds =
        model_predict(&hidden, &seen[i].features, NULL) * (i % 20 ? 0.98 + 0.04 * random_unit(&random) : 3);
  }
  Model fitted = model_fit(seen, SEEN);
  Predictions predictions = {0};
  for (uint32_t i = SEEN; i < SEEN + UNSEEN; i++) {
    Features features = design_sample(&machine, &ir, i).features;
    vec_push(&predictions, (Prediction){features.kind, "", model_predict(&hidden, &features, NULL),
                                        model_predict(&fitted, &features, NULL)});
  }
  Accuracy accuracy = accuracy_of(&predictions, KIND_COUNT);
  ck_assert_double_lt(accuracy.median, 0.025);
  ck_assert_double_lt(accuracy.ninth_decile, 0.12);
  vec_free(&predictions);
  ir_free(&ir);
}

START_TEST(signatures_do_not_depend_on_the_pool) {
  Machine machine = {.kernels.target = kernel_target(ISA_NEON), .threads = 1, .last_level_bytes = 8 << 20};
  Ir shared = {0};
  for (uint32_t i = 0; i < 200; i++) {
    Ir own = {0};
    Sample alone = design_sample(&machine, &own, i);
    Sample among = design_sample(&machine, &shared, i);
    ck_assert_uint_eq(strlen(alone.signature.hex), 32);
    ck_assert_str_eq(alone.signature.hex, among.signature.hex);
    ir_free(&own);
  }
  ir_free(&shared);
}

static Sample sample_of(const Profile *profile, Ir *ir, Group group) {
  Sample sample;
  ck_assert(sample_of_group(&profile->machine, &(CostScope){.ir = ir}, &group, &sample));
  return sample;
}

static void pretend_measured(Profile *profile, const Sample *sample, double seconds) {
  profile_learn(profile, sample->signature.hex,
                (Measurement){{sample->features, seconds}, "a \"kernel\"", 0});
}

static Group main_only(Group group) {
  return (Group){.main = group.main, .init = NO_OP, .epilogue = NO_OP, .weights = group.weights};
}

START_TEST(a_guessed_group_is_cheaper_than_its_parts) {
  Profile *profile = open_named("host");
  Ir ir = {0};
  ContractionShape shape = matmul(64, 128, 128);
  Group whole = specimen_product(&ir, &shape, (Tile){0}, true);
  ck_assert(!SAME(whole.init, NO_OP) && !SAME(whole.epilogue, NO_OP));
  Sample product = sample_of(profile, &ir, main_only(whole));
  pretend_measured(profile, &product, 1e-9);
  double apart = cost_of(profile, &ir, product.group) + cost_of(profile, &ir, group_of(whole.init)) +
                 cost_of(profile, &ir, group_of(whole.epilogue));
  ck_assert(cost_of(profile, &ir, whole) < apart);
  ck_assert_double_eq_tol(cost_of(profile, &ir, whole), apart, 1e-9);
  ir_free(&ir);
  profile_close(profile);
}

START_TEST(a_measurement_overrides_its_guess_and_corrects_its_relatives) {
  Profile *profile = open_named("host");
  Ir ir = {0};
  ContractionShape shape = matmul(128, 512, 256);
  ContractionShape other = matmul(64, 64, 64);
  Sample winner =
      sample_of(profile, &ir, main_only(specimen_product(&ir, &shape, (Tile){1, 32, 1, TILE_RHS}, false)));
  Group relative = main_only(specimen_product(&ir, &shape, (Tile){8, 32, 1, TILE_ALL}, false));
  Group stranger = specimen_product(&ir, &other, (Tile){0}, false);
  PriceCache cache = {.profile = profile, .scope.ir = &ir};
  Price before[] = {price_cached(&cache, &winner.group), price_cached(&cache, &relative),
                    price_cached(&cache, &stranger)};
  Fingerprint fingerprint = profile_fingerprint(profile);
  double seconds = 1.3 * model_predict(&profile->model, &winner.features, NULL);
  pretend_measured(profile, &winner, seconds);
  pretend_measured(profile, &winner, 2 * before[0].cost);
  Price after = price_cached(&cache, &winner.group);
  ck_assert(before[0].guessed && !after.guessed);
  ck_assert_double_eq_tol(after.cost, seconds, 1e-7);
  ck_assert_double_eq_tol(price_cached(&cache, &relative).cost / before[1].cost, 1.22, 0.01);
  ck_assert(price_cached(&cache, &stranger).cost == before[2].cost);
  ck_assert(profile_fingerprint(profile).low != fingerprint.low);
  price_cache_free(&cache);
  ir_free(&ir);
  profile_close(profile);
}

START_TEST(an_exported_profile_prices_alike_without_a_compiler) {
  Profile *host = open_named("host");
  Ir ir = {0};
  for (uint32_t i = 0; i < 40; i++) {
    Sample sample = sample_of(host, &ir, design_sample(&host->machine, &ir, i).group);
    pretend_measured(host, &sample, profile_price_sample(host, &sample).cost * (1 + i / 30.0));
  }
  ck_assert(profile_refit(host, &(Diag){0}));
  Text json = {0};
  text_printf(&json, "\xEF\xBB\xBF");
  profile_export(host, &json);
  ck_assert(file_write("p.json", json.at, json.count, &(Diag){0}));
  setenv("CC", "/nonexistent", 1);
  setenv("PACKSAT_ISA", "portable", 1);
  Profile *file = open_named("p.json");
  ck_assert(!profile_measures(file));
  for (uint32_t i = 0; i < 200; i++) {
    Group group = design_sample(&host->machine, &ir, i).group;
    ck_assert(cost_of(host, &ir, group) == cost_of(file, &ir, group));
  }
  Text again = {0};
  profile_export(file, &again);
  ck_assert(!strcmp(again.at, json.at + 3));
  vec_free(&json);
  vec_free(&again);
  ir_free(&ir);
  profile_close(host);
  profile_close(file);
}

START_TEST(tiles_suit_the_shape) {
  Profile *profile = open_named("host");
  profile->machine.kernels.target = kernel_target(ISA_AVX512);
  profile->machine.kernels.target.dot_int8 = true;
  Tile tiles[TILE_MAX_PROPOSALS];
  ContractionShape shape = matmul(128, 768, 768);
  ck_assert_uint_eq(profile_propose_tiles(profile, &shape, tiles), 2);
  ck_assert(tiles[0].packs == TILE_RHS && tiles[0].n >= 32 && tiles[1].packs == TILE_ALL && tiles[1].m > 1);
  shape.m = 1;
  shape.operand = ELEMENT_I8;
  shape.result = ELEMENT_I32;
  ck_assert_uint_eq(profile_propose_tiles(profile, &shape, tiles), 1);
  ck_assert(tiles[0].packs == TILE_RHS && tiles[0].k == 4);
  shape = matmul(128, 10, 64);
  ck_assert(profile_propose_tiles(profile, &shape, tiles) && tiles[0].n == 16);
  shape.k = 0;
  ck_assert_uint_eq(profile_propose_tiles(profile, &shape, tiles), 0);
  shape = matmul(INT64_MAX, INT64_MAX, INT64_MAX);
  ck_assert_uint_gt(profile_propose_tiles(profile, &shape, tiles), 0);
  profile_close(profile);
}

static size_t measure_in(const char *database, Ir *ir, const Groups *groups, double seconds,
                         Fingerprint *fingerprint) {
  Workspace workspace;
  Diag diag = {0};
  size_t measured = 0;
  bool ok =
      workspace_open_uncalibrated(&workspace, &(WorkspaceOptions){.database = database}, false, &diag) &&
      profile_measure(workspace.profile, &(CostScope){.ir = ir}, groups,
                      &(MeasureOptions){.deadline = clock_seconds() + seconds}, &measured, &diag);
  ck_assert_msg(ok, "%s", text_string(&diag.messages));
  *fingerprint = profile_fingerprint(workspace.profile);
  workspace_close(&workspace);
  return measured;
}

static Program program_of(Ir *ir, OpId op) {
  Program program = {0};
  ValueId operands[IR_MAX_OPERANDS];
  for (uint32_t i = 0; i < op_at(ir, op)->operand_count; i++)
    operands[i] = program_add_input(&program, ir, (Input){.type = op_at(ir, op)->operands[i]});
  vec_push(&program.roots, (Root){.value = program_add(&program, ir, op, operands)});
  return program;
}

START_TEST(an_unmeasured_rival_is_as_much_slower_than_its_guess_as_the_winner_was) {
  Profile *profile = open_named("host");
  Ir ir = {0};
  const CostScope scope = {.ir = &ir};
  Group won = specimen_move(&ir, OP_FILL, (int64_t[]){64, 64, 64}),
        lost = specimen_move(&ir, OP_PAD, (int64_t[]){64, 64, 64});
  Program winner = program_of(&ir, won.main), rival = program_of(&ir, lost.main);
  double guess = cost_of(profile, &ir, lost);
  Sample sample = sample_of(profile, &ir, won);
  pretend_measured(profile, &sample, 3 * cost_of(profile, &ir, won));
  ck_assert_double_eq_tol(profile_price_rival(profile, &scope, &rival, &winner) / guess, 3, 0.01);
  sample = sample_of(profile, &ir, lost);
  pretend_measured(profile, &sample, guess);
  ck_assert_double_eq_tol(profile_price_rival(profile, &scope, &rival, &winner) / guess, 1, 0.01);
  program_free(&winner);
  program_free(&rival);
  ir_free(&ir);
  profile_close(profile);
}

START_TEST(a_measurement_serves_a_product_whose_fill_has_another_shape) {
  Profile *profile = open_named("host");
  Ir ir = {0};
  ContractionShape shape = matmul(8, 32, 16);
  Group product = specimen_product(&ir, &shape, (Tile){0}, false);
  Sample sample = sample_of(profile, &ir, product);
  pretend_measured(profile, &sample, 1e-6);
  Op fill = *op_at(&ir, product.init);
  fill.type = type_static(&ir, ELEMENT_F32, 1, (int64_t[]){shape.m * shape.n});
  product.init = op_intern(&ir, &fill);
  ck_assert(!profile_price(profile, &(CostScope){.ir = &ir}, &product).guessed);
  ir_free(&ir);
  profile_close(profile);
}

START_TEST(kernels_are_measured_once_and_within_the_budget) {
  Ir ir = {0};
  Group fill = specimen_move(&ir, OP_FILL, (int64_t[]){2, 3, 64});
  Group list[] = {fill, specimen_move(&ir, OP_PAD, (int64_t[]){2, 3, 64}), fill};
  Groups groups = {list, COUNT_OF(list), 0};
  Fingerprint first;
  Fingerprint second;
  ck_assert_uint_eq(measure_in("a.db", &ir, &groups, 0, &first), 0);
  ck_assert_uint_eq(measure_in("a.db", &ir, &groups, INFINITY, &first), 2);
  ck_assert_uint_eq(measure_in("a.db", &ir, &groups, INFINITY, &second), 0);
  ck_assert_mem_eq(&first, &second, sizeof first);
  scratch_expect_sql("a.db", "SELECT count(*) FROM measurements", "2\n");
  ir_free(&ir);
}

START_TEST(calibration_succeeds_when_its_time_is_up) {
  Profile *profile = open_named("host");
  ck_assert(profile_calibrate(profile, 0, NULL, &(Diag){0}));
  ck_assert(profile->fitted);
  ck_assert_uint_eq(profile_measurement_count(profile), 8);
  profile_close(profile);
}

Suite *unit_suite(void) {
  return scratch_suite(
      "cost",
      (const TTest *const[]){
          bytes_counts_what_is_written_and_an_eighth_of_the_work, work_on_weights_is_reported_apart,
          fitting_recovers_a_hidden_model_despite_outliers, signatures_do_not_depend_on_the_pool,
          a_measurement_overrides_its_guess_and_corrects_its_relatives,
          an_exported_profile_prices_alike_without_a_compiler, a_guessed_group_is_cheaper_than_its_parts,
          tiles_suit_the_shape, an_unmeasured_rival_is_as_much_slower_than_its_guess_as_the_winner_was,
          a_measurement_serves_a_product_whose_fill_has_another_shape,
          kernels_are_measured_once_and_within_the_budget, calibration_succeeds_when_its_time_is_up, NULL});
}
