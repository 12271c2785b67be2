#pragma once

#include "cli/command.h"

extern const Command db_extract_command;
