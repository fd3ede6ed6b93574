/* Asking where something is, and answering from memory. */
#include "agents/builtin/mind.h"
#include "common/limits.h"
#include "common/text.h"

/* Well within a tick's quota of messages. */
enum { ANSWERS_PER_TICK = 32 };

void ask_where(mind *self, const char *to, quarry wanted) {
    Wits__Message *message = wits_say(self->agent, to, WITS__ACT__ACT_QUERY);
    message->content_case = WITS__MESSAGE__CONTENT_WHERE;
    message->conversation = wire_text(
        phrase(self, "%s/where %llu", wits_name(self->agent), (unsigned long long)message->id));
    message->where = wire_new(&self->commons->step_memory, where);
    if (wanted.name)
        message->where->thing = arena_text(&self->commons->step_memory, wanted.name);
    else
        message->where->type = wire_text(commonsense_kind(self->commons->sense, wanted.type).name);
}

void ask_around(mind *self, quarry wanted) {
    bool has_new_ear = false;
    vec_each (person, &self->memory.company)
        if (self->memory.people.items[*person].in_earshot)
            has_new_ear |= id_list_add(&self->task.search.asked, *person);
    if (has_new_ear && (wanted.name || wanted.type != NONE))
        ask_where(self, NULL, wanted);
}

static bool is_in_sight(const atlas *memory, const char *name) {
    uint32_t person = names_find(&memory->person_names, name);
    return person != NONE && memory->people.items[person].in_sight;
}

/* Only those who have the asker in sight answer a question spoken to all, so that a crowd does not
 * answer at once. Only one who was asked by name says that it does not know. */
static bool answer(mind *self, const Wits__Message *question) {
    const Wits__Where *asked = question->where;
    bool is_addressed = text_equal(question->to, wits_name(self->agent));
    bool is_open = !*question->to && (question->channel == WITS__CHANNEL__CHANNEL_MAIL ||
                                      is_in_sight(&self->memory, question->sender));
    if ((!is_addressed && !is_open) || strlen(asked->type) > MAX_NAME_BYTES)
        return false;
    quarry wanted = {*asked->type ? commonsense_thing(self->commons->sense, asked->type) : NONE,
                     *asked->thing ? asked->thing : NULL};
    Wits__Sightings *known =
        hearsay_answer(&self->heard, &self->memory, &self->commons->routes, wanted);
    if (known->n_sightings == 0 && !is_addressed)
        return false;
    Wits__Act act = known->n_sightings > 0 ? WITS__ACT__ACT_INFORM : WITS__ACT__ACT_FAILURE;
    Wits__Message *reply = question->channel == WITS__CHANNEL__CHANNEL_MAIL
                               ? wits_mail(self->agent, question->sender, act)
                               : wits_say(self->agent, question->sender, act);
    reply->conversation = question->conversation;
    reply->content_case = WITS__MESSAGE__CONTENT_SIGHTINGS;
    reply->sightings = known;
    return true;
}

void answer_questions(mind *self, const Wits__Percept *percept) {
    size_t answered = 0;
    for (size_t i = 0; i < percept->n_messages && answered < ANSWERS_PER_TICK; i++) {
        const Wits__Message *message = percept->messages[i];
        if (message->content_case != WITS__MESSAGE__CONTENT_WHERE ||
            message->act != WITS__ACT__ACT_QUERY)
            continue;
        answered += answer(self, message);
    }
}
