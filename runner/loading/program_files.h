/* The files that make up a user's program, as far as they can be found without running it: those
 * that its command and settings name, and those that their code imports or names in turn. */
#pragma once

#include "scenario/scenario.h"

/* Adds whole paths. `folder` stands in for the one that the program runs in. */
void program_files_gather(const program_spec *program, const char *folder, names *paths);

/* Whether it is a script, a module or an executable, and not something that a program may write. */
bool program_file_is_code(const char *path);
