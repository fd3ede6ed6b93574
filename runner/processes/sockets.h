/* What lets only the right processes reach a broker: a private folder for its socket, and tokens.
 */
#pragma once

#include "common/base/arena.h"

bool socket_folder_make(arena *memory, char **folder, char **endpoint, error *err);
void socket_folder_remove(arena *memory, const char *folder);

bool token_make(arena *memory, char **token, error *err);
