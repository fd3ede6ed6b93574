/* Taking turns to speak. If everyone in a crowd said what it had to say to all, the hearing would
 * grow with the square of its size. So each waits a random while, which few find short, and leaves
 * out what it has heard several others say meanwhile. */
#include "agents/builtin/mind.h"

enum { LEAST_CROWD = 9, LEAST_DIN = 17, RARITY = 4, ENOUGH_VOICES = 3 };

static bool is_in_a_crowd(const mind *self) {
    size_t ears = 0;
    vec_each (person, &self->memory.company)
        ears += self->memory.people.items[*person].in_earshot;
    return ears >= LEAST_CROWD || self->turn.voices >= LEAST_DIN;
}

bool turn_is_mine(mind *self) {
    uint64_t now = wits_tick(self->agent);
    uint32_t longest_wait = wits_profile(self->agent)->longest_wait;
    if (longest_wait > 0 && !self->turn.is_waiting && is_in_a_crowd(self)) {
        self->turn.is_waiting = true;
        self->turn.due = now + longest_wait;
        while (self->turn.due > now && wits_random_below(self->agent, RARITY) == 0)
            self->turn.due--;
    }
    return !self->turn.is_waiting || self->turn.due <= now;
}

void turn_count_voice(mind *self, const char *topic) {
    uint32_t index = names_add(&self->turn.topics, topic);
    vec_extend(&self->turn.times_heard, (size_t)index + 1);
    self->turn.times_heard.items[index]++;
}

bool turn_has_heard(const mind *self, const char *topic) {
    uint32_t index = names_find(&self->turn.topics, topic);
    return index != NONE && self->turn.times_heard.items[index] >= ENOUGH_VOICES;
}

void turn_end(speaking_turn *self) {
    names_free(&self->topics);
    vec_free(&self->times_heard);
    *self = (speaking_turn){0};
}

progress mind_await_answer(mind *self) {
    uint64_t due = self->turn.is_waiting && wits_profile(self->agent)->asks ? self->turn.due
                                                                            : self->answer_due;
    return due > wits_tick(self->agent) ? mind_pause(self, due, (motive){.text = "for an answer"})
                                        : DONE;
}
