/* Runs the cases of tests/rules/, which are parted by `// -----` lines. Comments say what each is for:
 *
 *   // fires: RULE...     these change the graph
 *   // spares: RULE...    these must not
 *   // options: WORD...   `reorder` lifts --exact; `tile=MxNxK` is proposed for each subset of the operands;
 *                         `prove` adds the rules of proofs; `constant-args=LIST` and `keep-contractions`
 *                         are as for `packsat opt`
 *   // inputs: ...        sizes to run on, as for `packsat diff`
 *
 * In every case, all nodes of each class must agree, and random extractions must match the input. */
#include "base/file.h"
#include "base/memory.h"
#include "ir/unify.h"
#include "pipeline/constant_args.h"
#include "pipeline/optimize.h"
#include "pipeline/recipe.h"
#include "pipeline/reference.h"
#include "pipeline/scramble.h"
#include "tests/support/search_check.h"
#include "tests/unit/unit.h"
#include <glob.h>
#include <inttypes.h>

enum { EXTRACTIONS = 3, RANDOM_PROGRAMS = 150, MAX_FILE_BYTES = 1 << 20 };

typedef Vec(char *) Words;

typedef struct {
  Text label, text;
  Words fires, spares, options;
} Case;
typedef Vec(Case) Cases;

static void read_words(const char *text, const char *marker, Words *words) {
  for (const char *at = text; (at = strstr(at, marker));) {
    for (at += strlen(marker); *at == ' '; at += strcspn(at, " \n")) {
      at++;
      vec_push(words, strndup(at, strcspn(at, " \n")));
    }
  }
}

static void free_words(Words *words) {
  vec_each (word, words) free(*word);
  vec_free(words);
}

static void read_file_of_cases(const char *path, Cases *cases) {
  Text text = {0};
  Diag diag = {0};
  if (!file_read(path, MAX_FILE_BYTES, &text, &diag)) ck_abort_msg("%s", text_string(&diag.messages));
  size_t line = 1, counted = 0;
  for (ModuleChunk chunk = {0}; module_next_chunk(&(Source){path, text.at, text.count}, &chunk);) {
    Case read = {0};
    for (; counted < chunk.begin; counted++) line += text.at[counted] == '\n';
    text_printf(&read.label, "%s:%zu", path, line);
    text_append(&read.text, text.at + chunk.begin, chunk.end - chunk.begin);
    read_words(read.text.at, "// fires:", &read.fires);
    read_words(read.text.at, "// spares:", &read.spares);
    read_words(read.text.at, "// options:", &read.options);
    vec_push(cases, read);
  }
  vec_free(&text);
}

static Cases read_cases(void) {
  Cases cases = {0};
  glob_t paths = {0};
  glob("tests/rules/*.mlir", 0, NULL, &paths);
  for (size_t i = 0; i < paths.gl_pathc; i++) read_file_of_cases(paths.gl_pathv[i], &cases);
  globfree(&paths);
  return cases;
}

static void free_cases(Cases *cases) {
  vec_each (one, cases) {
    vec_free(&one->label);
    vec_free(&one->text);
    free_words(&one->fires);
    free_words(&one->spares);
    free_words(&one->options);
  }
  vec_free(cases);
}

typedef struct {
  OptimizeOptions options;
  Tile tile;
  U32Vec constant_args;
} Setup;

static uint32_t propose_subsets(void *tile, const ContractionShape *shape, Tile tiles[TILE_MAX_PROPOSALS]) {
  (void)shape;
  for (uint32_t i = 0; i < TILE_ALL; i++) tiles[i] = *(const Tile *)tile, tiles[i].packs = TILE_ALL - i;
  return TILE_ALL;
}

static void read_option(Setup *setup, char *word) {
  TermOptions *terms = &setup->options.search.terms;
  char *value = strchr(word, '=');
  if (!strcmp(word, "reorder")) {
    terms->exact = false;
  } else if (!strcmp(word, "prove")) {
    terms->normalizes = true;
  } else if (!strcmp(word, "keep-contractions")) {
    terms->keep_contractions = true;
  } else if (value && !strncmp(word, "tile=", strlen("tile="))) {
    setup->tile.m = strtoul(value + 1, &value, 10);
    setup->tile.n = strtoul(value + 1, &value, 10);
    setup->tile.k = strtoul(value + 1, &value, 10);
    terms->tiles = (TileSource){propose_subsets, &setup->tile};
  } else {
    ck_assert_msg(value && !strncmp(word, "constant-args=", strlen("constant-args=")), "no option %s", word);
    ck_assert(constant_args_parse(value + 1, &setup->constant_args, &(Diag){0}));
    setup->options.import = (ImportOptions){setup->constant_args.at, setup->constant_args.count};
  }
}

static Source source_of(const Case *one) { return (Source){one->label.at, one->text.at, one->text.count}; }

static Module *parse(const Case *one) {
  Diag diag = {0};
  Source source = source_of(one);
  Module *module = module_parse(&source, &diag);
  ck_assert_msg(module, "%.2000s", text_string(&diag.messages));
  return module;
}

static void expect_firing(const Case *one, const EGraph *graph, const Words *names, bool fires) {
  vec_each (name, names) {
    uint32_t rule = 0;
    while (rule < egraph_rule_count(graph) && strcmp(egraph_rule(graph, rule)->name, *name) != 0) rule++;
    ck_assert_msg(rule < egraph_rule_count(graph), "%s: no rule is named %s", one->label.at, *name);
    ck_assert_msg((egraph_rule(graph, rule)->applications > 0) == fires, "%s: %s %s", one->label.at, *name,
                  fires ? "did not fire" : "fired");
  }
}

/* Saturates the function's body and checks the graph at each size. Returns whether any could be run. */
static bool check_graph(const Case *one, Module *module, const OptimizeOptions *options) {
  ModuleBlocks blocks = {0};
  Ir ir = {0};
  Program program = {0};
  Search search;
  Diag diag = {0};
  import_list_blocks(module, &blocks);
  if (!blocks.count) return false;
  Import *import = import_block(module, blocks.at, &options->import, &ir, &program);
  ck_assert_msg(!import_summary(import)->opaque.count || !one->spares.count, "%s: an op is left alone: %s",
                one->label.at, import_summary(import)->opaque.at[0].reason);
  unify_sizes(&ir, &program);
  ck_assert(search_open(&search, &ir, &program, &options->search, &diag));
  search_add(&search, &program);
  search_saturate(&search);
  ck_assert_msg(search.stop == EGRAPH_SATURATED, "%s: it does not saturate", one->label.at);

  Source source = source_of(one);
  ArgumentHints hints = {0};
  bool ran = false;
  for (size_t line = 0; executable_read_hints(&source, blocks.at->function, line, &hints, &diag) || !line;
       line++, hints.count = 0)
    ran |= search_check(&search, import, &hints, one->label.at);
  ck_assert_msg(!diag_failed(&diag), "%s", text_string(&diag.messages));
  expect_firing(one, search.terms.graph, &one->fires, true);
  expect_firing(one, search.terms.graph, &one->spares, false);

  vec_free(&hints);
  search_close(&search);
  import_free(import);
  program_free(&program);
  ir_free(&ir);
  vec_free(&blocks);
  return ran;
}

/* Each round rewrites the result of the one before, so packed programs are inputs too. */
static void check_extractions(const Case *one, Module *module, OptimizeOptions options) {
  Diag diag = {0};
  Reference reference;
  Source source = source_of(one);
  ck_assert(reference_record(&reference, module, &source, &options.import, 1, &diag));
  ck_assert_msg(!reference.obstacle.count, "%s: %s", one->label.at, text_string(&reference.obstacle));
  Workspace workspace = {.profile = profile_open(&(ProfileOptions){.name = "bytes"}, &diag)};
  for (options.scramble = 1; options.scramble <= EXTRACTIONS; options.scramble++) {
    OptimizeReport report = {0};
    bool same = optimize_module(&workspace, module, source.name, &options, &report, &diag) &&
                reference_check(&reference, module, options.search.terms.exact, &diag.messages) == CHECK_SAME;
    ck_assert_msg(same, "%s, round %" PRIu64 ": %.2000s", one->label.at, options.scramble,
                  text_string(&diag.messages));
    optimize_report_free(&report);
  }
  profile_close(workspace.profile);
  reference_free(&reference);
}

START_TEST(case_holds) {
  Cases cases = read_cases();
  ck_assert((size_t)_i < cases.count && cases.at);
  const Case *one = &cases.at[_i];
  Setup setup = {.options.search.terms.exact = true};
  vec_each (word, &one->options) read_option(&setup, *word);
  Module *module = parse(one);
  ck_assert_msg(check_graph(one, module, &setup.options), "%s: it faults on all data", one->label.at);
  check_extractions(one, module, setup.options);
  module_free(module);
  vec_free(&setup.constant_args);
  free_cases(&cases);
}

static bool has_word(const Words *words, const char *wanted) {
  vec_each (word, words)
    if (!strcmp(*word, wanted)) return true;
  return false;
}

START_TEST(every_rule_fires_and_spares) {
  Cases cases = read_cases();
  Ir ir = {0};
  Search search;
  Text missing = {0};
  ck_assert(search_open(&search, &ir, &(Program){0}, &(SearchOptions){0}, &(Diag){0}));
  for (uint32_t rule = 0; rule < egraph_rule_count(search.terms.graph); rule++) {
    const char *name = egraph_rule(search.terms.graph, rule)->name;
    bool fires = false, spares = false;
    vec_each (one, &cases) fires |= has_word(&one->fires, name), spares |= has_word(&one->spares, name);
    if (!fires) text_printf(&missing, "// fires: %s\n", name);
    if (!spares) text_printf(&missing, "// spares: %s\n", name);
  }
  ck_assert_msg(!missing.count, "no case in tests/rules/ says\n%.3000s", missing.at);
  search_close(&search);
  ir_free(&ir);
  free_cases(&cases);
}

START_TEST(graphs_of_random_programs_hold) {
  uint32_t ran = 0;
  for (uint64_t number = 0; number < RANDOM_PROGRAMS; number++) {
    Case one = {0};
    Recipe recipe = recipe_random(_i, number);
    Module *module = recipe_build(&recipe, "random", &one.text);
    module_print(module, MODULE_TEXT, &one.text);
    text_printf(&one.label, "program %" PRIu64 " of seed %d", number, _i);
    OptimizeOptions options = {.search.terms = {.exact = number % 2, .tiles = scramble_tiles(&number)}};
    ran += check_graph(&one, module, &options);
    module_free(module);
    vec_free(&one.text);
    vec_free(&one.label);
  }
  ck_assert_uint_gt(ran, RANDOM_PROGRAMS * 3 / 4);
}

Suite *unit_suite(void) {
  Suite *suite = UNIT_SUITE("rules", every_rule_fires_and_spares);
  TCase *written = tcase_create("written"), *random = tcase_create("random");
  Cases cases = read_cases();
  tcase_add_loop_test(written, case_holds, 0, (int)cases.count);
  tcase_add_loop_test(random, graphs_of_random_programs_hold, 0, 2);
  suite_add_tcase(suite, written);
  suite_add_tcase(suite, random);
  free_cases(&cases);
  return suite;
}
