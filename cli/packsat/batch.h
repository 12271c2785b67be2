#pragma once

#include "cli/command.h"

extern const Command batch_command;
