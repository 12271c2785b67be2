/* The options of every command that searches. */
#pragma once

#include "cli/command.h"
#include "pipeline/search_request.h"

extern const Option SEARCH_OPTIONS[];
/* Those of them that have nothing to do with cost. */
extern const Option RULE_OPTIONS[];

/* Returns an exit status. Free the request in any case. */
int search_request_read(const SearchSettings *settings, SearchRequest *request, Diag *diag);
