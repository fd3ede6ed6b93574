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
