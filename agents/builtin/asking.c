/* Asking where something is, and answering questions. */
#include "agents/builtin/mind.h"
#include "common/base/limits.h"
#include "common/base/text.h"

/* The first is well within a tick's quota of messages. */
enum { ANSWERS_PER_TICK = 32, MAX_UNANSWERED = 1000000 };

void ask_where(mind *self, const char *to, quarry wanted) {
    Wits__Message *message = wits_say(self->agent, to, WITS__ACT__ACT_QUERY);
    message->content_case = WITS__MESSAGE__CONTENT_WHERE;
    message->conversation = wire_text(mind_phrase(self, "%s/where %llu", wits_name(self->agent),
                                                  (unsigned long long)message->id));
    message->where = wire_new(&self->commons->step_memory, where);
    self->answer_due = wits_tick(self->agent) + mind_patience(self, TICKS_FOR_AN_ANSWER);
    if (wanted.name)
        message->where->thing = arena_text(&self->commons->step_memory, wanted.name);
    else
        message->where->type = wire_text(commonsense_kind(self->commons->sense, wanted.type).name);
    notebook_add_cause(&self->memory.notes, mind_explain(self, message, "it wants to know where"),
                       self->task.note);
}

static const char *topic_of(mind *self, quarry wanted) {
    return wanted.name ? mind_phrase(self, "where %s", wanted.name)
                       : mind_phrase(self, "where a %s",
                                     commonsense_kind(self->commons->sense, wanted.type).name);
}

void ask_around(mind *self, quarry wanted) {
    const atlas *memory = &self->memory;
    id_list *asked = &self->task.search.asked;
    bool has_new_ear = false;
    vec_each (person, &memory->company)
        has_new_ear = has_new_ear ||
                      (memory->people.items[*person].in_earshot && !id_list_has(asked, *person));
    if (!has_new_ear || (!wanted.name && wanted.type == NONE) || !turn_is_mine(self))
        return;
    vec_each (person, &memory->company)
        if (memory->people.items[*person].in_earshot)
            id_list_add(asked, *person);
    if (!turn_has_heard(self, topic_of(self, wanted)))
        ask_where(self, NULL, wanted);
}

static bool is_in_sight(const atlas *memory, const char *name) {
    uint32_t person = names_find(&memory->person_names, name);
    return person != NONE && memory->people.items[person].in_sight;
}

static quarry quarry_of(mind *self, const Wits__Where *asked) {
    return (quarry){*asked->type ? commonsense_thing(self->commons->sense, asked->type) : NONE,
                    *asked->thing ? asked->thing : NULL};
}

/* Only those who have the asker in sight answer a question spoken to all, so that a crowd does not
 * answer at once. */
static bool is_put_to(const mind *self, const Wits__Message *question) {
    if (*question->to)
        return text_equal(question->to, wits_name(self->agent));
    return question->channel == WITS__CHANNEL__CHANNEL_MAIL ||
           is_in_sight(&self->memory, question->sender);
}

/* Only one who was asked by name says that it does not know. Returns whether it spoke. */
static bool answer(mind *self, const Wits__Message *question) {
    if (question->content_case == WITS__MESSAGE__CONTENT_HOW)
        return skills_tell(self, question);
    arena *memory = &self->commons->step_memory;
    cause_list sources = {0};
    Wits__Sightings *known = hearsay_answer(&self->heard, &self->memory, &self->commons->routes,
                                            quarry_of(self, question->where), &sources);
    if (known->n_sightings == 0 && !*question->to)
        return false;
    Wits__Act act = known->n_sightings > 0 ? WITS__ACT__ACT_INFORM : WITS__ACT__ACT_FAILURE;
    const char *asker = arena_text(memory, question->sender);
    Wits__Message *reply = question->channel == WITS__CHANNEL__CHANNEL_MAIL
                               ? wits_mail(self->agent, asker, act)
                               : wits_say(self->agent, asker, act);
    reply->conversation = arena_text(memory, question->conversation);
    reply->content_case = WITS__MESSAGE__CONTENT_SIGHTINGS;
    reply->sightings = known;
    notebook_gather(&self->memory.notes, &sources,
                    mind_note_hearing(self, question, "the question"));
    notebook_set_causes(mind_explain(self, reply, "it answers with what it knows"), sources);
    return true;
}

/* Returns how many it answered. */
static size_t catch_up(mind *self) {
    size_t answered = 0;
    uint32_t kept = 0;
    vec_each (question, &self->unanswered) {
        if (answered == ANSWERS_PER_TICK) {
            self->unanswered.items[kept++] = *question;
            continue;
        }
        answered += answer(self, *question);
        wits__message__free_unpacked(*question, NULL);
    }
    self->unanswered.count = kept;
    return answered;
}

void questions_answer(mind *self, const Wits__Percept *percept) {
    size_t answered = catch_up(self);
    for (size_t i = 0; i < percept->n_messages; i++) {
        const Wits__Message *message = percept->messages[i];
        bool asks_where = message->content_case == WITS__MESSAGE__CONTENT_WHERE &&
                          strlen(message->where->type) <= MAX_NAME_BYTES;
        if ((message->act != WITS__ACT__ACT_QUERY && message->act != WITS__ACT__ACT_QUERY_REF) ||
            !(asks_where || message->content_case == WITS__MESSAGE__CONTENT_HOW))
            continue;
        if (asks_where && self->turn.is_waiting &&
            (*message->where->thing || *message->where->type))
            turn_count_voice(self, topic_of(self, quarry_of(self, message->where)));
        if (!is_put_to(self, message))
            continue;
        if (answered < ANSWERS_PER_TICK)
            answered += answer(self, message);
        else if (self->unanswered.count < MAX_UNANSWERED)
            vec_push(&self->unanswered, wire_clone(&message->base));
        else
            wits_fail(self->agent, "a million questions await its answer; ask it less often");
    }
}

void questions_free(mind *self) {
    vec_each (question, &self->unanswered)
        wits__message__free_unpacked(*question, NULL);
    vec_free(&self->unanswered);
}
