#include "cli/packsat/diff.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "cli/packsat/diff_report.h"
#include "cli/packsat/search_options.h"
#include "cli/packsat/workspace_options.h"
#include <inttypes.h>
#include <stdio.h>

#define NOT_RANDOM UINT64_MAX

typedef struct {
  SearchSettings search;
  WorkspaceOptions workspace;
  Strings commands, outputs;
  const char *json, *folder, *shard;
  uint64_t random, seed, shrinks, timeout;
  bool no_greedy, scramble, print;
} Settings;

static const Option OPTIONS[] = {
    {"greedy", 0, OPTION_STRINGS, offsetof(Settings, commands), "COMMAND",
     "the rival, which filters standard input (default: six settings of " RIVAL_PROGRAM ")"},
    {"greedy-output", 0, OPTION_STRINGS, offsetof(Settings, outputs), "FILE",
     "what a rival made of the one input"},
    {"no-greedy", 0, OPTION_FLAG, offsetof(Settings, no_greedy), NULL, "check only packsat's result"},
    {"json", 0, OPTION_STRING, offsetof(Settings, json), "FILE",
     "write the results as JSON; - replaces the table"},
    {"random", 0, OPTION_COUNT, offsetof(Settings, random), "N",
     "test N random programs, under --profile bytes unless set"},
    {"seed", 0, OPTION_COUNT, offsetof(Settings, seed), "S", "of the programs and the data (default: 0)"},
    {"shard", 0, OPTION_STRING, offsetof(Settings, shard), "I/N", "test only every Nth random program"},
    {"output", 'o', OPTION_STRING, offsetof(Settings, folder), "DIR",
     "where reproducers go (default: findings)"},
    {"shrinks", 0, OPTION_COUNT, offsetof(Settings, shrinks), "N",
     "how many faults with like messages to shrink (default: 3)"},
    {"print", 0, OPTION_FLAG, offsetof(Settings, print), NULL,
     "print the random programs instead of testing them"},
    {"scramble", 0, OPTION_FLAG, offsetof(Settings, scramble), NULL,
     "let packsat choose tiles and programs at random"},
    {"timeout", 0, OPTION_COUNT, offsetof(Settings, timeout), "S",
     "processor time for one case or one run of a rival (default: 120)"},
    {0},
};

typedef Vec(Rival) Rivals;

static bool list_rivals(const Settings *settings, Rivals *rivals, Diag *diag) {
  vec_each (command, &settings->commands) vec_push(rivals, (Rival){RIVAL_COMMAND, "command", *command});
  vec_each (path, &settings->outputs) vec_push(rivals, (Rival){RIVAL_FILE, "file", *path});
  vec_each (rival, rivals)
    if (!rival_check(rival, diag)) return false;
  if (rivals->count || settings->no_greedy) return true;
  size_t count;
  const Rival *builtin = rival_settings(&count);
  for (size_t i = 0; i < count; i++) vec_push(rivals, builtin[i]);
  return rival_check(builtin, diag);
}

static bool emit(const Settings *settings, DiffReport *report, Diag *diag) {
  command_progress_clear();
  if (!settings->json || strcmp(settings->json, "-") != 0) fputs(text_string(&report->table), stdout);
  fflush(stdout);
  bool fine = !settings->json || file_write(settings->json, report->json.at, report->json.count, diag);
  vec_free(&report->table);
  vec_free(&report->json);
  return fine;
}

typedef struct {
  const char *const *paths;
  Text standard_input; /* read ahead, as a case may be loaded twice */
} Files;

static Module *load_file(void *context, size_t number, Text *text, const char **name, Diag *diag) {
  const Files *files = context;
  bool is_piped = !strcmp(files->paths[number], "-");
  *name = is_piped ? "<stdin>" : files->paths[number];
  if (is_piped) text_append(text, text_string(&files->standard_input), files->standard_input.count);
  if (!is_piped && !file_read(*name, MODULE_MAX_BYTES, text, diag)) return NULL;
  progress_report(command_progress(), "comparing", number, 0);
  return module_parse(&(Source){*name, text_string(text), text->count}, diag);
}

static int compare_files(const Settings *settings, const Strings *paths, DiffReport *report, Diag *diag) {
  Files files = {paths->at, {0}};
  Verdict *verdicts = NEW(Verdict, paths->count);
  bool fine = true, found = false;
  vec_each (path, paths)
    if (!strcmp(*path, "-")) fine = fine && file_read("-", MODULE_MAX_BYTES, &files.standard_input, diag);
  fine = fine && diff_judge(&(DiffCases){load_file, &files, paths->count}, report->options, verdicts, diag);
  if (fine) diff_report_cases(report, paths->at, verdicts, paths->count);
  for (size_t i = 0; fine && i < paths->count; i++) {
    found |= diff_is_finding(verdicts[i].class);
    if (verdicts[i].class == DIFF_BAD_INPUT) text_printf(&diag->messages, "%s\n", verdicts[i].reason);
  }
  fine = fine && emit(settings, report, diag);
  free(verdicts);
  vec_free(&files.standard_input);
  return fine && !found ? EXIT_OK : EXIT_FAILED;
}

static void add_flag(Text *flags, const char *name, const char *value) {
  if (!value) return;
  text_printf(flags, " --%s ", name);
  diff_report_quote(value, flags);
}

static Text reproducing_flags(const Settings *settings, const DiffOptions *options) {
  Text flags = {0};
  text_printf(&flags, " --seed %" PRIu64 "%s%s%s", settings->seed, settings->search.exact ? " --exact" : "",
              settings->search.keep_contractions ? " --keep-contractions" : "",
              settings->scramble ? " --scramble" : "");
  add_flag(&flags, "profile", options->workspace.profile);
  add_flag(&flags, "rules", settings->search.rules);
  add_flag(&flags, "constant-args", settings->search.constant_args);
  vec_each (name, &settings->search.disable) add_flag(&flags, "disable", *name);
  vec_each (size, &settings->search.assume) add_flag(&flags, "assume", *size);
  if (settings->search.max_nodes) text_printf(&flags, " --max-nodes %" PRIu64, settings->search.max_nodes);
  return flags;
}

/* Named by the seed and the program's number, so that shards and seeds can share a folder. */
static bool write_reproducers(const Settings *settings, const DiffOptions *options, const Campaign *campaign,
                              Text *paths, Diag *diag) {
  Text flags = reproducing_flags(settings, options);
  bool fine = !campaign->findings.count || file_make_folders(settings->folder, 0777, diag);
  for (size_t i = 0; i < campaign->findings.count; i++) {
    Text text = {0};
    text_printf(&paths[i], "%s/%" PRIu64 "-%" PRIu64 ".mlir", settings->folder, settings->seed,
                campaign->findings.at[i].first);
    diff_report_reproducer(&campaign->findings.at[i], options, flags.at, &text);
    fine = fine && file_write(paths[i].at, text.at, text.count, diag);
    vec_free(&text);
  }
  vec_free(&flags);
  return fine;
}

static int compare_random(const Settings *settings, Shard shard, DiffReport *report, Diag *diag) {
  CampaignOptions options = {*report->options,  settings->random,          shard,
                             settings->shrinks, command_catch_interrupt(), command_progress()};
  options.diff.optimize.progress = NULL;
  Campaign campaign = {0};
  double start = clock_seconds();
  bool fine = campaign_run(&options, &campaign, diag);
  Text *paths = NEW(Text, campaign.findings.count);
  fine &= write_reproducers(settings, report->options, &campaign, paths, diag);
  diff_report_campaign(report, &campaign, paths, clock_seconds() - start);
  fine &= emit(settings, report, diag) && !campaign.findings.count && !*options.interrupted;
  for (size_t i = 0; i < campaign.findings.count; i++) vec_free(&paths[i]);
  free(paths);
  campaign_free(&campaign);
  return fine ? EXIT_OK : EXIT_FAILED;
}

static int print_random(const Settings *settings, Shard shard) {
  for (uint64_t number = 0, printed = 0; number < settings->random; number++) {
    if (!shard_holds(shard, number)) continue;
    Text name = {0}, text = {0};
    text_printf(&name, "f%" PRIu64, number);
    Recipe recipe = recipe_random(settings->seed, number);
    recipe_print(&recipe, name.at, &text);
    printf("%s%s", printed++ ? MODULE_CHUNK_MARKER "\n" : "", text_string(&text));
    vec_free(&name);
    vec_free(&text);
  }
  return EXIT_OK;
}

static const char *misuse(const Settings *settings, const Strings *files) {
  bool random = settings->random != NOT_RANDOM;
  if (random == (files->count > 0)) return "name either some files or --random N";
  if (!random && (settings->shard || settings->print)) return "--shard and --print need --random";
  if (settings->outputs.count && files->count != 1) return "--greedy-output needs exactly one input file";
  if (settings->no_greedy && settings->outputs.count + settings->commands.count)
    return "--no-greedy takes no rival";
  return settings->timeout && settings->timeout <= UINT32_MAX ? NULL : "--timeout is out of range";
}

/* Calibrates the profile if need be. The workers open their own workspaces. */
static const char *prepare_profile(const Settings *settings, const DiffOptions *options, Diag *diag) {
  Workspace workspace;
  bool fine =
      workspace_open(&workspace, &options->workspace, settings->search.exact, command_progress(), diag) &&
      (!settings->json || store_may_write(workspace.store, settings->json, diag));
  const char *unit = fine ? profile_unit(workspace.profile) : NULL;
  workspace_close(&workspace);
  return unit;
}

static int compare(const Settings *settings, const Strings *files, Shard shard,
                   const OptimizeOptions *optimize, Diag *diag) {
  Rivals rivals = {0};
  bool fine = list_rivals(settings, &rivals, diag);
  DiffOptions options = {settings->workspace, *optimize,          rivals.at, rivals.count,
                         settings->seed,      settings->scramble, false,     (unsigned)settings->timeout};
  if (!files->count && !options.workspace.profile) options.workspace.profile = "bytes";
  DiffReport report = {&options, .unit = fine ? prepare_profile(settings, &options, diag) : NULL};
  int status = !report.unit   ? EXIT_FAILED
               : files->count ? compare_files(settings, files, &report, diag)
                              : compare_random(settings, shard, &report, diag);
  vec_free(&rivals);
  return status;
}

static int run(const void *parsed, const Strings *files, Diag *diag) {
  const Settings *settings = parsed;
  Shard shard;
  if (misuse(settings, files)) return diag_error(diag, NULL, "%s", misuse(settings, files)), EXIT_USAGE;
  if (!shard_parse(settings->shard, &shard, diag)) return EXIT_USAGE;
  if (settings->print) return print_random(settings, shard);
  SearchRequest request;
  int status = search_request_read(&settings->search, &request, diag);
  if (status == EXIT_OK) status = compare(settings, files, shard, &request.options, diag);
  search_request_free(&request);
  return status;
}

const Command diff_command = {
    .name = "diff",
    .operands = "[FILE...]",
    .summary = "Compare with MLIR's greedy passes, in values and cost",
    .examples = "packsat diff layer.mlir --profile bytes\n"
                "packsat diff *.mlir --greedy 'mlir-opt-22 -canonicalize' --json diff.json\n"
                "packsat diff --random 1000 --seed 7 -o findings",
    .max_operands = SIZE_MAX,
    .groups = {{OPTIONS, 0},
               {SEARCH_OPTIONS, offsetof(Settings, search)},
               {WORKSPACE_OPTIONS, offsetof(Settings, workspace)}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(const Settings){.search = SEARCH_DEFAULTS,
                                  .folder = "findings",
                                  .random = NOT_RANDOM,
                                  .shrinks = 3,
                                  .timeout = 120},
    .run = run,
};
