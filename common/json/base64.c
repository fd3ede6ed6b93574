#include "common/json/base64.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(buffer *out, slice bytes) {
    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t count = MIN(bytes.size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)bytes.bytes[at + i] << (16 - 8 * i);
        uint8_t *four = buffer_claim(out, 4);
        for (size_t i = 0; i < 4; i++)
            four[i] = (uint8_t)(i <= count ? digits[group >> (18 - 6 * i) & 0x3f] : '=');
    }
}

bool base64_decode(arena *memory, const char *text, slice *bytes) {
    size_t length = strcspn(text, "=");
    if (length % 4 == 1 || text[length + strspn(text + length, "=")])
        return false;
    uint8_t *decoded = arena_take(memory, length);
    *bytes = (slice){decoded, 0};
    uint32_t held = 0;
    unsigned bits = 0;
    for (size_t i = 0; i < length; i++) {
        const char *digit = strchr(digits, text[i] == '-' ? '+' : text[i] == '_' ? '/' : text[i]);
        if (!digit)
            return false;
        held = held << 6 | (uint32_t)(digit - digits);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            decoded[bytes->size++] = (uint8_t)(held >> bits);
        }
    }
    return true;
}
