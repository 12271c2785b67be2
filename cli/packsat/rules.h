#pragma once

#include "cli/command.h"

extern const Command rules_command;
