/* Who reads each class. Rules that replace a node ask, so as not to repeat shared work. The counts only
 * steer: every rule is sound whatever they say. */
#pragma once

#include "rules/terms.h"

/* Counts anew, over the nodes that the roots need, and offers rules the classes that they may now like. */
void uses_count(Terms *terms, const U32Vec *roots);
/* Of a class, as last counted. */
uint32_t uses_of(const Terms *terms, uint32_t id);
