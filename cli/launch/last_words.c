#include "cli/launch/last_words.h"

#include "cli/output.h"
#include "common/buffer.h"
#include "common/limits.h"

#define TAIL_BYTES (8 * MIB)
enum { LINES_WITHOUT_A_REPORT = 20, LINES_AT_EACH_END = 100, LONGEST_LINE = 400 };

typedef struct {
    buffer text;
    text_list lines;
    size_t report; /* The line on which the last one starts, or SIZE_MAX. */
} log_tail;

static log_tail read_tail(const char *log) {
    log_tail tail = {.report = SIZE_MAX};
    FILE *file = fopen(log, "re");
    if (!file)
        return tail;
    fseek(file, -(long)TAIL_BYTES, SEEK_END);
    size_t length = fread(buffer_claim(&tail.text, TAIL_BYTES), 1, TAIL_BYTES, file);
    fclose(file);
    while (length > 0 && tail.text.items[length - 1] == '\n')
        length--;
    tail.text.count = length;
    for (char *rest = length ? (char *)buffer_text(&tail.text) : NULL; rest;) {
        const char *line = strsep(&rest, "\n");
        const char *mark = strstr(line, " failed at tick ");
        if (mark && mark - line <= MAX_NAME_BYTES && *line != ' ')
            tail.report = tail.lines.count;
        vec_push(&tail.lines, line);
    }
    return tail;
}

static void tail_free(log_tail *tail) {
    vec_free(&tail->text);
    vec_free(&tail->lines);
}

void last_words_quote(const char *log, error *how) {
    log_tail tail = read_tail(log);
    if (tail.lines.count > 0)
        error_append(how, "; %s %s: %.*s", log,
                     tail.report < tail.lines.count - 1 ? "says" : "ends", LONGEST_LINE,
                     tail.lines.items[MIN(tail.report, tail.lines.count - 1)]);
    /* A traceback has its error at the end. */
    if (tail.report + 1 < tail.lines.count && tail.report != SIZE_MAX &&
        how->message[strlen(how->message) - 1] == ':')
        error_append(how, " %.*s", LONGEST_LINE, *vec_last(&tail.lines));
    tail_free(&tail);
}

static bool print_tail(const char *log, size_t lines_without_a_report) {
    log_tail tail = read_tail(log);
    size_t count = tail.lines.count;
    size_t first = tail.report < count ? tail.report : count - MIN(count, lines_without_a_report);
    /* A single line is quoted with the death itself. */
    for (size_t i = first; count - first > 1 && i < count; i++) {
        if (i == first + LINES_AT_EACH_END && count - i > LINES_AT_EACH_END) {
            print_line(stderr, "...");
            i = count - LINES_AT_EACH_END;
        }
        print_line(stderr, "%.*s%s", LONGEST_LINE, tail.lines.items[i],
                   strlen(tail.lines.items[i]) > LONGEST_LINE ? "..." : "");
    }
    tail_free(&tail);
    return tail.report != SIZE_MAX;
}

bool last_words_print(const char *log) {
    return print_tail(log, LINES_WITHOUT_A_REPORT);
}

void last_words_print_at_length(const char *log) {
    print_tail(log, LINES_AT_EACH_END);
}
