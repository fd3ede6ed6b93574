/* Telling others of places and harms, and hearing of them. */
#include "agents/builtin/mind.h"
#include "common/base/limits.h"
#include "common/base/text.h"

/* Keeps well within a message's size and a tick's quota. */
#define TOLD_BYTES_PER_MESSAGE (MAX_MESSAGE_BYTES / 2)
enum { WARNINGS_AT_ONCE = 100 };

static const char *topic_of_place(mind *self, uint32_t place) {
    return mind_phrase(self, "place %s", atlas_place_name(&self->memory, place));
}

static const char *topic_of_warning(mind *self, const Wits__Affordance *warning) {
    return mind_phrase(self, "harm %s\n%s", warning->verb, warning->thing);
}

/* Whether the agent could add nothing to this description of a place. */
static bool says_as_much(const atlas *memory, uint32_t place, const Wits__Place *told) {
    const place_memory *known = &memory->places.items[place];
    bool is_sure = known->certainty > TYPE_GUESSED;
    size_t doors = door_map_exits(&memory->doors, place)->count;
    return (known->type == NONE || (*told->type && !(told->guessed && is_sure))) &&
           (told->area || !known->area) && told->n_doors >= MIN(doors, DOORS_PER_DESCRIPTION);
}

static void count_voices(mind *self, const Wits__Message *message) {
    if (message->content_case == WITS__MESSAGE__CONTENT_WARNING)
        turn_count_voice(self, topic_of_warning(self, message->warning));
    if (message->content_case != WITS__MESSAGE__CONTENT_PLACES)
        return;
    for (size_t i = 0; i < message->places->n_places; i++) {
        const Wits__Place *told = message->places->places[i];
        uint32_t place = names_find(&self->memory.place_names, told->name);
        if (place != NONE && says_as_much(&self->memory, place, told))
            turn_count_voice(self, topic_of_place(self, place));
    }
}

void talk_listen(mind *self, const Wits__Percept *percept) {
    for (size_t i = 0; i < percept->n_messages; i++) {
        const Wits__Message *message = percept->messages[i];
        bool is_spoken = message->channel != WITS__CHANNEL__CHANNEL_MAIL;
        self->turn.voices += is_spoken;
        if (message->act != WITS__ACT__ACT_INFORM)
            continue;
        if (message->content_case == WITS__MESSAGE__CONTENT_PLACES)
            atlas_hear_of_places(&self->memory, message);
        if (message->content_case == WITS__MESSAGE__CONTENT_SIGHTINGS)
            hearsay_hear(&self->heard, &self->memory, message);
        if (message->content_case == WITS__MESSAGE__CONTENT_WARNING)
            sensorium_hear_warning(mind_senses(self), message);
        if (message->content_case == WITS__MESSAGE__CONTENT_SKILLS &&
            (!*message->to || text_equal(message->to, wits_name(self->agent))))
            know_how_hear(mind_skills(self), message);
        if (is_spoken && self->turn.is_waiting)
            count_voices(self, message);
    }
}

typedef struct {
    Wits__Places *places; /* Of the message being filled, or NULL. */
    Wits__Note *reason;   /* For that message. */
    size_t bytes;
} telling;

static void tell(mind *self, telling *speech, Wits__Place *place, uint64_t source) {
    arena *memory = &self->commons->step_memory;
    if (!speech->places || speech->bytes >= TOLD_BYTES_PER_MESSAGE) {
        Wits__Message *message = wits_say(self->agent, NULL, WITS__ACT__ACT_INFORM);
        message->content_case = WITS__MESSAGE__CONTENT_PLACES;
        message->places = wire_new(memory, places);
        *speech =
            (telling){message->places,
                      mind_explain(self, message, "someone near has not heard this from it"), 0};
    }
    notebook_add_cause(&self->memory.notes, speech->reason, source);
    speech->bytes += wits__place__get_packed_size(place);
    wire_append(memory, speech->places, places, place);
}

/* Descriptions of one place add up, so a long corridor can be told in parts. */
static void tell_of_place(mind *self, telling *speech, uint32_t place) {
    arena *memory = &self->commons->step_memory;
    Wits__Place *rest = atlas_describe_place(&self->memory, memory, place);
    uint64_t source = self->memory.places.items[place].note;
    for (; rest->n_doors > DOORS_PER_DESCRIPTION;
         rest->n_doors -= DOORS_PER_DESCRIPTION, rest->doors += DOORS_PER_DESCRIPTION) {
        Wits__Place *part = arena_copy(memory, rest, sizeof *rest);
        part->n_doors = DOORS_PER_DESCRIPTION;
        tell(self, speech, part, source);
    }
    tell(self, speech, rest, source);
}

/* Says what someone in earshot has not heard from this agent yet. */
void talk_share(mind *self) {
    atlas *memory = &self->memory;
    uint32_t oldest = memory->revision;
    vec_extend(&memory->told_up_to, memory->people.count);
    vec_each (person, &memory->company)
        if (memory->people.items[*person].in_earshot)
            oldest = MIN(oldest, memory->told_up_to.items[*person]);
    if (oldest == memory->revision || !turn_is_mine(self))
        return;
    vec_each (person, &memory->company)
        if (memory->people.items[*person].in_earshot)
            memory->told_up_to.items[*person] = memory->revision;
    telling speech = {0};
    for (uint32_t place = 0; place < memory->places.count; place++)
        if (memory->places.items[place].revision > oldest &&
            !(self->turn.is_waiting && turn_has_heard(self, topic_of_place(self, place))))
            tell_of_place(self, &speech, place);
}

/* Tells of the harms that it has suffered itself, to whoever is in earshot and has not heard. */
void talk_warn(mind *self) {
    const atlas *memory = &self->memory;
    uint32_t count = sensorium_warning_count(self->senses);
    uint32_t oldest = count;
    vec_extend(&self->warned_up_to, memory->people.count);
    uint32_t *heard = self->warned_up_to.items;
    vec_each (person, &memory->company)
        if (memory->people.items[*person].in_earshot)
            oldest = MIN(oldest, heard[*person]);
    if (oldest == count || !turn_is_mine(self))
        return;
    uint32_t last = MIN(count, oldest + WARNINGS_AT_ONCE);
    vec_each (person, &memory->company)
        if (memory->people.items[*person].in_earshot)
            heard[*person] = MAX(heard[*person], last);
    for (uint32_t number = oldest + 1; number <= last; number++) {
        uint64_t source;
        Wits__Affordance *warning = sensorium_warning(self->senses, number, &source);
        if (!warning || turn_has_heard(self, topic_of_warning(self, warning)))
            continue;
        Wits__Message *message = wits_say(self->agent, NULL, WITS__ACT__ACT_INFORM);
        message->content_case = WITS__MESSAGE__CONTENT_WARNING;
        message->warning = warning;
        notebook_add_cause(&memory->notes,
                           mind_explain(self, message, "someone near has not been warned"), source);
    }
}
