/* Folders that only this user can reach. */
#pragma once

#include "base/diag.h"

/* Creates the folder if it is missing. Refuses one that another user owns or could have written to. */
bool folder_make_private(const char *path, Diag *diag);

/* These create a private folder of packsat's, and put its name into the empty `path`. */

bool folder_user_temporary(Text *path, Diag *diag);
/* In $XDG_CACHE_HOME, or else in ~/.cache. A user with no home to write to gets the temporary one. */
bool folder_user_cache(Text *path, Diag *diag);
