/* What a scenario's clock shows at a tick. */
#pragma once

#include "wits/scene.pb-c.h"

#define MS_PER_DAY ((uint64_t)86400000)

typedef struct {
    uint64_t day; /* From 1. */
    uint32_t hour, minute;
} time_of_day;

/* Without a clock, it is always the first midnight. */
static inline time_of_day time_at(const Wits__Clock *clock, uint64_t tick) {
    enum { MS_PER_MINUTE = 60000, MINUTES_PER_HOUR = 60 };
    /* In two parts, since the milliseconds of a long run would not fit in 64 bits. */
    uint64_t tick_ms = clock ? clock->tick_ms : 0;
    uint64_t rest = tick % MS_PER_DAY * tick_ms + (clock ? clock->starts_ms : 0);
    uint32_t minutes = (uint32_t)(rest % MS_PER_DAY / MS_PER_MINUTE);
    return (time_of_day){tick / MS_PER_DAY * tick_ms + rest / MS_PER_DAY + 1,
                         minutes / MINUTES_PER_HOUR, minutes % MINUTES_PER_HOUR};
}

/* How long ago the clock last showed this time of day, in milliseconds. */
static inline uint64_t ms_since(const Wits__Clock *clock, uint64_t tick, uint64_t time_ms) {
    uint64_t now =
        tick % MS_PER_DAY * (clock->tick_ms % MS_PER_DAY) + clock->starts_ms % MS_PER_DAY;
    return (now + MS_PER_DAY - time_ms % MS_PER_DAY) % MS_PER_DAY;
}

/* Until it next shows that time or a later one. At least 1. */
static inline uint64_t ticks_until(const Wits__Clock *clock, uint64_t tick, uint64_t time_ms) {
    uint64_t tick_ms = clock->tick_ms ? clock->tick_ms : 1;
    return (MS_PER_DAY - ms_since(clock, tick, time_ms) - 1) / tick_ms + 1;
}
