/* A new broker finds the present of an earlier one, from its last snapshot and its journal. */
#include <inttypes.h>

#include "broker/core/state.h"

static bool restore(broker *self, error *err) {
    const Wits__Checkpoint *checkpoint = snapshot_read_checkpoint(self, err);
    if (!checkpoint || !course_restore(&self->now, checkpoint, err))
        return false;
    const Wits__Closing *tally = checkpoint->tally;
    if (!tally)
        return true;
    self->closing.refusals = tally->refusals;
    self->closing.restarts = tally->restarts;
    self->closing.resumes = tally->resumes;
    self->closing.reminders = tally->reminders;
    for (size_t i = 0; i < tally->n_diverged; i++)
        broker_count_divergence(self, tally->diverged[i]);
    return true;
}

void broker_begin_resuming(broker *self) {
    error err = {{0}};
    const Wits__Seal *seal = self->store.seal(self->store.context);
    self->phase = PHASE_RESUMING;
    if ((seal && !restore(self, &err)) ||
        !self->store.open_journal(self->store.context, seal ? seal->journal_start : 0, &err))
        broker_close_run(self, ENDING(FAILED), err.message);
}

static bool follow_reply(broker *self, const Wits__Answer *reply, error *err) {
    if (!course_repeat_decisions(&self->now, reply->tick, reply->decisions, err))
        return false;
    for (packed_reader piece = {.packed = reply->decisions}; packed_next(&piece);)
        self->seats.items[piece.agent].turn = SEAT_ANSWERED;
    return true;
}

static bool follow(broker *self, const Wits__Record *next, error *err) {
    vec_extend(&self->seats, self->now.agents.count);
    switch (next->kind_case) {
    case WITS__RECORD__KIND_BATCH:
        self->lacks_percepts |= batch_lacks_percepts(next->batch);
        return course_repeat_batch(&self->now, next->batch, err);
    case WITS__RECORD__KIND_POST: /* It opens the turns, and so is not recorded twice. */
        return course_repeat_decisions(&self->now, next->post->tick, NULL, err);
    case WITS__RECORD__KIND_REPLY:
        return follow_reply(self, next->reply, err);
    case WITS__RECORD__KIND_THOUGHT:
        return course_repeat_thoughts(&self->now, next->thought, err);
    case WITS__RECORD__KIND_ROUND:
        self->lacks_percepts = false;
        vec_each (agent, &self->now.awake)
            self->seats.items[*agent].turn = SEAT_ASLEEP;
        return course_repeat_round(&self->now, next->round, err);
    case WITS__RECORD__KIND_INCIDENT:
        broker_count_incident(self, next->incident);
        return true;
    default:
        return true;
    }
}

bool broker_resume_some(broker *self) {
    error err = {{0}};
    for (size_t i = 0; i < RECORDS_PER_EVENT; i++) {
        const Wits__Record *next = self->store.read(self->store.context, &err);
        if (!next && !*err.message) {
            broker_record_incident(self, INCIDENT(RESUME), "the run", "is resumed");
            return true;
        }
        if (!next || !follow(self, next, &err)) {
            broker_close_run(self, ENDING(FAILED), err.message);
            break;
        }
    }
    return false;
}
