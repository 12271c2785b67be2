#pragma once

#include "cli/command.h"

extern const Command diff_command;
