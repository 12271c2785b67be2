/* Extraction problems shaped like the layout graphs of transformer decoders. */
#pragma once

#include "extract/extract.h"

typedef struct {
  uint32_t layers;  /* of about 50 values each */
  uint32_t layouts; /* each value has from 3 up to this many, at most 16 */
  /* Costs are seconds that vary at random by layout and by layer, or else whole bytes with many ties. */
  bool measured;
  /* Contractions join unrelated layouts at equal cost, so that few choices rule out others. */
  bool scattered;
  bool direct; /* any packed layout converts into any other in one step */
  bool skips;  /* as in a U-Net, the second half of the layers reads the first half's results */
  uint64_t seed;
} NetworkShape;

ExtractProblem extract_network(NetworkShape shape);
