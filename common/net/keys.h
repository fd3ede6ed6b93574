/* CURVE keys: their files, their text, and their use by a client. No error quotes a secret. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/error.h"

enum { KEY_BYTES = 32, KEY_DIGITS = 2 * KEY_BYTES };

typedef struct {
    uint8_t public_key[KEY_BYTES], secret_key[KEY_BYTES];
} key_pair;

bool key_pair_make(key_pair *pair, error *err);
/* From the secret half, in hexadecimal. */
bool key_pair_from_secret(const char *text, key_pair *pair, error *err);

/* The file is {"format": 1, "public": HEX, "secret": HEX}. It must be private to its owner. */
bool key_pair_read(const char *path, key_pair *pair, error *err);
/* Only its owner can read the file. Never overwrites one. */
bool key_pair_write(const char *path, const key_pair *pair, error *err);

bool key_from_hex(const char *text, uint8_t key[KEY_BYTES], error *err);
void key_to_hex(const uint8_t key[KEY_BYTES], char text[KEY_DIGITS + 1]);

/* Call it before connecting the ZeroMQ socket. */
bool key_secure_client(void *socket, const key_pair *own, const uint8_t broker_key[KEY_BYTES],
                       error *err);
