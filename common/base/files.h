/* Whole files and folders. Errors name the path. */
#pragma once

#include "common/base/arena.h"
#include "common/base/buffer.h"

/* Appends the file to `out`, or refuses one of more than `limit` bytes. Pipes work too. */
bool file_read(const char *path, size_t limit, buffer *out, error *err);

/* Reads text as editors save it: UTF-8 with or without a mark, or UTF-16. `out` must be empty,
 * and gets valid UTF-8 without a NUL. */
bool file_read_text(const char *path, size_t limit, buffer *out, error *err);
/* The same, but what is not UTF-8 first goes to `mend`, unless that is NULL. */
typedef void text_mender(buffer *text);
bool file_read_mended_text(const char *path, size_t limit, text_mender *mend, buffer *out,
                           error *err);

/* Readers see the old file or the whole new one, never a part, even after a machine has died. */
bool file_replace(const char *path, slice contents, error *err);

/* Retries short and interrupted writes. On failure, errno says why. */
bool file_write_all(int descriptor, slice contents);

/* Makes the folder and those above it, where they are missing. */
bool folder_make(const char *path, error *err);

/* The same, but only its owner can enter it, whether it was there before or not. */
bool folder_make_private(const char *path, error *err);

/* With all that it holds, as far as that can be done. It follows no link. */
void folder_remove(const char *path);

/* Whether the path still leads to the file or folder that is open. */
bool file_is_at(int descriptor, const char *path);

/* The path without links or dots. NULL if nothing is there. */
char *path_resolved(arena *memory, const char *path);

/* The path of the running program. Empty if it cannot be found. */
char *own_program(arena *memory);

char *path_folder(arena *memory, const char *path);

/* Where `path` leads when the file `from` names it. */
char *path_beside(arena *memory, const char *from, const char *path);

/* Such as /dev/stdin. That lies in no folder, so what it names starts from the current one. */
bool path_is_descriptor(const char *path);
