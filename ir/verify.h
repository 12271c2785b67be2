/* Checks a pool that came from outside the process, whose items may be any bytes at all. It reads only the
 * pool's entries, and adds none. Rewriting leaves unusable items behind, so ops are checked as they are used.
 */
#pragma once

#include "ir/permutation.h"
#include "ir/program.h"

typedef struct {
  const Ir *ir;
  const Program *program; /* for its inputs and the number of its constants */
  Element element_limit;  /* the first that is not in use */
} Verifier;

/* All the sizes, and the types of the inputs. The other calls need this one to have passed. */
bool verify_sizes(const Verifier *verifier);
bool verify_op(const Verifier *verifier, OpId id);
bool verify_permutation(const Verifier *verifier, PermutationId id);

/* The number of elements, or -1 if it is not static. */
double verify_volume(const Ir *ir, const SizeId *dims, uint32_t rank);
static inline bool verify_volumes_agree(double a, double b) { return a < 0 || b < 0 || a == b; }
