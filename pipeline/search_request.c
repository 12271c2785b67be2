#include "pipeline/search_request.h"

#include "base/file.h"
#include "pipeline/constant_args.h"

enum { MAX_RULE_FILE_BYTES = 1 << 20 };

RequestVerdict search_request_parse(const SearchSettings *settings, SearchRequest *request, Diag *diag) {
  *request = (SearchRequest){0};
  if (!constant_args_parse(settings->constant_args, &request->constant_args, diag))
    return REQUEST_BAD_SETTING;
  vec_each (text, &settings->assume)
    if (!assumptions_add(&request->assumptions, *text, diag)) return REQUEST_BAD_SETTING;
  if (settings->rules && !file_read(settings->rules, MAX_RULE_FILE_BYTES, &request->rule_text, diag))
    return REQUEST_BAD_RULES;
  request->rules = (Source){settings->rules, text_string(&request->rule_text), request->rule_text.count};
  SearchOptions search = {
      .terms = {.exact = settings->exact, .keep_contractions = settings->keep_contractions},
      .extra_rules = settings->rules ? &request->rules : NULL,
      .max_nodes = settings->max_nodes};
  if (settings->rules && !search_check_options(&search, diag)) return REQUEST_BAD_RULES;
  search.disabled = settings->disable.at, search.disabled_count = settings->disable.count;
  if (search.disabled_count && !search_check_options(&search, diag)) return REQUEST_BAD_SETTING;
  request->options = (OptimizeOptions){.search = search,
                                       .import = {request->constant_args.at, request->constant_args.count},
                                       .export = {.reorders_sums = !settings->exact},
                                       .assumptions = &request->assumptions,
                                       .measure_seconds = settings->measure_seconds,
                                       .verify = settings->verify || !settings->no_verify};
  return REQUEST_VALID;
}

void search_request_free(SearchRequest *request) {
  vec_free(&request->constant_args);
  vec_free(&request->assumptions);
  vec_free(&request->rule_text);
}
