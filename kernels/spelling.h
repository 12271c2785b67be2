/* How each scalar operation is written in C. */
#pragma once

#include "ir/body.h"
#include "kernels/generate.h"

static inline bool element_is_wide(Element element) { return element_bits(element) == 64; }
static inline bool element_is_narrow(Element element) { return element_bits(element) < 32; }

enum {
  ANY_FORM = 1,    /* the scalar spelling serves vectors too */
  APPROXIMATE = 2, /* the vector spelling is not libm's to the last bit */
  FITS = 4,        /* the result needs no rounding or wrapping to a narrow element */
  LIBRARY = 8,
};

/* In a spelling:
 *   $0 $1 $2  the arguments            $a $b  the first two, with zeros above their bits
 *   $T        the result's type        $U     the unsigned type of that size
 *   $S        the first argument's     $f     libm's suffix
 *   $c        opens a conversion       $m     the mask of a shift
 *   $d        a signed division's guard, and $e its failure
 *   $n        the lanes in use         $r     the function that rounds to a narrow float */
typedef struct {
  const char *scalar, *vector; /* the second is for f32 */
  uint8_t flags, weight;
} Spelling;

/* Leaves in `vector` the spelling for vectors, or NULL if the lanes must be done one by one. `from` is the
 * element of the first argument. */
Spelling spelling_of(const KernelOptions *options, const Instruction *instruction, Element from);
