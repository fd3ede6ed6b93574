#include "common/base/random.h"

random_stream random_for(uint64_t seed, const char *name) {
    random_stream stream = {seed};
    stream.state = random_next(&stream);
    for (; *name; name++) {
        stream.state ^= (uint8_t)*name;
        stream.state = random_next(&stream);
    }
    return stream;
}

random_stream random_for_purpose(uint64_t seed, const char *purpose, const char *name) {
    return random_for(random_for(seed, purpose).state, name);
}

uint64_t random_below(random_stream *self, uint64_t bound) {
    if (bound == 0)
        return 0;
    uint64_t uneven = -bound % bound; /* 2^64 mod bound: these draws would favour small results. */
    uint64_t draw;
    do
        draw = random_next(self);
    while (draw < uneven);
    return draw % bound;
}

double random_fraction(random_stream *self) {
    return (double)(random_next(self) >> 11) * 0x1p-53;
}
