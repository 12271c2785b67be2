#pragma once

#include "cli/command.h"

extern const Command prove_command;
