/* The text of one scheduled nest. Buffer n is the pointer `bn`. */
#pragma once

#include "kernels/schedule.h"
#include "kernels/term.h"

/* Writes the body of a function that runs this part's share of the nest. Returns the scratch bytes it needs.
 */
size_t emit_nest(Writer *writer, const FlatNest *nest, const Schedule *schedule);

/* The rest is shared by the files that write loops, tiles, formulas and panels. */

typedef struct {
  Writer *writer;
  const FlatNest *nest;
  const Schedule *schedule;
  /* The range of each loop, or of its current block. */
  const char *from[FLAT_MAX_LOOPS], *to[FLAT_MAX_LOOPS];
  size_t partial_offset; /* in scratch, of the accumulators that wait for the next block of depth */
} Emitter;

/* The positions that the code being written covers. */
typedef struct {
  const char *at[FLAT_MAX_LOOPS];  /* the first, in each loop that is open; otherwise "0" */
  uint32_t counts[FLAT_MAX_LOOPS]; /* unrolled positions or vectors */
  const char *last_lanes;          /* in use in the last vector */
  bool is_whole;                   /* those are all of them */
  bool is_scalar;                  /* the lanes have been reduced, or there are none */
} Span;

/* One register of a span. */
typedef struct {
  const Span *span;
  uint32_t at[FLAT_MAX_LOOPS];
} Point;

/* Steps through the given loops, the last fastest. False once it is back at the start. */
bool point_next(Point *point, const uint32_t *loops, uint32_t count);
const char *point_lanes(const Emitter *emitter, const Point *point);

/* Writes a loop, and calls `inside` for its whole tiles and again for its edge. */
typedef void Inside(const Emitter *emitter, const Span *span, uint32_t level, const void *context);
void emit_sweep(const Emitter *emitter, const Span *outer, uint32_t loop, Inside *inside, uint32_t level,
                const void *context);

void emit_tile(const Emitter *emitter, const Span *span);
void emit_shuffle(const Emitter *emitter, const Span *span);

/* The position in the stream's buffer. */
const char *emit_position(const Emitter *emitter, const Point *point, const Stream *stream);
/* Reads the point's lanes of a stream, the first of which is at that address. */
Term emit_read(const Emitter *emitter, const Point *point, const Stream *stream, const char *at);
void emit_store(const Emitter *emitter, const Point *point, const Stream *stream, Term value);
/* Reads the stream from its panel, if it has one. */
Term emit_load(const Emitter *emitter, const Point *point, uint32_t number);
/* `yields` may be `accumulators`. */
void emit_formula(const Emitter *emitter, const Point *point, const Formula *formula,
                  const Term *accumulators, Term *yields);

/* Fills the panel, which is the pointer `panel<stream>`. */
void emit_staging(const Emitter *emitter, const Span *outer, uint32_t number);
Term emit_panel_load(const Emitter *emitter, const Point *point, uint32_t stream);

/* A product fetches its next panel bit by bit while it works on the current one. */
void emit_prefetch_start(const Emitter *emitter, const Span *span);
void emit_prefetch_step(const Emitter *emitter, const Span *span);
/* A tile fetches what it will read and write when it finishes. */
void emit_prefetch_ends(const Emitter *emitter, const Point *point);
