#include "cli/packsat/output_options.h"

const Option OUTPUT_OPTIONS[] = {
    {"split-input-file", 0, OPTION_FLAG, offsetof(OutputSettings, split_input), NULL,
     "treat the parts between `// -----` lines apart"},
    {"emit-bytecode", 0, OPTION_FLAG, offsetof(OutputSettings, bytecode), NULL, "write MLIR bytecode"},
    {"lower-packs", 0, OPTION_FLAG, offsetof(OutputSettings, lower_packs), NULL,
     "spell pack and unpack in ops that MLIR bufferizes"},
    {"split-prepare", 0, OPTION_FLAG, offsetof(OutputSettings, split_prepare), NULL,
     "move the work on constant arguments to NAME_prepare"},
    {0},
};

bool output_settings_check(const OutputSettings *settings, Diag *diag) {
  return !(settings->split_input && settings->bytecode) ||
         diag_error(diag, NULL, "bytecode holds one module, so it cannot be split");
}
