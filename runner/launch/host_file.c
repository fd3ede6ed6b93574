/* A host a line, as in Open MPI's host files, whose settings such as slots=4 are passed over. */
#include "common/base/files.h"
#include "common/base/limits.h"
#include "runner/launch/network.h"

#define BLANKS " \t"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_@"

static char *cut_line(char **rest) {
    char *end = *rest + strcspn(*rest, "\r\n");
    bool is_crlf = end[0] == '\r' && end[1] == '\n';
    char *line = strsep(rest, "\r\n");
    if (is_crlf)
        ++*rest;
    return line;
}

/* Gives an empty name for a line without one, and NULL for a bad line. */
static const char *host_on(char *line, error *err) {
    line[strcspn(line, "#")] = '\0';
    line += strspn(line, BLANKS);
    const char *host = strsep(&line, BLANKS);
    const char *after = line ? line + strspn(line, BLANKS) : "";
    if (*host == '-' || host[strspn(host, NAME_CHARACTERS)])
        error_set(err, "\"%.200s\" is no host's name; write one name or address a line", host);
    else if (*after && !strchr(after, '='))
        error_set(err, "\"%.200s\" follows the host \"%.200s\"; write one host a line", after,
                  host);
    else
        return host;
    return NULL;
}

bool host_file_read(const char *path, arena *memory, text_list *hosts, error *err) {
    buffer text = {0};
    names seen = {0};
    bool read = file_read_text(path, MIB, &text, err);
    char *rest = read ? arena_text(memory, buffer_text(&text)) : NULL;
    for (size_t number = 1; read && rest; number++) {
        const char *host = host_on(cut_line(&rest), err);
        read = host != NULL;
        if (!read)
            error_prefix(err, "%s:%zu: ", path, number);
        else if (*host && names_add(&seen, host) == hosts->count)
            vec_push(hosts, host);
    }
    vec_free(&text);
    names_free(&seen);
    return read && (hosts->count > 0 || fail(err, "%s names no host; write one a line", path));
}
