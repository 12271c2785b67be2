#include "cli/packsat/search_options.h"

#include "base/file.h"
#include "pipeline/constant_args.h"

enum { MAX_RULE_FILE_BYTES = 1 << 20 };

const Option SEARCH_OPTIONS[] = {
    {"exact", 0, OPTION_FLAG, offsetof(SearchSettings, exact), NULL, "keep every bit of every result"},
    {"constant-args", 0, OPTION_STRING, offsetof(SearchSettings, constant_args), "0,2-5",
     "the arguments that are weights"},
    {"keep-contractions", 0, OPTION_FLAG, offsetof(SearchSettings, keep_contractions), NULL,
     "leave the shapes of matmuls and convolutions alone"},
    {"assume", 0, OPTION_STRINGS, offsetof(SearchSettings, assume), "[argN.DIM=]SIZE",
     "the dynamic size to tune for (default: 64)"},
    {"disable", 0, OPTION_STRINGS, offsetof(SearchSettings, disable), "NAME",
     "switch off a rule or a family of rules"},
    {"rules", 0, OPTION_STRING, offsetof(SearchSettings, rules), "FILE", "more rules, which are trusted"},
    {"max-nodes", 0, OPTION_COUNT, offsetof(SearchSettings, max_nodes), "N",
     "limit each e-graph (default: 200,000 and 1,000 for each value)"},
    {"measure-seconds", 0, OPTION_NUMBER, offsetof(SearchSettings, measure_seconds), "S",
     "how long to time the best programs' kernels (default: 10; none in tune)"},
    {0},
};

int search_request_read(const SearchSettings *settings, SearchRequest *request, Diag *diag) {
  *request = (SearchRequest){0};
  if (!constant_args_parse(settings->constant_args, &request->constant_args, diag)) return EXIT_USAGE;
  vec_each (text, &settings->assume)
    if (!assumptions_add(&request->assumptions, *text, diag)) return EXIT_USAGE;
  if (settings->rules && !file_read(settings->rules, MAX_RULE_FILE_BYTES, &request->rule_text, diag))
    return EXIT_FAILED;
  request->rules = (Source){settings->rules, text_string(&request->rule_text), request->rule_text.count};
  SearchOptions search = {
      .terms = {.exact = settings->exact, .keep_contractions = settings->keep_contractions},
      .extra_rules = settings->rules ? &request->rules : NULL,
      .max_nodes = settings->max_nodes};
  if (settings->rules && !search_check_options(&search, diag)) return EXIT_FAILED;
  search.disabled = settings->disable.at, search.disabled_count = settings->disable.count;
  if (search.disabled_count && !search_check_options(&search, diag)) return EXIT_USAGE;
  request->options = (OptimizeOptions){.search = search,
                                       .import = {request->constant_args.at, request->constant_args.count},
                                       .assumptions = &request->assumptions,
                                       .measure_seconds = settings->measure_seconds,
                                       .progress = command_progress()};
  return EXIT_OK;
}

void search_request_free(SearchRequest *request) {
  vec_free(&request->constant_args);
  vec_free(&request->assumptions);
  vec_free(&request->rule_text);
}
