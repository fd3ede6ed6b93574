/* The tolerant method's base fluents: sensations whose starts keep one distance. It is their
 * correlogram that is judged. A bond shows as one sharp peak; bursts that overlap by chance as a
 * broad hump, and two clocks as a comb. */
#include <math.h>

#include "agents/minds/concepts/structures.h"

enum { FLANK = 25, NEAR_FLANK = 8, BINS = 2 * FLANK + 1, LONGEST_LINGERING = 255 };

#define INSEPARABLE_PHI 0.95

/* How often another sensation started this many steps after one, from -FLANK to FLANK. */
typedef struct {
    uint32_t bins[BINS];
    bool is_listed;
} correlogram;

typedef struct {
    const experience *lived;
    const history *past;
    significance needed;
    uint32_t *positions;  /* In the report, by sensation's id. */
    correlogram *against; /* By position. */
    id_list met;          /* Positions whose correlogram is not empty. */
    uint64_t work;
} pair_search;

static const log_entry *first_onset_from(const history *past, int64_t step) {
    size_t low = 0;
    for (size_t high = past->onsets.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (past->onsets.items[middle].step < step)
            low = middle + 1;
        else
            high = middle;
    }
    return past->onsets.items + low;
}

static void correlate_with_later_ones(pair_search *self, uint32_t id) {
    const history *past = self->past;
    vec_each (own, &past->of_sensation.items[id]) {
        if (own->start == 0)
            continue;
        int64_t from = (int64_t)own->start - FLANK;
        for (const log_entry *other = first_onset_from(past, from);
             other <= vec_last(&past->onsets) && other->step < from + BINS; other++, self->work++) {
            uint32_t position = self->positions[other->which];
            if (position <= self->positions[id])
                continue;
            if (!self->against[position].is_listed)
                vec_push(&self->met, position);
            self->against[position].is_listed = true;
            self->against[position].bins[other->step - from]++;
        }
    }
    vec_sort(&self->met, compare_ids);
}

/* False unless one lag stands at least twice as high as every other. */
static bool find_peak(const correlogram *shape, int32_t *lag, double *background) {
    size_t peak = 0;
    for (size_t bin = 0; bin < BINS; bin++)
        peak = shape->bins[bin] > shape->bins[peak] ? bin : peak;
    *background = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        if (bin != peak && 2 * shape->bins[bin] > shape->bins[peak])
            return false;
        if (bin != peak && abs((int)bin - FLANK) <= NEAR_FLANK)
            *background += (double)shape->bins[bin] / (2 * NEAR_FLANK);
    }
    *lag = (int32_t)peak - FLANK;
    return abs(*lag) <= MAX_LAG;
}

/* Two clocks that agree once go on agreeing, so a meeting at which both were on time is no news. */
static uint64_t count_surprises(episode_match each) {
    uint64_t count = 0;
    while (episode_match_next(&each))
        count += !each.leader->on_beat || !each.follower->on_beat;
    return count;
}

/* How much longer than the leader the follower most often lasts, and how often it does. With no
 * lag, either may be the one that lingers. */
static uint64_t count_steady_ends(episode_match each, uint32_t steps, int32_t *lingers) {
    uint32_t counts[2 * LONGEST_LINGERING + 1] = {0};
    uint32_t *by_gap = counts + LONGEST_LINGERING;
    *lingers = 0;
    while (episode_match_next(&each)) {
        /* A leader that comes again while the follower lingers prolongs it. */
        const episode *last = each.leader;
        while (last < vec_last(each.leaders) && last[1].start + each.lag < each.follower->stop)
            last++;
        int64_t gap = (int64_t)each.follower->stop - last->stop - each.lag;
        if (MAX(last->stop, each.follower->stop) == steps || llabs(gap) > LONGEST_LINGERING ||
            (gap < 0 && each.lag > 0))
            continue;
        if (++by_gap[gap] > by_gap[*lingers])
            *lingers = (int32_t)gap;
    }
    return by_gap[*lingers];
}

/* What merely sets another thing off can do so at a steady lag too, but does not also end it. */
static bool is_an_echo(const pair_search *self, const base_fluent *pair, uint32_t first,
                       uint32_t second) {
    const double least_steady_share = 0.6;
    const double extra_phi = 0.2;
    return self->lived->sensations.items[first].stream !=
               self->lived->sensations.items[second].stream &&
           (double)pair->stop.both >= least_steady_share * (double)pair->start.both &&
           contingency_phi(pair->stop) >= self->needed.least_phi + extra_phi;
}

/* Two sensations that always start and stop together need no surprise, or no routine could teach
 * anything. */
static bool are_inseparable(const pair_search *self, const concept_report *report,
                            base_fluent *pair, uint64_t x, uint64_t y) {
    significance needed = self->needed;
    needed.least_phi = fmax(needed.least_phi, INSEPARABLE_PHI);
    uint32_t steps = self->lived->steps;
    pair->start = contingency_of(self->against[pair->second].bins[FLANK], x, y, steps - 1);
    if (!contingency_passes(pair->start, needed))
        return false;
    pair->stop = contingency_of(
        count_steady_ends(meetings_of(self->past, report, pair), steps, &pair->lingers), x, y,
        steps - 1);
    return pair->lingers == 0 &&
           (double)pair->stop.both + 1 >= INSEPARABLE_PHI * (double)pair->start.both;
}

static bool is_base_fluent(const pair_search *self, const concept_report *report,
                           base_fluent *pair) {
    const correlogram *shape = &self->against[pair->second];
    double background;
    uint32_t first = report->sensations.items[pair->first].id;
    uint32_t second = report->sensations.items[pair->second].id;
    uint64_t x = episodes_started(&self->past->of_sensation.items[first]);
    uint64_t y = episodes_started(&self->past->of_sensation.items[second]);
    uint32_t steps = self->lived->steps;
    if (are_inseparable(self, report, pair, x, y))
        return true;
    if (!find_peak(shape, &pair->lag, &background))
        return false;
    pair->start = contingency_of(shape->bins[pair->lag + FLANK], x, y, steps - 1);
    if (!contingency_passes(pair->start, self->needed))
        return false;
    episode_match meetings = meetings_of(self->past, report, pair);
    double by_chance = (double)x * (double)y / (steps - 1);
    bool is_surprising =
        count_exceeds(count_surprises(meetings), fmax(background, by_chance), self->needed);
    pair->stop =
        contingency_of(count_steady_ends(meetings, steps, &pair->lingers), x, y, steps - 1);
    pair->lingers = pair->lag < 0 ? -pair->lingers : pair->lingers;
    return is_surprising && (pair->lag == 0 || is_an_echo(self, pair, first, second));
}

episode_match meetings_of(const history *past, const concept_report *report,
                          const base_fluent *pair) {
    const episode_list *first = &past->of_sensation.items[report->sensations.items[pair->first].id];
    const episode_list *second =
        &past->of_sensation.items[report->sensations.items[pair->second].id];
    return (episode_match){.leaders = pair->lag < 0 ? second : first,
                           .followers = pair->lag < 0 ? first : second,
                           .lag = (uint32_t)abs(pair->lag)};
}

bool find_tolerant_pairs(const experience *lived, const history *past,
                         const concept_settings *settings, concept_report *out, error *err) {
    size_t count = out->sensations.count;
    pair_search self = {lived,
                        past,
                        {settings->base_phi, settings->least_count, settings->alpha,
                         pairs_among(count) * (2 * MAX_LAG + 1)},
                        memory_new(count, sizeof(uint32_t)),
                        .against = memory_new(count, sizeof(correlogram))};
    for (uint32_t position = 0; position < count; position++)
        self.positions[out->sensations.items[position].id] = position;
    bool found = true;
    for (uint32_t first = 0; found && first < count; first++) {
        correlate_with_later_ones(&self, out->sensations.items[first].id);
        vec_each (second, &self.met) {
            base_fluent pair = {first, .second = *second};
            found = found &&
                    (!is_base_fluent(&self, out, &pair) || concepts_add_fluent(out, pair, err));
            self.against[*second] = (correlogram){0};
        }
        self.met.count = 0;
        found =
            found &&
            (self.work <= WORK_BUDGET ||
             fail(err,
                  "too many sensations change at once to compare them; leave out some streams"));
    }
    free(self.positions);
    free(self.against);
    vec_free(&self.met);
    return found;
}
