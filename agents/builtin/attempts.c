/* Whom an instructor is done with, and whom it tries again. */
#include "agents/builtin/lesson.h"
#include "common/base/text.h"

/* Two agents that invite each other are both busy, so each tries again after a wait of its own. */
enum { LEAST_RETRY_TICKS = 5, RETRY_SPREAD_TICKS = 20, MOST_TRIES = 100 };

uint32_t teaching_pause(mind *self) {
    return LEAST_RETRY_TICKS + (uint32_t)wits_random_below(self->agent, RETRY_SPREAD_TICKS);
}

void teaching_move_on(intention *task, const char *learner, const char *reason) {
    if (reason)
        error_set(account_of(task), "%s did not learn it: %s", learner, reason);
    task->teaching.failures += reason != NULL;
    task->teaching.learner++;
    task->teaching.tries = 0;
    hunt_reset(&task->search);
}

static void settle_offer(mind *self, const char *person, uint32_t serial) {
    names_add_pair(&self->offers_settled, atlas_person(&self->memory, person), serial);
}

void teaching_has_ended(mind *self, const lesson *ongoing, const Wits__Verdict *verdict) {
    /* One that walks off just as it is invited may well be caught again. */
    bool is_busy = text_equal(verdict->reason, ENDED_BUSY);
    bool was_missed = text_equal(verdict->reason, ENDED_UNHEARD) && ongoing->things.count == 0;
    if (ongoing->offered != NONE) {
        if (is_busy || was_missed) {
            self->next_offer = wits_tick(self->agent) + teaching_pause(self);
        } else {
            settle_offer(self, ongoing->partner, ongoing->offered);
        }
        return;
    }
    intention *task = intention_at(self, 1);
    task->teaching.must_wait = is_busy;
    /* A slow instructor speaks to where the learner was, and so misses it more often. */
    const Wits__Profile *profile = wits_profile(self->agent);
    bool is_slow = profile->thinks > 0 || profile->thinks_freely;
    task->teaching.tries += is_busy ? 1 : MOST_TRIES / (is_slow ? 10U : 2U);
    if ((is_busy || was_missed) && task->teaching.tries < MOST_TRIES)
        return;
    const char *reason = *verdict->detail
                             ? mind_phrase(self, "%s (%s)", verdict->reason, verdict->detail)
                             : verdict->reason;
    teaching_move_on(task, ongoing->partner, verdict->status == 1 ? NULL : reason);
}

void teaching_overhear(mind *self, const Wits__Message *message) {
    const known_rule *known = rulebook_find(&self->rules, message->invitation->rule);
    const Wits__Origin *origin = message->invitation->origin;
    if (known && origin && origin->version >= known->origin->version)
        settle_offer(self, message->sender, known->serial);
}
