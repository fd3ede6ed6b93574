/* The values of one --vary: a list of YAML values and of ranges. */
#include <inttypes.h>

#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/sweep/sweep.h"

#define DIGITS "0123456789"
enum { MOST_DIGITS = 9 }; /* On each side of the point, so that sums fit in 64 bits. */
#define UNITS_IN_ONE INT64_C(1000000000)

typedef struct {
    varied_key *out;
    arena *memory;
    size_t most;
    error *err;
} value_reader;

/* Up to the first comma that is outside YAML's brackets and quotes. */
static size_t value_length(const char *text) {
    size_t depth = 0;
    char quote = '\0';
    char before = ','; /* The last character but a space. A quote amid a word opens nothing. */
    const char *at = text;
    for (; *at && (quote || depth > 0 || *at != ','); at++) {
        if (quote == '"' && *at == '\\' && at[1])
            at++;
        else if (quote && *at == quote)
            quote = '\0';
        else if (!quote && strchr("\"'", *at) && strchr(",:[{'", before))
            quote = *at;
        else if (!quote && strchr("[{", *at))
            depth++;
        else if (!quote && depth > 0 && strchr("]}", *at))
            depth--;
        if (*at != ' ')
            before = *at;
    }
    return (size_t)(at - text);
}

static bool add_value(value_reader *self, const char *typed) {
    varied_key *varied = self->out;
    if (!*typed)
        return fail(self->err, "--vary %s has an empty value; remove a comma, or write ~ for none",
                    varied->key);
    if (varied->count == self->most)
        return fail(
            self->err,
            "a sweep has at most %d combinations of values; vary fewer, or make several sweeps",
            MAX_COMBINATIONS);
    const char *origin = arena_format(self->memory, "--vary %s=%s", varied->key, typed);
    const node *parsed = tree_parse(self->memory, origin, text_slice(typed), self->err);
    if (!parsed)
        return false;
    varied_value value = {
        typed, parsed->kind == NODE_SCALAR && *parsed->text ? parsed->text : typed,
        node_is_integer(parsed, &(int64_t){0}) || node_is_decimal(parsed, &(double){0})};
    for (size_t i = 0; i < varied->count; i++)
        if (text_equal(varied->values[i].shown, value.shown))
            return fail(self->err, "--vary %s has the value %s twice; remove one", varied->key,
                        typed);
    arena_append(self->memory, varied->values, varied->count, value);
    return true;
}

/* A range is counted in whole billionths, since three floating steps of 0.1 would pass 0.3. */
typedef struct {
    int64_t units;
    bool has_point;
} fixed_number;

static bool take_number(const char **text, fixed_number *out) {
    const char *at = *text + strspn(*text, " ");
    bool is_negative = *at == '-';
    at += *at == '-' || *at == '+';
    size_t whole = strspn(at, DIGITS);
    size_t places = at[whole] == '.' ? strspn(at + whole + 1, DIGITS) : 0;
    if (whole + places == 0 || MAX(whole, places) > MOST_DIGITS)
        return false;
    *out = (fixed_number){whole ? strtoll(at, NULL, 10) * UNITS_IN_ONE : 0, places > 0};
    at += whole + (places > 0);
    for (int64_t worth = UNITS_IN_ONE / 10; places > 0; places--, worth /= 10)
        out->units += (*at++ - '0') * worth;
    out->units *= is_negative ? -1 : 1;
    *text = at + strspn(at, " ");
    return true;
}

static bool take_mark(const char **text, const char *mark) {
    bool is_there = strncmp(*text, mark, strlen(mark)) == 0;
    *text += is_there ? strlen(mark) : 0;
    return is_there;
}

static bool add_number(value_reader *self, fixed_number number) {
    char *text = arena_format(self->memory, "%s%" PRId64 ".%0*" PRId64, number.units < 0 ? "-" : "",
                              imaxabs(number.units / UNITS_IN_ONE), MOST_DIGITS,
                              imaxabs(number.units % UNITS_IN_ONE));
    char *end = text + strlen(text);
    while (end[-1] == '0')
        end--;
    end += end[-1] != '.' ? 0 : number.has_point ? 1 : -1;
    *end = '\0';
    return add_value(self, text);
}

static bool add_range(value_reader *self, const char *typed) {
    const char *at = typed;
    fixed_number first;
    fixed_number last;
    fixed_number step = {UNITS_IN_ONE, false};
    bool is_sound = take_number(&at, &first) && take_mark(&at, "..") && take_number(&at, &last);
    bool has_step = is_sound && take_mark(&at, ":");
    if (!is_sound || (has_step && !take_number(&at, &step)) || *at || step.units <= 0)
        return fail(
            self->err,
            "--vary %s=%s is no range; write FIRST..LAST or FIRST..LAST:STEP, as in "
            "0..1:0.25, with at most %d digits on each side of a point; or put it in quotes",
            self->out->key, typed, MOST_DIGITS);
    if (last.units < first.units)
        return fail(self->err, "--vary %s=%s runs backwards; put the lower number first",
                    self->out->key, typed);
    if (!has_step && (first.has_point || last.has_point))
        return fail(self->err, "--vary %s=%s needs a step; add one, as in %s:0.1", self->out->key,
                    typed, typed);
    first.has_point = last.has_point = first.has_point || last.has_point || step.has_point;
    for (; first.units < last.units; first.units += step.units)
        if (!add_number(self, first))
            return false;
    return add_number(self, last);
}

/* Also one that is written wrongly, which must not pass for a word. */
static bool looks_like_range(const char *typed) {
    const char *dots = strstr(typed, "..");
    return dots && strspn(typed, DIGITS "+-.eE ") >= (size_t)(dots - typed) &&
           strcspn(typed, DIGITS) < (size_t)(dots - typed);
}

bool varied_key_read(varied_key *self, arena *memory, const char *text, size_t most, error *err) {
    value_reader reader = {self, memory, most, err};
    for (const char *at = text;; at++) {
        size_t length = value_length(at);
        const char *typed = text_trimmed(memory, at, length);
        if (!(looks_like_range(typed) ? add_range : add_value)(&reader, typed))
            return false;
        at += length;
        if (!*at)
            return true;
    }
}
