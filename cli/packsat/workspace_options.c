#include "cli/packsat/workspace_options.h"

#define DATABASE_OPTION                                                                                      \
  {                                                                                                          \
    "db", 0, OPTION_STRING, offsetof(WorkspaceOptions, database), "FILE",                                    \
        "the database of measurements and e-graphs (default: in ~/.cache/packsat)"                           \
  }

const Option WORKSPACE_OPTIONS[] = {
    {"profile", 0, OPTION_STRING, offsetof(WorkspaceOptions, profile), "P",
     "what costs mean: host (default), iree, bytes, or a file from 'packsat tune -o'"},
    {"threads", 0, OPTION_COUNT, offsetof(WorkspaceOptions, threads), "N",
     "the threads that the program runs on (default: 1)"},
    DATABASE_OPTION,
    {0},
};

const Option DATABASE_OPTIONS[] = {DATABASE_OPTION, {0}};
