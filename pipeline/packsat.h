/* libpacksat: rewrites an MLIR tensor program into the cheapest equal one.
 *
 * The library reports errors and prints nothing. A context serves one thread at a time, and threads that
 * each have their own may work at once. Build with `pkg-config --cflags --libs packsat`. */
#ifndef PACKSAT_H
#define PACKSAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PacksatContext PacksatContext;
/* The type of that name in <mlir-c/IR.h>, which only callers of packsat_optimize_module need. */
struct MlirModule;

/* Each is the option of `packsat opt` with the same name. Start from packsat_default_options. */
typedef struct {
  const char *profile;        /* "host", "bytes", or a file that `packsat tune` exported */
  const char *database;       /* a file, or NULL for the user's cache */
  const char *constant_args;  /* the arguments that are weights, as in "0,2-5" */
  const char *rules;          /* a file of more rules */
  const char *const *disable; /* rules or families; the list ends in NULL */
  const char *const *assume;  /* dynamic sizes to tune for, as in "arg0.1=128"; the list ends in NULL */
  uint64_t threads;           /* that the optimized program will run on */
  uint64_t max_nodes;         /* of each e-graph; 0 for a limit that grows with the program */
  double measure_seconds;     /* for timing kernels, in each call */
  bool exact, keep_contractions, lower_packs, split_prepare, emit_bytecode;
} PacksatOptions;

/* It belongs to the context, and lasts until the next call that optimizes or closes. */
typedef struct {
  const char *output; /* followed by a zero byte; empty after packsat_optimize_module */
  size_t output_bytes;
  const char *unit;                            /* of the costs: "seconds" or "bytes" */
  double cost_before, cost_after, lower_bound; /* of one call */
  double weight_cost;                          /* of the work on weights that is left, which is done once */
  uint64_t nodes, ops, opaque_ops;
  bool saturated;         /* no search ended at a limit */
  const char *left_alone; /* a line for each opaque op, with its position and the reason */
  const char *warnings;
} PacksatResult;

const char *packsat_version(void);
PacksatOptions packsat_default_options(void);

/* Never NULL, and always to be closed. If opening failed, packsat_error says why and the context refuses all
 * work. The options are copied; NULL means the defaults. The first use of "host" calibrates the machine. */
PacksatContext *packsat_open(const PacksatOptions *options);
void packsat_close(PacksatContext *context);

/* Optimizes MLIR text or bytecode. `name` stands for it in messages. NULL on failure. */
const PacksatResult *packsat_optimize_buffer(PacksatContext *context, const char *name, const void *data,
                                             size_t bytes);
/* Rewrites the module in place. NULL on failure, when some blocks may have been rewritten already. */
const PacksatResult *packsat_optimize_module(PacksatContext *context, struct MlirModule module);

/* Lines such as "model.mlir:3:9: error: ..." if the latest call failed, and otherwise NULL. */
const char *packsat_error(const PacksatContext *context);

#ifdef __cplusplus
}
#endif
#endif
