/* Options that many commands share. Both tables set a WorkspaceOptions. */
#pragma once

#include "cli/command.h"
#include "pipeline/workspace.h"

extern const Option WORKSPACE_OPTIONS[]; /* --profile, --db and --threads */
extern const Option DATABASE_OPTIONS[];  /* --db alone */
