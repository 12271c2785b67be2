/* The built-in rules for people, from the text and the comments of their files. */
#pragma once

#include "base/text.h"

/* Each rule's name, under the comment that describes it. */
void catalog_print_list(Text *out);
/* The same with the rules themselves, as Markdown. */
void catalog_print_markdown(Text *out);
