/* From an extractor's choice back to a program with shapes. */
#pragma once

#include "pipeline/menu.h"

/* Fills an empty program that inherits from the search's. `nodes`, unless NULL, gets the e-node that each
 * value spells, or NO_CLASS. False if some op would have to move above a side effect. */
bool emit_program(Search *search, const Menu *menu, const uint32_t *choice, Program *program, U32Vec *nodes);
