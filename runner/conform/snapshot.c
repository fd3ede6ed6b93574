#include "runner/conform/snapshot.h"

#include <inttypes.h>

#include "common/base/clock.h"
#include "common/wire/packed.h"

static bool take_frame(taken_snapshot *self, const Wits__ToBroker *frame, id_list *given,
                       error *err) {
    if (frame->kind_case != WITS__TO_BROKER__KIND_SNAPSHOT)
        return fail(err, "answered a SnapshotRequest with a frame that is no Snapshot");
    const Wits__Snapshot *part = frame->snapshot;
    if (part->tick != self->tick)
        return fail(err,
                    "sent a snapshot of tick %" PRIu64 " for tick %" PRIu64
                    "; copy the request's tick",
                    part->tick, self->tick);
    if (!packed_is_sound(part->states))
        return fail(err, "sent a snapshot whose `agents`, `lengths` and `joined` disagree");
    self->unsupported |= part->unsupported;
    for (packed_reader piece = {.packed = part->states}; packed_next(&piece);) {
        if (piece.agent == 0 || piece.agent >= self->states.count)
            return fail(err, "saved agent number %u, which is not its seat", piece.agent);
        buffer_add(&self->states.items[piece.agent], piece.bytes.bytes, piece.bytes.size);
        id_list_add(given, piece.agent);
    }
    return true;
}

bool snapshot_take(session *link, taken_snapshot *self, uint32_t seats, double seconds,
                   error *err) {
    vec_extend(&self->states, (size_t)seats + 1);
    Wits__SnapshotRequest request = WITS__SNAPSHOT_REQUEST__INIT;
    request.tick = self->tick;
    session_send(link, FROM_BROKER(SNAPSHOT_REQUEST, snapshot_request, &request), false);
    id_list given = {0};
    double give_up_at = clock_seconds() + seconds;
    bool well = true;
    for (bool more = true; more;) {
        const Wits__ToBroker *frame =
            session_receive(link, "the snapshot that its Hello offered", seconds, err);
        well = frame && take_frame(self, frame, &given, err) &&
               (clock_seconds() < give_up_at ||
                fail(err,
                     "did not finish its snapshot within %g s; leave `more` out of the last frame",
                     seconds));
        more = well && frame->snapshot->more;
    }
    if (well && !self->unsupported && given.count < seats)
        well = fail(err, "left an agent out of its snapshot; save each one that has had a turn");
    vec_free(&given);
    return well;
}

/* A frame for each agent, since a program must take several. */
void snapshot_restore(session *link, const taken_snapshot *self) {
    packed_writer state = {0};
    for (uint32_t agent = 1; agent < self->states.count; agent++) {
        packed_clear(&state);
        packed_add_bytes(&state, agent, buffer_slice(&self->states.items[agent]));
        Wits__Packed states = packed_view(&state);
        Wits__Snapshot part = WITS__SNAPSHOT__INIT;
        part.tick = self->tick;
        part.states = &states;
        part.more = agent + 1 < self->states.count;
        session_send(link, FROM_BROKER(RESTORE, restore, &part), false);
    }
    packed_free(&state);
}

void snapshot_free(taken_snapshot *self) {
    vec_each (state, &self->states)
        vec_free(state);
    vec_free(&self->states);
}
