/* Checks a restored graph, whose opaque values and analyses may be any bytes at all. */
#pragma once

#include "rules/search.h"

/* Whether everything that extraction reads is in range and of matching types. That the nodes of a class are
 * equal in value is taken on trust. So are the program and its ops. */
bool verify_terms(const Search *search);
