/* The database and the profile that a job works with, joined so that what is measured is kept. */
#pragma once

#include "cost/profile.h"
#include "store/store.h"

/* Zeros give the defaults. */
typedef struct {
  const char *profile;  /* as in ProfileOptions */
  const char *database; /* NULL for the user's cache */
  uint64_t threads;
} WorkspaceOptions;

typedef struct {
  Store *store;
  Profile *profile;
} Workspace;

/* The first use of `host` on a machine calibrates it. Close the workspace even after a failure, and do not
 * move it while it is open. */
bool workspace_open(Workspace *workspace, const WorkspaceOptions *options, bool exact,
                    const Progress *progress, Diag *diag);
/* The same, but leaves calibration to the caller. */
bool workspace_open_uncalibrated(Workspace *workspace, const WorkspaceOptions *options, bool exact,
                                 Diag *diag);
void workspace_close(Workspace *workspace);
