#include "viewer/server/guard.h"

#include <errno.h>
#include <sys/random.h>

#include "common/base/text.h"
#include "common/wire/digest.h"

const char *const guard_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
     "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
    {NULL, NULL},
};

bool guard_init(guard *self, error *err) {
    uint8_t bytes[GUARD_KEY_BYTES];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        return fail(err, "cannot draw a key for the viewer: %s", strerror(errno));
    buffer hex = {0};
    digest_add_hex(&hex, bytes, sizeof bytes);
    memcpy(self->key, buffer_text(&hex), sizeof self->key);
    vec_free(&hex);
    return true;
}

/* NULL unless the text starts so. */
static const char *after(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

/* A stranger's name can be made to lead to loopback too. Any port will do, as ssh may forward it.
 */
static bool is_loopback(const char *host) {
    const char *port = after(host, "127.0.0.1");
    port = port ? port : after(host, "localhost");
    return port && (!*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]));
}

static bool is_own_origin(const char *origin, const char *host) {
    const char *named = after(origin, "http://");
    return named && text_equal(named, host);
}

/* It takes as long wherever the first difference is. */
static const char *after_key(const guard *self, const char *path) {
    size_t length = strlen(self->key);
    if (*path != '/' || strlen(++path) < length)
        return NULL;
    int difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= path[i] ^ self->key[i];
    return difference == 0 && (!path[length] || path[length] == '/') ? path + length : NULL;
}

const char *guard_admit(const guard *self, const char *path, const char *host, const char *origin,
                        error *err) {
    const char *rest = after_key(self, path);
    if (!host || !is_loopback(host))
        error_set(err, "the viewer answers only to 127.0.0.1 and localhost");
    else if (origin && !is_own_origin(origin, host))
        error_set(err, "the viewer answers only its own page");
    else if (!rest)
        error_set(err, "the key is missing or wrong; open the whole address that wits printed");
    else
        return rest;
    return NULL;
}
