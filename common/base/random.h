/* SplitMix64, as docs/protocol.md specifies it for every language. A stream is a plain value,
 * and each agent and purpose has its own, so that no draw shifts another's. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} random_stream;

random_stream random_for(uint64_t seed, const char *name);

/* A stream for one purpose of one name, unrelated to that name's own stream. */
random_stream random_for_purpose(uint64_t seed, const char *purpose, const char *name);

static inline uint64_t random_next(random_stream *self) {
    uint64_t z = self->state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

/* Uniform on 0 .. bound-1. A bound of 0 gives 0. */
uint64_t random_below(random_stream *self, uint64_t bound);

/* Uniform on [0, 1). */
double random_fraction(random_stream *self);
