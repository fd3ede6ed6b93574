#include "runner/processes/sockets.h"

#include <errno.h>
#include <sys/random.h>
#include <unistd.h>

#include "common/storage/run_folder.h"
#include "common/wire/digest.h"

#define SOCKET_FILE "broker"
enum { TOKEN_BYTES = 16 };

/* Only this user can enter it. A socket's whole path must fit in 107 bytes. */
bool socket_folder_make(arena *memory, char **folder, char **endpoint, error *err) {
    enum { LONGEST_PARENT = 80 };
    const char *parents[] = {getenv("TMPDIR"), "/tmp", getenv("XDG_RUNTIME_DIR")};
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        if (!parents[i] || *parents[i] != '/' || strlen(parents[i]) > LONGEST_PARENT)
            continue;
        char *made = mkdtemp(arena_format(memory, "%s/wits-XXXXXX", parents[i]));
        if (!made)
            continue;
        *folder = made;
        *endpoint = arena_format(memory, "ipc://%s/" SOCKET_FILE, made);
        return true;
    }
    return fail(err,
                "cannot make a folder for the run's socket: %s; set TMPDIR to a short path that "
                "you can write to",
                strerror(errno));
}

void socket_folder_remove(arena *memory, const char *folder) {
    if (!*folder)
        return;
    unlink(run_folder_file(memory, folder, SOCKET_FILE));
    rmdir(folder);
}

bool token_make(arena *memory, char **token, error *err) {
    uint8_t secret[TOKEN_BYTES];
    if (getentropy(secret, sizeof secret) != 0)
        return fail(err, "cannot make a token: %s", strerror(errno));
    buffer hex = {0};
    digest_add_hex(&hex, secret, sizeof secret);
    *token = arena_text(memory, buffer_text(&hex));
    vec_free(&hex);
    return true;
}
