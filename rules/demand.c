#include "rules/demand.h"

/* These bound the graph: layouts that meet in a cycle could otherwise compose for a long time. */
enum { MAX_VIEWS = 10, MAX_PADDED_FORMS = 6, MAX_ORIGIN_STEPS = 6 };

static uint32_t count_rows(const Terms *terms, TermKind table, uint32_t argument, uint32_t id) {
  uint32_t count = 0;
  for (EgraphCursor at = egraph_argument_nodes(terms->graph, table, argument, egraph_find(terms->graph, id));
       egraph_next(terms->graph, &at);)
    count++;
  return count;
}

Origin demand_origin(Terms *terms, uint32_t tensor) {
  Origin origin = {permutation_identity(terms->ir), egraph_find(terms->graph, tensor)};
  for (uint32_t step = 0; step < MAX_ORIGIN_STEPS; step++) {
    EgraphCursor at = egraph_argument_nodes(terms->graph, TERM_PERMUTES, 1, origin.source);
    if (!egraph_next(terms->graph, &at)) break;
    EgraphNode row = egraph_node(terms->graph, at.node);
    if (term_same(terms, row.arguments[3], tensor) ||
        !permutation_compose(terms->ir, (PermutationId){row.arguments[2]}, origin.permutation,
                             &origin.permutation))
      break;
    origin.source = row.arguments[3];
  }
  return origin;
}

static Origin origin_of_permuted(Terms *terms, PermutationId permutation, uint32_t tensor) {
  Origin origin = demand_origin(terms, tensor);
  return permutation_compose(terms->ir, origin.permutation, permutation, &origin.permutation)
             ? origin
             : (Origin){permutation, tensor};
}

uint32_t demand_permuted(Terms *terms, PermutationId permutation, uint32_t tensor) {
  if (tensor == NO_CLASS || facts_of(terms, tensor).uniform != NO_CLASS ||
      permutation_is_identity(terms->ir, permutation))
    return tensor;
  Origin origin = origin_of_permuted(terms, permutation, tensor);
  uint32_t permuted = term_permute(terms, origin.permutation, origin.source);
  if (!permutation_is_identity(terms->ir, origin.permutation))
    TERM(terms, TERM_PERMUTES, egraph_integer(terms->graph, 1), permuted, origin.permutation.at,
         origin.source);
  return permuted;
}

uint32_t demand_view(Terms *terms, PermutationId permutation, uint32_t tensor, bool fixed) {
  if (tensor == NO_CLASS || facts_of(terms, tensor).uniform != NO_CLASS) return tensor;
  Origin origin = origin_of_permuted(terms, permutation, tensor);
  bool known = fixed || permutation_is_identity(terms->ir, origin.permutation) ||
               egraph_lookup(terms->graph, TERM_PERMUTE,
                             (uint32_t[]){origin.permutation.at, origin.source}) != NO_CLASS;
  if (!known && count_rows(terms, TERM_VIEW, 2, origin.source) >= MAX_VIEWS) return NO_CLASS;
  uint32_t view = term_permute(terms, origin.permutation, origin.source);
  TERM(terms, TERM_VIEW, origin.source, permutation_identity(terms->ir).at, origin.source);
  TERM(terms, TERM_VIEW, view, origin.permutation.at, origin.source);
  return view;
}

uint32_t demand_padded(Terms *terms, Box *pad, uint32_t tensor, uint32_t scalar) {
  if (tensor == NO_CLASS || scalar == NO_CLASS || box_is_trivial(pad))
    return scalar == NO_CLASS ? NO_CLASS : tensor;
  if (pad->element >= ELEMENT_FOREIGN && term_is(terms, scalar, TERM_JUNK)) return NO_CLASS;
  Facts facts = facts_of(terms, tensor);
  if (facts.uniform != NO_CLASS && term_same(terms, term_read(terms, facts.uniform).operands[0], scalar))
    return term_resized(terms, tensor, &pad->whole);
  OpId op = box_close(pad);
  bool known = egraph_lookup(terms->graph, TERM_PAD, (uint32_t[]){op.at, tensor, scalar}) != NO_CLASS;
  if (!known && facts.stage == STAGE_CALL && count_rows(terms, TERM_PADDED, 2, tensor) >= MAX_PADDED_FORMS)
    return NO_CLASS;
  Built built = term_box(terms, pad, (uint32_t[]){tensor, scalar});
  if (facts.stage != STAGE_WEIGHT) TERM(terms, TERM_PADDED, built.class_id, op.at, tensor, scalar);
  return built.class_id;
}

uint32_t demand_extended(Terms *terms, Box *pad, uint32_t tensor, bool *holds_junk) {
  *holds_junk = tensor != NO_CLASS && !box_is_trivial(pad) && facts_of(terms, tensor).uniform == NO_CLASS;
  if (*holds_junk) return demand_padded(terms, pad, tensor, TERM(terms, TERM_JUNK, 0));
  return tensor == NO_CLASS || box_is_trivial(pad) ? tensor : term_resized(terms, tensor, &pad->whole);
}

/* True at the first `size` positions of the shape, which has at least one dimension. */
static void open_mask(Terms *terms, SizeId size, const Shape *shape, Nest *nest) {
  nest_start(terms->ir, ELEMENT_I1, shape, NO_CLASS, nest);
  nest->slot_count = 1;
  uint8_t limit = nest_read_scalar(nest, ELEMENT_INDEX, term_size(terms, size));
  uint8_t position = nest_read_index(nest, access_of_loop(0));
  for (uint32_t dim = 1; dim < shape->rank; dim++) {
    uint8_t row = nest_read_scalar(nest, ELEMENT_INDEX, term_size(terms, shape->dims[dim]));
    uint8_t start = body_add_binary(&nest->body, SCALAR_MULI, position, row);
    position = body_add_binary(&nest->body, SCALAR_ADDI, start, nest_read_index(nest, access_of_loop(dim)));
  }
  nest->yield = body_add_compare(&nest->body, CMPI_SLT, position, limit);
}

uint32_t demand_mask(Terms *terms, SizeId size, SizeId whole) {
  Nest nest;
  Box pad;
  open_mask(terms, size, &(Shape){1, {whole}}, &nest);
  uint32_t mask = term_nest(terms, &nest).class_id;
  box_start(terms->ir, OP_PAD, ELEMENT_I1, &(Shape){1, {whole}}, &pad);
  pad.spans[0][0].size = size;
  TERM(terms, TERM_MASKS, mask, box_op(&pad).at);
  return mask;
}

static bool only_chooses(const Nest *nest) {
  const Instruction *result = &nest->body.body.at[nest->yield];
  while (result->opcode == SCALAR_SELECT) result = &nest->body.body.at[result->args[1]];
  return result->opcode == SCALAR_OPERAND;
}

static bool inline_mask(Terms *terms, Nest *nest, uint32_t slot, SizeId size, Shape shape) {
  Nest inlined = *nest, mask;
  open_mask(terms, size, &shape, &mask);
  if (!nest_inline(&inlined, slot, &mask)) return false;
  *nest = inlined;
  return true;
}

bool demand_shorter_mask(Terms *terms, Nest *nest, uint32_t number) {
  Slot *slot = &nest->slots[number];
  if (slot->element != ELEMENT_I1 || slot->value == NO_CLASS) return false;
  EgraphCursor at = egraph_argument_nodes(terms->graph, TERM_MASKS, 0, slot->value);
  if (slot->is_gathered || !egraph_next(terms->graph, &at)) return false;
  const Op *pad = op_at(terms->ir, (OpId){egraph_node(terms->graph, at.node).arguments[1]});
  SizeId size = type_at(terms->ir, pad->operands[0])->dims[0], whole = type_at(terms->ir, pad->type)->dims[0];
  while (slot->shape.rank > 1 &&
         size_divide_exactly(terms->ir, size, slot->shape.dims[slot->shape.rank - 1], &size))
    size_divide_exactly(terms->ir, whole, slot->shape.dims[--slot->shape.rank], &whole);
  /* An index can be split only by constants, so a row in dynamic tiles needs its position spelled out. */
  bool inlined =
      only_chooses(nest) && (inline_mask(terms, nest, number, size, (Shape){1, {whole}}) ||
                             (slot->shape.rank > 1 && inline_mask(terms, nest, number, size, slot->shape)));
  if (!inlined) slot->value = demand_mask(terms, size, whole);
  return true;
}
