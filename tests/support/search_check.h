/* Checks a saturated graph whole, not only the nodes that some extraction takes from it. */
#pragma once

#include "mlir/executable.h"
#include "rules/search.h"

/* Fails the test unless all the nodes of each class give the same elements, on arguments of the hinted sizes.
 * Returns false if the program itself faults on them, or if other sizes matter. */
bool search_check(Search *search, const Import *import, const ArgumentHints *hints, const char *context);
