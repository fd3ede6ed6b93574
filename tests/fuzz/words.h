/* Changes to text a word or a line at a time, which get further than changes of single bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns the new size. */
size_t words_mutate(uint8_t *bytes, size_t size, size_t room, unsigned seed);
