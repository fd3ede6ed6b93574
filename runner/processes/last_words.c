#include "runner/processes/last_words.h"

#include "common/base/buffer.h"
#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/base/text.h"

#define TAIL_BYTES (8 * MIB)
enum { LINES_WITHOUT_A_REPORT = 20, LINES_AT_EACH_END = 100, LONGEST_LINE = 400 };

typedef struct {
    buffer text;
    text_list lines;
    size_t report; /* The line on which the last one starts, or SIZE_MAX. */
} log_tail;

static log_tail read_tail(const char *log, off_t start) {
    log_tail tail = {.report = SIZE_MAX};
    FILE *file = fopen(log, "re");
    if (!file)
        return tail;
    fseeko(file, 0, SEEK_END);
    size_t length = MIN((size_t)MAX(ftello(file) - start, 0), TAIL_BYTES);
    fseeko(file, -(off_t)length, SEEK_END);
    length = length ? fread(buffer_claim(&tail.text, length), 1, length, file) : 0;
    fclose(file);
    for (size_t i = 0; i < length; i++)
        tail.text.items[i] = tail.text.items[i] ? tail.text.items[i] : '?';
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

/* Python puts the exception below the frames of its traceback, and those of its causes above. What
 * follows it is the rest of its text, or whatever was printed on the way out. */
static const char *find_python_exception(const log_tail *tail, size_t first) {
    const char *found = NULL;
    for (size_t i = first; i < tail->lines.count; i++) {
        const char *line = tail->lines.items[i];
        bool is_group = strstr(line, "  + Exception Group Traceback") == line;
        if ((!is_group && !text_equal(line, "Traceback (most recent call last):")) ||
            (found && !strstr(tail->lines.items[i - 2], " exception")) ||
            (i > 0 && strstr(tail->lines.items[i - 1], "Exception ignored")))
            continue;
        const char *margin = is_group ? "  | " : "";
        while (++i < tail->lines.count &&
               strstr(tail->lines.items[i], margin) == tail->lines.items[i] &&
               tail->lines.items[i][strlen(margin)] == ' ')
            continue;
        if (i < tail->lines.count)
            found = tail->lines.items[i] + strspn(tail->lines.items[i], margin);
    }
    return found;
}

void last_words_quote(const char *log, off_t start, error *how) {
    log_tail tail = read_tail(log, start);
    const char **lines = tail.lines.items;
    bool has_report = tail.report != SIZE_MAX;
    const char *exception = find_python_exception(&tail, has_report ? tail.report : 0);
    if (has_report) {
        const char *report = lines[tail.report];
        bool goes_on = report[strlen(report) - 1] == ':' && tail.report + 1 < tail.lines.count;
        error_append(how, "; %s says: %.*s", log, LONGEST_LINE, report);
        if (goes_on)
            error_append(how, " %.*s", LONGEST_LINE,
                         exception ? exception : lines[tail.report + 1]);
    } else if (tail.lines.count > 0) {
        error_append(how, "; %s %s: %.*s", log, exception ? "says" : "ends", LONGEST_LINE,
                     exception ? exception : *vec_last(&tail.lines));
    }
    tail_free(&tail);
}

static void print_tail(const char *log, off_t start, size_t lines_without_a_report) {
    log_tail tail = read_tail(log, start);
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
}

void last_words_print(const char *log, off_t start) {
    print_tail(log, start, LINES_WITHOUT_A_REPORT);
}

void last_words_print_at_length(const char *log, off_t start) {
    print_tail(log, start, LINES_AT_EACH_END);
}

bool last_words_find(const char *log, off_t start, const char *mark, error *line) {
    log_tail tail = read_tail(log, start);
    const char *found = NULL;
    for (size_t i = 0; !found && i < tail.lines.count; i++)
        found = strstr(tail.lines.items[i], mark);
    if (found)
        error_set(line, "%s", found);
    tail_free(&tail);
    return found != NULL;
}
