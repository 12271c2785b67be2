#pragma once

#include "cli/command.h"

extern const Command compile_command;
