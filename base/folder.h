/* Folders that only this user can reach. */
#pragma once

#include "base/diag.h"

/* Creates the folder if it is missing. Refuses one that another user owns or could have written to. */
bool folder_make_private(const char *path, Diag *diag);

/* Appends the path of packsat's private folder in $XDG_CACHE_HOME, or else in ~/.cache, and creates it. */
bool folder_user_cache(Text *path, Diag *diag);
