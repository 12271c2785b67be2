/* Pads, inserts and concats that join into one. */
#include "rules/primitives.h"

enum { MAX_SHARED_WINDOWS = 256 };

static uint32_t pad_of_pad(Terms *terms, const uint32_t *a) {
  Box outer, inner;
  primitive_box(terms, a[0], &outer);
  primitive_box(terms, a[1], &inner);
  return box_nest_piece(&outer, &inner) ? term_box(terms, &outer, &a[2]).class_id : NO_CLASS;
}

static uint32_t same_window(Terms *terms, const uint32_t *a) {
  const Op *insert = primitive_op(terms, a[0]), *slice = primitive_op(terms, a[1]);
  return primitive_holds(SAME(insert->type, slice->operands[0]) &&
                         !memcmp(&insert->window, &slice->window, sizeof insert->window));
}

/* Adds a box's piece to those of another with the same whole. */
static bool add_piece(Box *all, Box *one) {
  if (all->piece_count == IR_MAX_OPERANDS || box_has_gaps(one) || !box_align(all, BOX_WHOLE, one, BOX_WHOLE))
    return false;
  memcpy(all->spans[all->piece_count++], one->spans[0], sizeof one->spans[0]);
  return true;
}

static uint32_t only_cut(const Box *box) {
  uint32_t found = IR_NONE;
  for (uint32_t dim = 0; dim < box->whole.rank; dim++) {
    if (!box_cuts(box, dim)) continue;
    if (found != IR_NONE) return IR_NONE;
    found = dim;
  }
  return found;
}

/* Succeeds if the pieces, in some order, exactly cover the whole. */
static uint32_t concat_of_cover(Terms *terms, const Box *pieces, const uint32_t *sources) {
  uint32_t dim = only_cut(pieces), operands[IR_MAX_OPERANDS], taken = 0;
  if (dim == IR_NONE) return NO_CLASS;
  Box concat = *pieces;
  concat.kind = OP_CONCAT;
  SizeId end = size_constant(terms->ir, 0);
  for (uint32_t place = 0; place < pieces->piece_count; place++) {
    uint32_t next = 0;
    while (next < pieces->piece_count && (taken >> next & 1 || !SAME(pieces->spans[next][dim].offset, end)))
      next++;
    if (next == pieces->piece_count) return NO_CLASS;
    taken |= 1U << next;
    memcpy(concat.spans[place], pieces->spans[next], sizeof concat.spans[0]);
    operands[place] = sources[next];
    end = size_add(terms->ir, end, pieces->spans[next][dim].size);
  }
  if (!SAME(end, pieces->whole.dims[dim])) return NO_CLASS;
  Built built = term_box(terms, &concat, operands);
  return term_index_reads(terms, &built);
}

/* An insert into a fill has become a pad by now, which ends the chain. */
static uint32_t inserts_as_concat(Terms *terms, const uint32_t *a) {
  Box pieces, next;
  uint32_t sources[IR_MAX_OPERANDS] = {a[1]}, base = a[2];
  primitive_box(terms, a[0], &pieces);
  if (box_has_gaps(&pieces)) return NO_CLASS;
  for (Term term; base != NO_CLASS &&
                  (term_find(terms, base, TERM_INSERT, &term) || term_find(terms, base, TERM_PAD, &term));) {
    primitive_box(terms, term.op.at, &next);
    if (!add_piece(&pieces, &next)) break;
    sources[pieces.piece_count - 1] = term.operands[0];
    uint32_t concat = concat_of_cover(terms, &pieces, sources);
    if (concat != NO_CLASS) return concat;
    base = term.kind == TERM_INSERT ? term.operands[1] : NO_CLASS;
  }
  return NO_CLASS;
}

static uint32_t concat_of_slices(Terms *terms, const uint32_t *a) {
  Term concat = term_of(terms, a[0], a[1]), term;
  Box pieces, joined, slice;
  primitive_box(terms, a[0], &pieces);
  for (uint32_t i = 0; i < concat.count; i++) {
    if (!term_find(terms, concat.operands[i], TERM_SLICE, &term) || !term_same(terms, term.operands[0], a[2]))
      return NO_CLASS;
    primitive_box(terms, term.op.at, &slice);
    if (box_has_gaps(&slice) || !box_align(&pieces, i, &slice, 0)) return NO_CLASS;
    if (!i) joined = slice;
    if (!shape_equal(&joined.whole, &slice.whole)) return NO_CLASS;
    for (uint32_t dim = 0; dim < slice.whole.rank; dim++) {
      SizeId expected = size_add(terms->ir, joined.spans[0][dim].offset, pieces.spans[i][dim].offset);
      if (!SAME(slice.spans[0][dim].offset, expected)) return NO_CLASS;
      joined.spans[0][dim].size = pieces.whole.dims[dim];
    }
  }
  return term_box(terms, &joined, &a[2]).class_id;
}

/* A padded slice, as a window on its source that reaches beyond the edges. Padding inside them does not
 * count. */
static bool open_window(const Terms *terms, uint32_t pad_op, uint32_t slice_op, Box *window) {
  Ir *ir = terms->ir;
  Box pad;
  primitive_box(terms, pad_op, &pad);
  if (slice_op == IR_NONE) {
    Shape source = box_shape(&pad, 0);
    box_start(ir, OP_SLICE, pad.element, &source, window);
  } else {
    primitive_box(terms, slice_op, window);
  }
  if (box_has_gaps(window) || !box_align(&pad, 0, window, 0)) return false;
  for (uint32_t dim = 0; dim < pad.whole.rank; dim++) {
    Span *span = &window->spans[0][dim], placed = pad.spans[0][dim];
    bool pads_high = !SAME(size_add(ir, placed.offset, placed.size), pad.whole.dims[dim]);
    if (!size_is(ir, placed.offset, 0) && !size_is(ir, span->offset, 0)) return false;
    if (pads_high && !SAME(size_add(ir, span->offset, span->size), window->whole.dims[dim])) return false;
    span->offset = size_sub(ir, span->offset, placed.offset);
    span->size = pad.whole.dims[dim];
  }
  return true;
}

/* Grows a window to cover the pads of `part`, which is the source or one of its slices. */
static void cover_pads(const Terms *terms, uint32_t part, uint32_t slice_op, uint32_t scalar, Box *hull,
                       uint32_t *budget) {
  Ir *ir = terms->ir;
  for (EgraphCursor at = egraph_argument_nodes(terms->graph, TERM_PAD, 1, part);
       *budget && egraph_next(terms->graph, &at); --*budget) {
    Term pad = term_read(terms, at.node);
    Box other, grown = *hull;
    if (pad.subsumed || !term_same(terms, pad.operands[1], scalar) ||
        !open_window(terms, pad.op.at, slice_op, &other) || !box_align(&grown, BOX_WHOLE, &other, BOX_WHOLE))
      continue;
    for (uint32_t dim = 0; dim < grown.whole.rank; dim++) {
      Span *span = &grown.spans[0][dim], more = other.spans[0][dim];
      SizeId end = size_max(ir, size_add(ir, span->offset, span->size), size_add(ir, more.offset, more.size));
      span->offset = size_min(ir, span->offset, more.offset);
      span->size = size_sub(ir, end, span->offset);
    }
    *hull = grown;
  }
}

static uint32_t slice_of_shared_pad(Terms *terms, const uint32_t *a) {
  Ir *ir = terms->ir;
  Box window, hull;
  uint32_t budget = MAX_SHARED_WINDOWS;
  if (!open_window(terms, a[0], a[1], &window)) return NO_CLASS;
  box_start(ir, OP_PAD, window.element, &window.whole, &hull);
  cover_pads(terms, a[2], IR_NONE, a[3], &hull, &budget);
  for (EgraphCursor at = egraph_argument_nodes(terms->graph, TERM_SLICE, 1, a[2]);
       budget && egraph_next(terms->graph, &at);) {
    budget--;
    cover_pads(terms, egraph_find(terms->graph, at.node), term_read(terms, at.node).op.at, a[3], &hull,
               &budget);
  }
  if (!box_align(&hull, BOX_WHOLE, &window, BOX_WHOLE)) return NO_CLASS;
  for (uint32_t dim = 0; dim < hull.whole.rank; dim++) {
    Span *span = &hull.spans[0][dim], *own = &window.spans[0][dim];
    SizeId low = size_sub(ir, size_constant(ir, 0), span->offset), source = hull.whole.dims[dim];
    own->offset = size_add(ir, own->offset, low);
    window.whole.dims[dim] = hull.whole.dims[dim] = span->size;
    span->offset = low, span->size = source;
    if (!size_at_most(ir, size_constant(ir, 0), own->offset) ||
        !size_at_most(ir, size_add(ir, own->offset, own->size), window.whole.dims[dim]))
      return NO_CLASS;
  }
  uint32_t padded = term_box(terms, &hull, &a[2]).class_id;
  return term_box(terms, &window, &padded).class_id;
}

const Primitive WINDOW_PRIMITIVES[] = {
    {"pad-of-pad", "OOTT:T", pad_of_pad},
    {"same-window", "OO", same_window},
    {"inserts-as-concat", "OTT:T", inserts_as_concat},
    {"concat-of-slices", "OAT:T", concat_of_slices},
    {"slice-of-shared-pad", "OOTT:T", slice_of_shared_pad},
    {0},
};
