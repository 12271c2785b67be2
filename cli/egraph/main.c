#include "base/memory.h"
#include "cli/egraph/extract.h"
#include "cli/egraph/run.h"

int main(int argc, char **argv) {
  static const Command *const commands[] = {&run_command, &extract_command};
  return command_main("packsat-egraph", "The e-graph engine and extractor of packsat", commands,
                      COUNT_OF(commands), argc, argv);
}
