#pragma once

#include "cli/command.h"

extern const Command opt_command;
