/* Bytes as text, which is how JSON holds them. */
#pragma once

#include "common/base/arena.h"
#include "common/base/buffer.h"

void base64_encode(buffer *out, slice bytes);

/* Takes the alphabet for URLs too, and needs no padding. */
bool base64_decode(arena *memory, const char *text, slice *bytes);
