#pragma once

#include "cli/command.h"

extern const Command extract_command;
