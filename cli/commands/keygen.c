#include <stdio.h>

#include "cli/command.h"
#include "common/net/keys.h"

static exit_status run(const arguments *given, error *err) {
    const char *path = given->operands.items[0];
    key_pair pair;
    bool has_pair = argument(given, "public")
                        ? key_pair_read(path, &pair, err)
                        : key_pair_make(&pair, err) && key_pair_write(path, &pair, err);
    if (!has_pair)
        return STATUS_BAD_INPUT;
    char text[KEY_DIGITS + 1];
    key_to_hex(pair.public_key, text);
    puts(text);
    return STATUS_DONE;
}

static const option_spec options[] = {
    {"public", NULL, "Make nothing, and print the public key of an existing FILE."},
    {0},
};

const command keygen_command = {
    .name = "keygen",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary =
        "Make a key pair, for connections between hosts.\nIt prints the public key. Only you "
        "can read FILE, which is never overwritten.",
    .example = "wits keygen worker.key",
    .options = options,
    .run = run,
};
