#include "base/memory.h"
#include "cli/packsat/batch.h"
#include "cli/packsat/compile.h"
#include "cli/packsat/db.h"
#include "cli/packsat/db_extract.h"
#include "cli/packsat/diff.h"
#include "cli/packsat/explain.h"
#include "cli/packsat/opt.h"
#include "cli/packsat/prove.h"
#include "cli/packsat/rules.h"
#include "cli/packsat/run.h"
#include "cli/packsat/tune.h"

static const Command *const COMMANDS[] = {
    &opt_command,        &prove_command,     &explain_command,  &rules_command,    &diff_command,
    &run_command,        &compile_command,   &tune_command,     &batch_command,    &db_list_command,
    &db_extract_command, &db_export_command, &db_merge_command, &db_check_command, &db_prune_command,
};

int main(int argc, char **argv) {
  return command_main("packsat", "Finds the fastest equal form of an MLIR tensor program", COMMANDS,
                      COUNT_OF(COMMANDS), argc, argv);
}
