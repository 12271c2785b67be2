#include "cli/packsat/search_options.h"

// clang-format off
#define RULE_OPTION_ROWS \
    {"exact", 0, OPTION_FLAG, offsetof(SearchSettings, exact), NULL, "keep every bit of every result"}, \
    {"disable", 0, OPTION_STRINGS, offsetof(SearchSettings, disable), "NAME", \
     "switch off a rule or a family of rules"}, \
    {"rules", 0, OPTION_STRING, offsetof(SearchSettings, rules), "FILE", "more rules, in the engine's language"}, \
    {"max-nodes", 0, OPTION_COUNT, offsetof(SearchSettings, max_nodes), "N", \
     "limit each e-graph (default: 200,000 plus 1,000 for each value)"}
// clang-format on

const Option RULE_OPTIONS[] = {RULE_OPTION_ROWS, {0}};

const Option SEARCH_OPTIONS[] = {
    RULE_OPTION_ROWS,
    {"constant-args", 0, OPTION_STRING, offsetof(SearchSettings, constant_args), "0,2-5",
     "the arguments that are weights"},
    {"keep-contractions", 0, OPTION_FLAG, offsetof(SearchSettings, keep_contractions), NULL,
     "leave the shapes of matmuls and convolutions alone"},
    {"assume", 0, OPTION_STRINGS, offsetof(SearchSettings, assume), "[argN.DIM=]SIZE",
     "the dynamic size to tune for (default: 64)"},
    {"verify", 0, OPTION_FLAG, offsetof(SearchSettings, verify), NULL,
     "check each step at sampled positions (the default)"},
    {"no-verify", 0, OPTION_FLAG, offsetof(SearchSettings, no_verify), NULL, "trust the rules"},
    {"measure-seconds", 0, OPTION_NUMBER, offsetof(SearchSettings, measure_seconds), "S",
     "how long to time the best programs' kernels (default: 10; none in tune)"},
    {0},
};

int search_request_read(const SearchSettings *settings, SearchRequest *request, Diag *diag) {
  RequestVerdict verdict = search_request_parse(settings, request, diag);
  request->options.progress = command_progress();
  return verdict == REQUEST_VALID ? EXIT_OK : verdict == REQUEST_BAD_RULES ? EXIT_FAILED : EXIT_USAGE;
}
