#include "cli/why_print.h"

#include <sys/ioctl.h>

#include "common/base/output.h"
#include "common/base/text.h"

enum { TICK_COLUMNS = 8, INDENT = 2, NARROWEST_TEXT = 40 };

static json_int_t number_of(const json_t *step, const char *key) {
    return json_integer_value(json_object_get(step, key));
}

static bool has(const json_t *step, const char *key) {
    return json_object_get(step, key) != NULL;
}

/* Only a terminal's lines are folded, so that a pipe gets a step a line. */
static size_t room_after(FILE *stream, size_t margin) {
    struct winsize window;
    bool has_width = ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    return has_width ? MAX(window.ws_col, margin + NARROWEST_TEXT) - margin : SIZE_MAX;
}

static void print_folded(FILE *stream, const char *tick, size_t depth, const char *text) {
    buffer printable = {0};
    text_add_printable(&printable, text);
    size_t indent = depth * INDENT;
    for (const char *rest = buffer_text(&printable); *rest; tick = "") {
        size_t room = room_after(stream, TICK_COLUMNS + indent);
        const char *gap = strlen(rest) > room ? memrchr(rest, ' ', room + 1) : NULL;
        size_t length = gap ? (size_t)(gap - rest) : strlen(rest);
        print_line(stream, "%6s  %*s%.*s", tick, (int)indent, "", (int)length, rest);
        rest += length + (gap != NULL);
        indent = (depth + 2) * INDENT;
    }
    vec_free(&printable);
}

static void add_ground(buffer *out, const json_t *step) {
    static const char *const grounds[][3] = {
        /* A source, its words alone, and before an origin. */
        {"given", "from the scenario", "given by "},
        {"seen", "first hand", "first hand, by "},
        {"told", "told", "told by "},
        {"common sense", "common sense", "common sense, from "},
        {"inherited", "from an earlier run", "from the earlier run "},
    };
    const char *origin = json_text(step, "origin");
    for (size_t i = 0; i < COUNT_OF(grounds); i++)
        if (text_equal(json_text(step, "source"), grounds[i][0]))
            buffer_format(out, "%s%s; ", grounds[i][*origin ? 2 : 1], origin);
}

static void print_step(FILE *stream, const json_t *step, size_t depth, const char *joint) {
    buffer line = {0};
    buffer_format(&line, "%s%s %s", joint, json_text(step, "agent"), json_text(step, "words"));
    const char *kind = has(step, "note") ? "note" : "message";
    if (has(step, kind)) {
        buffer_add_text(&line, "  [");
        add_ground(&line, step);
        buffer_format(&line, "%s %lld%s]", kind, number_of(step, kind),
                      has(step, "repeat") ? ", explained elsewhere here" : "");
    } else if (has(step, "repeat")) {
        buffer_add_text(&line, "  [explained elsewhere here]");
    }
    buffer tick = {0};
    buffer_format(&tick, "%lld", number_of(step, "tick"));
    print_folded(stream, buffer_text(&tick), depth, buffer_text(&line));
    vec_free(&tick);
    vec_free(&line);
}

static void print_tree(FILE *stream, const json_t *step, size_t depth, const char *joint) {
    print_step(stream, step, depth, joint);
    size_t index;
    const json_t *cause;
    json_array_foreach (json_object_get(step, "causes"), index, cause)
        print_tree(stream, cause, depth + 1,
                   has(cause, "inferred") ? "after "
                   : index > 0            ? "and "
                                          : "because ");
    json_int_t more = number_of(step, "more");
    if (more > 0)
        print_line(stream, "%*s... and %lld more cause%s, left out",
                   (int)(TICK_COLUMNS + (depth + 1) * INDENT), "", more,
                   text_plural((uint64_t)more));
}

static void print_indented(FILE *stream, const char *text) {
    for (const char *line = text; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        print_line(stream, "%*s%.*s", length ? INDENT : 0, "", (int)length, line);
        line += length;
    }
}

/* At most one step of a tree has one. */
static void print_consultation(FILE *stream, const json_t *step) {
    const json_t *call = json_object_get(step, "consultation");
    if (call) {
        fprintf(stream, "\nThe prompt of note %lld:\n", number_of(step, "note"));
        print_indented(stream, json_text(call, "prompt"));
        fprintf(stream, "\n%s\n", *json_text(call, "answer") ? "The answer:" : "It had no answer.");
        print_indented(stream, json_text(call, "answer"));
    }
    size_t index;
    const json_t *cause;
    json_array_foreach (json_object_get(step, "causes"), index, cause)
        print_consultation(stream, cause);
}

void answer_print(FILE *stream, const json_t *answer, const char *heading_of_others) {
    const json_t *root = json_object_get(answer, "answer");
    if (root) {
        print_line(stream, "%6s", "tick");
        print_tree(stream, root, 0, "");
    }
    if (json_is_true(json_object_get(answer, "cut")))
        print_line(stream,
                   "The answer is cut short. To go on from a step, give its agent and --note.");
    print_consultation(stream, root);
    const json_t *others = json_object_get(answer, "others");
    if (json_array_size(others) > 0)
        fprintf(stream, "%s%s\n", root ? "\n" : "", heading_of_others);
    size_t index;
    const json_t *other;
    json_array_foreach (others, index, other)
        print_step(stream, other, 0, "");
}
