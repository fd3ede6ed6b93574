#include "common/wire/wire_walk.h"

long_varint wire_read_long_varint(const uint8_t *bytes, size_t most) {
    uint64_t value = 0;
    for (size_t i = 0; i < most; i++) {
        value |= (uint64_t)(bytes[i] & 0x7f) << 7 * i;
        if (bytes[i] < 0x80)
            return (long_varint){value, i + 1};
    }
    return (long_varint){0};
}
