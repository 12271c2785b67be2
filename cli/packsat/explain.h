#pragma once

#include "cli/command.h"

extern const Command explain_command;
