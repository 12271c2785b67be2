#include "ir/named_window.h"

#include "base/memory.h"
#include <ctype.h>

static const WindowLayout LAYOUTS[] = {
    {"linalg.conv_1d_nwc_wcf", "nwc", "Wcf", "nwf", "Wc", NULL},
    {"linalg.conv_1d_ncw_fcw", "ncw", "fcW", "nfw", "cW", NULL},
    {"linalg.conv_2d_nhwc_hwcf", "nhwc", "HWcf", "nhwf", "HWc", NULL},
    {"linalg.conv_2d_nhwc_fhwc", "nhwc", "fHWc", "nhwf", "HWc", NULL},
    {"linalg.conv_2d_nchw_fchw", "nchw", "fcHW", "nfhw", "cHW", NULL},
    {"linalg.conv_3d_ndhwc_dhwcf", "ndhwc", "DHWcf", "ndhwf", "DHWc", NULL},
    {"linalg.conv_3d_ncdhw_fcdhw", "ncdhw", "fcDHW", "nfdhw", "cDHW", NULL},
    {"linalg.depthwise_conv_1d_nwc_wc", "nwc", "Wc", "nwc", "W", NULL},
    {"linalg.depthwise_conv_1d_ncw_cw", "ncw", "cW", "ncw", "W", NULL},
    {"linalg.depthwise_conv_2d_nhwc_hwc", "nhwc", "HWc", "nhwc", "HW", NULL},
    {"linalg.depthwise_conv_2d_nchw_chw", "nchw", "cHW", "nchw", "HW", NULL},
    {"linalg.depthwise_conv_3d_ndhwc_dhwc", "ndhwc", "DHWc", "ndhwc", "DHW", NULL},
    {"linalg.depthwise_conv_3d_ncdhw_cdhw", "ncdhw", "cDHW", "ncdhw", "DHW", NULL},
    {"linalg.pooling_nwc", "nwc", "W", "nwc", "W", "_sum _max _min"},
    {"linalg.pooling_ncw", "ncw", "W", "ncw", "W", "_sum _max"},
    {"linalg.pooling_nhwc", "nhwc", "HW", "nhwc", "HW", "_sum _max _min"},
    {"linalg.pooling_nchw", "nchw", "HW", "nchw", "HW", "_sum _max"},
    {"linalg.pooling_ndhwc", "ndhwc", "DHW", "ndhwc", "DHW", "_sum _max _min"},
};

/* The sets of letters that an op may lack, fewest first. */
static const char *const ABSENCES[] = {"", "n", "HW", "nHW"};

static bool is_position(char letter) { return letter == 'd' || letter == 'h' || letter == 'w'; }
static uint32_t loop_of(const NamedWindow *named, int letter) { return named->loops[(unsigned char)letter]; }

/* Each dimension follows one loop, and no two letters share a loop. */
static bool bind_letters(const Map *map, const char *letters, const char *absent, uint32_t *bound,
                         NamedWindow *named) {
  uint32_t dim = 0;
  for (; *letters; letters++) {
    if (strchr(absent, *letters)) continue;
    uint32_t loop = dim < map->rank ? access_loop(&map->at[dim++]) : IR_NONE;
    uint32_t *known = &named->loops[(unsigned char)*letters];
    if (loop == IR_NONE || (*known == IR_NONE ? *bound >> loop & 1 : *known != loop)) return false;
    *known = loop;
    *bound |= 1U << loop;
  }
  return dim == map->rank;
}

static int64_t stride_along(const Access *access, uint32_t loop) {
  for (uint32_t i = 0; i < access->term_count; i++)
    if (access->terms[i].loop == loop) return access->terms[i].stride;
  return 0;
}

static bool read_position(const Access *access, char letter, NamedWindow *named) {
  uint32_t window = loop_of(named, toupper(letter)), at = named->position_count++;
  named->strides[at] = stride_along(access, loop_of(named, letter));
  named->dilations[at] = window == IR_NONE ? 1 : stride_along(access, window);
  return !access->offset && access->term_count == (window == IR_NONE ? 1 : 2) && named->strides[at] > 0 &&
         named->dilations[at] > 0;
}

static bool read_image(const Map *map, const char *absent, NamedWindow *named) {
  uint32_t dim = 0;
  for (const char *letter = named->layout->image; *letter; letter++) {
    if (strchr(absent, *letter)) continue;
    if (dim == map->rank) return false;
    const Access *access = &map->at[dim++];
    if (is_position(*letter) ? !read_position(access, *letter, named)
                             : access_loop(access) != loop_of(named, *letter))
      return false;
  }
  return dim == map->rank;
}

static bool fits(const Ir *ir, const Generic *generic, const WindowLayout *layout, const char *absent,
                 NamedWindow *named) {
  size_t missing = strlen(absent);
  if (strlen(layout->output) + strlen(layout->reductions) != generic->loop_count + missing) return false;
  *named = (NamedWindow){.layout = layout, .missing = (uint32_t)missing};
  memset(named->loops, 0xFF, sizeof named->loops);
  uint32_t bound = 0, all = (1U << generic->loop_count) - 1;
  return bind_letters(map_at(ir, generic->maps[2]), layout->output, absent, &bound, named) &&
         generic->reductions == (all & ~bound) &&
         bind_letters(map_at(ir, generic->maps[1]), layout->window, absent, &bound, named) && bound == all &&
         read_image(map_at(ir, generic->maps[0]), absent, named);
}

bool named_window_match(const Ir *ir, const Op *op, NamedWindow *named) {
  const Generic *generic = &op->generic;
  if (op->kind != OP_GENERIC || op->operand_count != 3 || generic->output_count != 1 ||
      generic->outputs[0].init != 2 || !generic->reductions ||
      map_is_projection(map_at(ir, generic->maps[0])))
    return false;
  for (size_t i = 0; i < COUNT_OF(ABSENCES); i++)
    for (size_t j = 0; j < COUNT_OF(LAYOUTS); j++)
      if (fits(ir, generic, &LAYOUTS[j], ABSENCES[i], named)) return true;
  return false;
}

/* `was` has the loops that the slot's old dimensions followed. */
static void complete_slot(const Nest *nest, const char *letters, const NamedWindow *was,
                          const NamedWindow *named, bool slides, Slot *slot) {
  Slot old = *slot;
  slot->shape.rank = 0;
  for (uint32_t from = 0; *letters; letters++) {
    uint32_t dim = slot->shape.rank;
    slot_append_loop(slot, nest, loop_of(named, *letters));
    if (loop_of(was, *letters) == IR_NONE) continue;
    slot->at[dim] = old.at[from], slot->shape.dims[dim] = old.shape.dims[from++];
    if (slides && is_position(*letters) && loop_of(was, toupper(*letters)) == IR_NONE)
      access_add_term(&slot->at[dim], loop_of(named, toupper(*letters)), 1);
  }
}

static void add_unit_loops(Nest *nest, const char *letters, bool reduce, NamedWindow *named) {
  for (; *letters; letters++) {
    if (loop_of(named, *letters) != IR_NONE) continue;
    nest->reductions |= (uint32_t)reduce << nest->loop_count;
    named->loops[(unsigned char)*letters] = nest->loop_count;
    nest->extents[nest->loop_count++] = size_constant(nest->ir, 1);
  }
}

void named_window_complete(Nest *nest, const NamedWindow *was) {
  const WindowLayout *layout = was->layout;
  NamedWindow named = *was;
  add_unit_loops(nest, layout->output, false, &named);
  add_unit_loops(nest, layout->reductions, true, &named);
  complete_slot(nest, layout->output, was, &named, false, &nest->slots[NEST_OUTPUT]);
  complete_slot(nest, layout->image, was, &named, true, &nest->slots[1]);
  complete_slot(nest, layout->window, was, &named, false, &nest->slots[2]);
}

bool named_window_keeps_order(const Ir *ir, const Op *op, const NamedWindow *named) {
  uint32_t previous = 0;
  for (const char *letter = named->layout->reductions; *letter; letter++) {
    uint32_t loop = loop_of(named, *letter);
    if (size_is(ir, op->generic.extents[loop], 1)) continue;
    if (loop < previous) return false;
    previous = loop;
  }
  return true;
}
