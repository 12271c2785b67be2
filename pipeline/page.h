/* The HTML page of `explain`: page.html, with the programs put into it as JSON. */
#pragma once

#include "pipeline/story.h"

/* A zeroed one has no blocks. */
typedef struct {
  struct json_t *blocks;
} Page;

/* `steps` has a text for each origin, and `reasons` one for each value of the output. */
void page_add_block(Page *page, const Story *story, const Text *steps, const Text *reasons);
/* Appends the page, and frees it. */
void page_finish(Page *page, const char *name, const char *unit, Text *out);
