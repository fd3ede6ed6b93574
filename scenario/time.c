/* `clock`, and the times that may then stand for numbers of ticks. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/base/c_locale.h"
#include "common/logic/scene.h"
#include "scenario/reader.h"

#define DIGITS "0123456789"

static double unit_ms(const char *word) {
    const struct {
        const char *const *spellings;
        double ms;
    } units[] = {{WORDS("ms"), 1},
                 {WORDS("s", "sec", "secs", "second", "seconds"), 1e3},
                 {WORDS("min", "mins", "minute", "minutes"), 6e4},
                 {WORDS("h", "hr", "hrs", "hour", "hours"), 36e5},
                 {WORDS("d", "day", "days"), MS_PER_DAY},
                 {WORDS("week", "weeks"), 7 * MS_PER_DAY}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (text_is_among(word, units[i].spellings))
            return units[i].ms;
    return NAN;
}

/* Numbers with units, as in `1 h 30 min`. NAN for any other text. */
static double duration_ms(reader *self, const node *given) {
    const char *rest = text_folded(&self->scratch, given->text);
    double total = *rest ? 0 : NAN;
    while (*rest && !isnan(total)) {
        size_t digits = strspn(rest, DIGITS ".");
        char *end;
        double number = strtod_l(arena_text_part(&self->scratch, rest, digits), &end, c_locale());
        rest += digits + strspn(rest + digits, " ");
        size_t letters = strcspn(rest, " " DIGITS);
        total += digits > 0 && !*end
                     ? number * unit_ms(arena_text_part(&self->scratch, rest, letters))
                     : NAN;
        rest += letters + strspn(rest + letters, " ");
    }
    return round(total);
}

/* HH:MM or HH:MM:SS, since midnight. NAN for any other text. */
static double time_of_day_ms(const char *text) {
    const unsigned bounds[] = {24, 60, 60};
    double seconds = 0;
    for (size_t part = 0; part < COUNT_OF(bounds); part++) {
        size_t digits = strspn(text, DIGITS);
        unsigned long number = strtoul(text, NULL, 10);
        if (digits != 2 && (part > 0 || digits != 1))
            return NAN;
        seconds = seconds * 60 + (number < bounds[part] ? (double)number : NAN);
        text += digits;
        if (!*text && part > 0)
            return seconds * (part == 1 ? 6e4 : 1e3);
        if (*text++ != ':')
            return NAN;
    }
    return NAN;
}

static bool check_time_of_day(reader *self, const node *given) {
    return !given || !isnan(time_of_day_ms(given->text)) ||
           node_fail(given, self->err,
                     "\"%.80s\" is no time of day; write one from \"00:00\" to \"23:59\"",
                     given->text);
}

bool read_time_of_day(reader *self, const node *given, uint32_t *out_ms) {
    *out_ms = 0;
    if (!self->out->plan->clock)
        return node_fail(given, self->err,
                         "a routine goes by the clock; add `clock: {tick: 1 min}`");
    if (text_equal(given->text, "24:00"))
        return true;
    if (!check_time_of_day(self, given))
        return false;
    *out_ms = (uint32_t)time_of_day_ms(given->text);
    return true;
}

bool read_clock(reader *self, const node *entry) {
    enum { MOST_DAYS_IN_A_TICK = 366 };
    const node *tick;
    const node *starts = node_get(entry, "starts");
    if (!entry)
        return true;
    if (!keys_check(KEYS_OF_CLOCK, entry, self->err) ||
        !node_require(entry, "tick", "1 min", &tick, self->err))
        return false;
    double tick_ms = duration_ms(self, tick);
    double starts_ms = starts ? time_of_day_ms(starts->text) : 0;
    if (!(tick_ms >= 1 && tick_ms <= MOST_DAYS_IN_A_TICK * MS_PER_DAY))
        return node_fail(
            tick, self->err,
            "\"%.80s\" is no length for a tick; write a number and one of ms, s, min, h or days, "
            "from 1 ms to %d days",
            tick->text, MOST_DAYS_IN_A_TICK);
    if (!check_time_of_day(self, starts))
        return false;
    Wits__Clock *clock = self->out->plan->clock = wire_new(self->memory, clock);
    clock->tick_ms = (uint64_t)tick_ms;
    clock->starts_ms = (uint64_t)starts_ms;
    return true;
}

static bool convert(reader *self, const node *given, double ms, uint64_t least, uint64_t most,
                    uint64_t *out) {
    const Wits__Clock *clock = self->out->plan->clock;
    if (!clock)
        return node_fail(
            given, self->err,
            "\"%.80s\" is a time, and the scenario has no clock; write a whole number of ticks, "
            "or add `clock: {tick: 1 min}`",
            given->text);
    double ticks = ms / (double)clock->tick_ms;
    if (ticks != floor(ticks) || ticks < (double)least || ticks > (double)most)
        return node_fail(given, self->err,
                         "\"%.80s\" comes to %.10g ticks; write a time that comes to a whole "
                         "number from %" PRIu64 " to %" PRIu64,
                         given->text, ticks, least, most);
    *out = (uint64_t)ticks;
    return true;
}

bool read_ticks(reader *self, const node *given, uint64_t least, uint64_t most, uint64_t *out) {
    double ms = given ? duration_ms(self, given) : NAN;
    if (given && !isnan(ms))
        return convert(self, given, ms, least, most, out);
    if (node_count(given, least, most, out, self->err))
        return true;
    if (self->out->plan->clock)
        error_append(self->err, ", or a time such as `2 h` or `30 min`");
    return false;
}

bool read_ticks32(reader *self, const node *given, uint32_t least, uint32_t *out) {
    uint64_t ticks = *out;
    bool read = read_ticks(self, given, least, UINT32_MAX, &ticks);
    *out = (uint32_t)ticks;
    return read;
}

bool read_moment(reader *self, const node *given, uint64_t least, uint64_t *out) {
    const Wits__Clock *clock = self->out->plan->clock;
    double ms = given ? time_of_day_ms(given->text) : NAN;
    if (!given || isnan(ms))
        return read_ticks(self, given, least, MAX_TICKS, out);
    ms -= clock ? (double)clock->starts_ms : 0;
    bool has_passed = clock && ms < (double)least * (double)clock->tick_ms;
    return convert(self, given, has_passed ? ms + MS_PER_DAY : ms, least, MAX_TICKS, out);
}
