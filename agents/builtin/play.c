/* The reactive agent of Sequeira, Vala and Paiva, which goes from thing to thing at random. */
#include "agents/builtin/mind.h"

static uint32_t another_thing(mind *self, const play_state *play) {
    const atlas *memory = &self->memory;
    id_list others = {0};
    uint32_t chosen = NONE;
    vec_each (thing, &memory->places.items[memory->here].inside->things) {
        if (atlas_is_with_another(memory, *thing) || atlas_closed_around(memory, *thing) != NONE)
            continue;
        if (play->has_begun && *thing == play->thing)
            chosen = *thing;
        else
            vec_push(&others, *thing);
    }
    if (others.count > 0)
        chosen = others.items[wits_random_below(self->agent, others.count)];
    vec_free(&others);
    return chosen;
}

progress play_pursue(mind *self, const Wits__Task *entry) {
    const Wits__Play *task = entry->play;
    play_state *play = &self->task.play;
    if (self->doing.state == DEED_UNDER_WAY)
        return WORKING;
    if (!self->memory.places.items[self->memory.here].inside->surveyed)
        return mind_act(self, (wits_action){.verb = "search"},
                        (motive){.text = "to see what there is to play with"});
    bool goes_on = play->has_begun && mind_has_just(self, task->verbs[play->verb], true) &&
                   play->verb + 1 < task->n_verbs &&
                   !(self->senses && sensorium_is_hurt(self->senses));
    *play = goes_on ? (play_state){true, play->thing, play->verb + 1}
                    : (play_state){true, another_thing(self, play), 0};
    if (play->thing == NONE)
        return give_up(self, "there is nothing here to play with");
    uint64_t extra =
        wits_random_below(self->agent, (uint64_t)task->most_ticks - task->least_ticks + 1);
    return mind_act(self,
                    (wits_action){task->verbs[play->verb],
                                  atlas_thing_name(&self->memory, play->thing),
                                  .ticks = task->least_ticks + (uint32_t)extra},
                    (motive){0});
}
