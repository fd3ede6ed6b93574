/* Telling others of places, and hearing of them. */
#include "agents/builtin/mind.h"
#include "common/limits.h"

/* Keeps well within a message's size and a tick's quota. */
#define TOLD_BYTES_PER_MESSAGE (MAX_MESSAGE_BYTES / 2)
enum { DOORS_PER_DESCRIPTION = 50 };

void listen_to(mind *self, const Wits__Percept *percept) {
    for (size_t i = 0; i < percept->n_messages; i++) {
        const Wits__Message *message = percept->messages[i];
        if (message->content_case == WITS__MESSAGE__CONTENT_PLACES &&
            message->act == WITS__ACT__ACT_INFORM)
            atlas_hear_of_places(&self->memory, message);
    }
}

typedef struct {
    Wits__Places *places; /* Of the message being filled, or NULL. */
    size_t bytes;
} telling;

static void tell(mind *self, telling *speech, Wits__Place *place) {
    arena *memory = &self->commons->step_memory;
    if (!speech->places || speech->bytes >= TOLD_BYTES_PER_MESSAGE) {
        Wits__Message *message = wits_say(self->agent, NULL, WITS__ACT__ACT_INFORM);
        message->content_case = WITS__MESSAGE__CONTENT_PLACES;
        message->places = wire_new(memory, places);
        *speech = (telling){message->places, 0};
    }
    speech->bytes += wits__place__get_packed_size(place);
    wire_append(memory, speech->places, places, place);
}

/* Descriptions of one place add up, so a long corridor can be told in parts. */
static void tell_of_place(mind *self, telling *speech, uint32_t place) {
    arena *memory = &self->commons->step_memory;
    Wits__Place *rest = atlas_describe_place(&self->memory, memory, place);
    for (; rest->n_doors > DOORS_PER_DESCRIPTION;
         rest->n_doors -= DOORS_PER_DESCRIPTION, rest->doors += DOORS_PER_DESCRIPTION) {
        Wits__Place *part = arena_copy(memory, rest, sizeof *rest);
        part->n_doors = DOORS_PER_DESCRIPTION;
        tell(self, speech, part);
    }
    tell(self, speech, rest);
}

/* Says what someone in earshot has not heard from this agent yet. */
void share_places(mind *self) {
    atlas *memory = &self->memory;
    uint32_t oldest = memory->revision;
    vec_each (person, &memory->company) {
        person_memory *listener = &memory->people.items[*person];
        if (!listener->in_earshot)
            continue;
        oldest = MIN(oldest, listener->told_up_to);
        listener->told_up_to = memory->revision;
    }
    telling speech = {0};
    for (uint32_t place = 0; oldest < memory->revision && place < memory->places.count; place++)
        if (memory->places.items[place].revision > oldest)
            tell_of_place(self, &speech, place);
}
