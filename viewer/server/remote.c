#include "viewer/server/remote.h"

#include "common/base/output.h"

bool remote_listen(remote *self) {
    arena memory = {0};
    bool is_there = true;
    while (is_there && self->channel >= 0 && control_is_readable(self->channel, 0)) {
        const Wits__Report *report =
            control_receive(self->channel, &memory, &wits__report__descriptor);
        is_there = report != NULL;
        bool is_pulse = report && report->kind_case == WITS__REPORT__KIND_PULSE;
        self->stage = is_pulse ? RUN_GOING : RUN_OVER;
        if (is_pulse)
            self->tick = report->pulse->tick;
    }
    arena_free(&memory);
    return is_there;
}

void remote_tell(const remote *self, const Wits__Wish *wish) {
    if (self->channel >= 0)
        control_send(self->channel, &wish->base);
}

void remote_tell_of_visitor(remote *self) {
    if (!self->has_visitor)
        remote_tell(self, WISH(VISITED, visited, true));
    self->has_visitor = true;
}

bool remote_set_tempo(remote *self, Wits__Tempo tempo) {
    if (self->stage != RUN_GOING)
        return false;
    self->tempo = tempo;
    remote_tell(self, WISH(TEMPO, tempo, &tempo));
    return true;
}

bool remote_is_paused(const remote *self) {
    return self->stage == RUN_GOING && self->tempo.paused;
}

json_t *remote_to_json(const remote *self) {
    return self->stage != RUN_GOING
               ? json_null()
               : json_pack("{sI sb so}", "tick", (json_int_t)self->tick, "paused",
                           self->tempo.paused, "pace", json_plain_number(self->tempo.pace_hz));
}
