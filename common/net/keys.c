#include "common/net/keys.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zmq.h>

#include "common/base/files.h"
#include "common/base/limits.h"

enum { KEY_FILE_FORMAT = 1, Z85_SIZE = KEY_BYTES / 4 * 5 + 1 };
#define HEX_DIGITS "0123456789abcdefABCDEF"

bool key_pair_make(key_pair *pair, error *err) {
    char public_text[Z85_SIZE];
    char secret_text[Z85_SIZE];
    if (zmq_curve_keypair(public_text, secret_text) != 0)
        return fail(err, "cannot make a key: %s; install a ZeroMQ that has CURVE",
                    zmq_strerror(errno));
    zmq_z85_decode(pair->public_key, public_text);
    zmq_z85_decode(pair->secret_key, secret_text);
    return true;
}

bool key_from_hex(const char *text, uint8_t key[KEY_BYTES], error *err) {
    if (strspn(text, HEX_DIGITS) != KEY_DIGITS || text[KEY_DIGITS])
        return fail(err, "a key is %d hexadecimal digits, as `wits keygen` prints it", KEY_DIGITS);
    for (size_t i = 0; i < KEY_BYTES; i++)
        key[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

void key_to_hex(const uint8_t key[KEY_BYTES], char text[KEY_DIGITS + 1]) {
    for (size_t i = 0; i < KEY_BYTES; i++)
        snprintf(text + 2 * i, 3, "%02x", key[i]);
}

static bool derive_public_half(key_pair *pair) {
    char secret_text[Z85_SIZE];
    char public_text[Z85_SIZE];
    zmq_z85_encode(secret_text, pair->secret_key, KEY_BYTES);
    return zmq_curve_public(public_text, secret_text) == 0 &&
           zmq_z85_decode(pair->public_key, public_text);
}

bool key_pair_from_secret(const char *text, key_pair *pair, error *err) {
    return key_from_hex(text, pair->secret_key, err) &&
           (derive_public_half(pair) || fail(err, "install a ZeroMQ that has CURVE"));
}

static bool halves_match(const key_pair *pair) {
    key_pair derived = *pair;
    return derive_public_half(&derived) &&
           memcmp(derived.public_key, pair->public_key, KEY_BYTES) == 0;
}

static bool read_half(const json_t *file, const char *name, uint8_t key[KEY_BYTES], error *err) {
    const char *text = json_string_value(json_object_get(file, name));
    return (text && key_from_hex(text, key, err)) ||
           fail(err, "its \"%s\" is not %d hexadecimal digits", name, KEY_DIGITS);
}

static bool parse_pair(buffer *text, key_pair *pair, error *err) {
    /* Jansson's own account of a fault would quote the text near it. */
    json_t *file = json_loadb(buffer_text(text), text->count, 0, NULL);
    bool sound = (json_is_object(file) || fail(err, "it is not a JSON object")) &&
                 (json_integer_value(json_object_get(file, "format")) == KEY_FILE_FORMAT ||
                  fail(err, "its \"format\" is not %d", KEY_FILE_FORMAT)) &&
                 read_half(file, "public", pair->public_key, err) &&
                 read_half(file, "secret", pair->secret_key, err) &&
                 (halves_match(pair) || fail(err, "its two keys do not belong together"));
    json_decref(file);
    return sound;
}

static bool holds_a_key(const char *text) {
    while (*text && strspn(text, HEX_DIGITS) < KEY_DIGITS)
        text++;
    return *text != '\0';
}

static bool is_open_to_others(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_mode & (S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH);
}

bool key_pair_read(const char *path, key_pair *pair, error *err) {
    buffer text = {0};
    bool found = file_read(path, MIB, &text, err);
    bool sound = found && parse_pair(&text, pair, err);
    vec_free(&text);
    if (!found && holds_a_key(path))
        return fail(err, "cannot open the key file; give its path, and not the key itself");
    if (found && !sound)
        error_prefix(err, "%s is no key file: ", path);
    if (!sound)
        error_append(err, "; make one with `wits keygen`");
    return sound && (!is_open_to_others(path) ||
                     fail(err,
                          "other users can read or change the secret key in %s; run `chmod 600` "
                          "on it, or make a new one if they may have seen it",
                          path));
}

static bool write_pair(int descriptor, const key_pair *pair) {
    char public_text[KEY_DIGITS + 1];
    char secret_text[KEY_DIGITS + 1];
    key_to_hex(pair->public_key, public_text);
    key_to_hex(pair->secret_key, secret_text);
    return dprintf(descriptor, "{\"format\": %d, \"public\": \"%s\", \"secret\": \"%s\"}\n",
                   KEY_FILE_FORMAT, public_text, secret_text) > 0;
}

bool key_pair_write(const char *path, const key_pair *pair, error *err) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0 && errno == EEXIST)
        return fail(err, "%s exists, and a key is never overwritten; choose another name", path);
    if (descriptor < 0)
        return fail(err, "cannot write %s: %s", path, strerror(errno));
    bool written =
        (fchmod(descriptor, 0600) == 0 && write_pair(descriptor, pair) && fsync(descriptor) == 0) ||
        fail(err, "cannot write %s: %s", path, strerror(errno));
    close(descriptor);
    if (!written)
        unlink(path);
    return written;
}

bool key_secure_client(void *socket, const key_pair *own, const uint8_t broker_key[KEY_BYTES],
                       error *err) {
    return (zmq_setsockopt(socket, ZMQ_CURVE_SERVERKEY, broker_key, KEY_BYTES) == 0 &&
            zmq_setsockopt(socket, ZMQ_CURVE_PUBLICKEY, own->public_key, KEY_BYTES) == 0 &&
            zmq_setsockopt(socket, ZMQ_CURVE_SECRETKEY, own->secret_key, KEY_BYTES) == 0) ||
           fail(err, "cannot use a key: %s; install a ZeroMQ that has CURVE", zmq_strerror(errno));
}
