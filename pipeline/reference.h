/* What a module's functions compute on a few sets of data, for checking other versions of it. */
#pragma once

#include "cost/profile.h"
#include "mlir/executable.h"

typedef struct Call Call;

/* It must not outlive the module that it was recorded from. */
typedef struct {
  Module *module;
  FunctionNames functions;
  Vec(Call) calls;
  ImportOptions import;
  Text obstacle; /* why some function has no calls */
} Reference;

/* Calls each public function with the sizes of its `// inputs:` lines in `source`, or else with a few small
 * ones that it accepts. False only if such a line is malformed. Free the reference in any case. */
bool reference_record(Reference *reference, Module *module, const Source *source, const ImportOptions *import,
                      uint64_t seed, Diag *diag);
void reference_free(Reference *reference);

typedef enum { CHECK_SAME, CHECK_UNKNOWN, CHECK_DIFFERENT } CheckResult;

/* Undefined results may become defined. Unless the result is CHECK_SAME, appends a line that says why. */
CheckResult reference_check(const Reference *reference, Module *module, bool exact, Text *why);

/* Of one call of each function. Negative if one cannot be priced. */
double reference_price(const Reference *reference, Module *module, const Profile *profile);
