#pragma once

#include "cli/command.h"

extern const Command db_list_command, db_export_command, db_merge_command, db_check_command, db_prune_command;
