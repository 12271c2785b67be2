#include "tests/support/extract_network.h"

#include "base/memory.h"
#include "base/random.h"

enum { MAX_LAYOUTS = 16, MAX_OPERANDS = 4, CONTRACTION_VARIANTS = 20 };

typedef struct {
  uint32_t at[MAX_OPERANDS], count;
} Operands;

/* Layout 0 is the plain one. */
typedef struct {
  uint32_t hub, layouts;
  double bytes;
  Operands fusible; /* what an elementwise producer reads, so that a consumer can skip this value */
} Value;

typedef struct {
  NetworkShape shape;
  Random random;
  ExtractProblem problem;
  Vec(Value) values;
  uint32_t flat_weights, mask, cosines, sines;
} Network;

#define OPERANDS(...) ((Operands){{__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__}))})

static const double activation_bytes = 393216;

static double cost_of(Network *network, double bytes) {
  return network->shape.measured ? bytes * 1e-10 * (0.85 + 0.3 * random_unit(&network->random)) : bytes;
}

/* A value that lacks the layout is read plain. */
static uint32_t class_of(const Network *network, uint32_t value, uint32_t layout) {
  return network->values.at[value].hub + (layout < network->values.at[value].layouts ? layout : 0);
}

static uint32_t add_value(Network *network, double bytes) {
  uint32_t most = network->shape.layouts;
  uint32_t layouts = random_below(&network->random, 4) ? most : 3 + random_below(&network->random, most - 2);
  uint32_t hub = network->problem.class_count;
  for (uint32_t packed = hub + 1; packed < hub + layouts; packed++) {
    extract_add_node(&network->problem, packed, cost_of(network, bytes), 1, &hub, 1);
    extract_add_node(&network->problem, hub, cost_of(network, bytes), 1, &packed, 1);
    for (uint32_t other = hub + 1; network->shape.direct && other < hub + layouts; other++)
      if (other != packed)
        extract_add_node(&network->problem, packed, cost_of(network, 1.5 * bytes), 1, &other, 1);
  }
  vec_push(&network->values, (Value){.hub = hub, .layouts = layouts, .bytes = bytes});
  return (uint32_t)network->values.count - 1;
}

static uint32_t add_input(Network *network, double bytes) {
  uint32_t value = add_value(network, bytes);
  extract_add_node(&network->problem, class_of(network, value, 0), 0, 0, NULL, 0);
  return value;
}

static uint32_t add_weight(Network *network) {
  uint32_t value = add_value(network, 0), flat = class_of(network, network->flat_weights, 0);
  extract_add_node(&network->problem, class_of(network, value, 0), 0, 1, &flat, 1);
  return value;
}

static void add_variants(Network *network, uint32_t value, Operands operands, double bytes) {
  for (uint32_t layout = 0; layout < network->values.at[value].layouts; layout++) {
    uint32_t kids[MAX_OPERANDS];
    for (uint32_t i = 0; i < operands.count; i++) kids[i] = class_of(network, operands.at[i], layout);
    extract_add_node(&network->problem, class_of(network, value, layout), cost_of(network, bytes), 1, kids,
                     operands.count);
  }
}

static uint32_t add_pointwise(Network *network, double bytes, Operands operands) {
  uint32_t value = add_value(network, bytes);
  double work = bytes + network->values.at[operands.at[0]].bytes / 8;
  add_variants(network, value, operands, work);
  Operands fused = network->values.at[operands.at[0]].fusible;
  if (fused.count && fused.count + operands.count - 1 <= MAX_OPERANDS) {
    for (uint32_t i = 1; i < operands.count; i++) fused.at[fused.count++] = operands.at[i];
    add_variants(network, value, fused, work + bytes / 8);
  }
  return value;
}

/* For a value with one consumer. */
static uint32_t add_fusible(Network *network, double bytes, Operands operands) {
  uint32_t value = add_pointwise(network, bytes, operands);
  network->values.at[value].fusible = operands;
  return value;
}

/* Either each tile packs the right operand and any of the other two, or the layouts are drawn at random. */
static uint32_t add_contraction(Network *network, double bytes, uint32_t left, uint32_t right) {
  uint32_t value = add_value(network, bytes), count = network->shape.layouts;
  uint32_t kids[2] = {class_of(network, left, 0), class_of(network, right, 0)};
  extract_add_node(&network->problem, class_of(network, value, 0), cost_of(network, 24 * bytes), 1, kids, 2);
  for (uint32_t variant = 0; variant < CONTRACTION_VARIANTS; variant++) {
    uint32_t tile = variant / 4, packs_left = variant & 1, packs_result = variant >> 1 & 1;
    uint32_t layouts[3] = {packs_result * (1 + 2 * tile % (count - 1)),
                           packs_left * (1 + (2 * tile + tile % 2) % (count - 1)),
                           count - 1 - tile % (count - 1)};
    for (size_t i = 0; network->shape.scattered && i < 3; i++)
      layouts[i] = random_below(&network->random, count);
    kids[0] = class_of(network, left, layouts[1]);
    kids[1] = class_of(network, right, layouts[2]);
    double work = network->shape.scattered ? 16 : 18 - packs_left - packs_result;
    extract_add_node(&network->problem, class_of(network, value, layouts[0]), cost_of(network, work * bytes),
                     1, kids, 2);
  }
  return value;
}

static uint32_t add_projection(Network *network, double bytes, uint32_t input) {
  return add_contraction(network, bytes, input, add_weight(network));
}

static uint32_t add_layer_norm(Network *network, uint32_t input) {
  double row = activation_bytes / 768;
  uint32_t mean = add_pointwise(network, row, OPERANDS(input));
  uint32_t centred = add_pointwise(network, activation_bytes, OPERANDS(input, mean));
  uint32_t squares = add_fusible(network, activation_bytes, OPERANDS(centred));
  uint32_t variance = add_pointwise(network, row, OPERANDS(squares));
  uint32_t scaled = add_fusible(network, activation_bytes, OPERANDS(centred, variance));
  uint32_t gain = add_weight(network);
  return add_pointwise(network, activation_bytes, OPERANDS(scaled, gain));
}

static uint32_t add_rotation(Network *network, uint32_t input) {
  uint32_t turned = add_fusible(network, activation_bytes, OPERANDS(input));
  uint32_t odd = add_pointwise(network, activation_bytes, OPERANDS(turned, network->sines));
  uint32_t even = add_fusible(network, activation_bytes, OPERANDS(input, network->cosines));
  return add_pointwise(network, activation_bytes, OPERANDS(even, odd));
}

static uint32_t add_cache(Network *network, uint32_t value) {
  uint32_t cache = add_pointwise(network, activation_bytes, OPERANDS(value));
  vec_push(&network->problem.roots, class_of(network, cache, 0));
  return value;
}

static uint32_t add_attention(Network *network, uint32_t input) {
  double bytes = activation_bytes;
  uint32_t queries = add_rotation(network, add_projection(network, bytes, input));
  uint32_t keys = add_cache(network, add_rotation(network, add_projection(network, bytes, input)));
  uint32_t values = add_cache(network, add_projection(network, bytes, input));
  uint32_t scores = add_contraction(network, 2 * bytes, queries, keys);
  uint32_t masked = add_pointwise(network, 2 * bytes, OPERANDS(scores, network->mask));
  uint32_t largest = add_pointwise(network, bytes / 64, OPERANDS(masked));
  uint32_t shifted = add_fusible(network, 2 * bytes, OPERANDS(masked, largest));
  uint32_t powers = add_pointwise(network, 2 * bytes, OPERANDS(shifted));
  uint32_t total = add_pointwise(network, bytes / 64, OPERANDS(powers));
  uint32_t shares = add_pointwise(network, 2 * bytes, OPERANDS(powers, total));
  return add_projection(network, bytes, add_contraction(network, bytes, shares, values));
}

static uint32_t add_feed_forward(Network *network, uint32_t input) {
  double wide = 4 * activation_bytes;
  uint32_t gate = add_projection(network, wide, input), up = add_projection(network, wide, input);
  uint32_t activated = add_fusible(network, wide, OPERANDS(gate));
  return add_projection(network, activation_bytes, add_pointwise(network, wide, OPERANDS(activated, up)));
}

ExtractProblem extract_network(NetworkShape shape) {
  Network network = {.shape = shape, .random = {shape.seed}};
  network.flat_weights = add_input(&network, 0);
  network.mask = add_input(&network, activation_bytes / 6);
  network.cosines = add_input(&network, activation_bytes / 12);
  network.sines = add_input(&network, activation_bytes / 12);
  uint32_t stream = add_input(&network, activation_bytes);
  U32Vec skipped = {0};
  for (uint32_t half = 0; half < 2 * shape.layers; half++) {
    uint32_t normal = add_layer_norm(&network, stream);
    uint32_t update = half % 2 ? add_feed_forward(&network, normal) : add_attention(&network, normal);
    stream = add_pointwise(&network, activation_bytes, OPERANDS(update, stream));
    if (shape.skips && half < shape.layers)
      vec_push(&skipped, stream);
    else if (skipped.count)
      stream = add_pointwise(&network, activation_bytes, OPERANDS(stream, vec_pop(&skipped)));
  }
  vec_push(&network.problem.roots, class_of(&network, stream, 0));
  vec_free(&skipped);
  vec_free(&network.values);
  return network.problem;
}
