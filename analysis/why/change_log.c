#include "analysis/why/change_log.h"

#include "analysis/story/story.h"
#include "common/base/text.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"
#include "common/logic/tokens.h"
#include "common/wire/wire.h"

enum { MOST_FOUND = 4 };

/* Each kind of event that changes something, and the words by which it can be asked about. */
static const char *const kinds[][2] = {
    {"change", "change become turn"},
    {"appear", "appear exist make made"},
    {"move", "move"},
    {"remove", "remove vanish gone die dies died dead"},
    {"spawn", "spawn born exist"},
    {"tie", "tie tied"},
    {"untie", "untie"},
    {"open", "open"},
    {"close", "close shut"},
    {"take", "take taken held"},
    {"put", "put"},
    {"give", "give given"},
};

static const char *verbs_for(const Wits__Event *event) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_equal(event->kind, kinds[i][0]))
            return kinds[i][1];
    return NULL;
}

void change_log_free(change_log *self) {
    vec_free(&self->events);
    vec_free(&self->changes);
    names_free(&self->subjects);
    vec_free(&self->latest);
}

static void add_change(change_log *self, const char *name, world_change change) {
    change.subject = names_add(&self->subjects, name);
    if (change.subject == self->latest.count)
        vec_push(&self->latest, NONE);
    change.earlier = self->latest.items[change.subject];
    self->latest.items[change.subject] = (uint32_t)self->changes.count;
    vec_push(&self->changes, change);
}

void change_log_add(change_log *self, const Wits__Batch *chunk) {
    for (size_t i = 0; i < chunk->n_events; i++) {
        const Wits__Event *event = chunk->events[i];
        if (!*event->object || !verbs_for(event))
            continue;
        world_change change = {chunk->tick, .offset = self->events.count};
        wire_encode(&self->events, &event->base);
        change.size = (uint32_t)(self->events.count - change.offset);
        if (text_is_among(event->kind, WORDS("spawn", "tie", "untie")))
            add_change(self, event->agent, change);
        if (!text_equal(event->kind, "spawn")) /* Its object is an entry. */
            add_change(self, event->object, change);
    }
}

uint32_t change_log_latest(const change_log *self, const char *subject) {
    uint32_t number = names_find(&self->subjects, subject);
    return number == NONE ? NONE : self->latest.items[number];
}

uint32_t change_log_find(const change_log *self, uint64_t tick, const Wits__Event *event) {
    size_t at = 0;
    for (size_t end = self->changes.count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (self->changes.items[middle].tick < tick)
            at = middle + 1;
        else
            end = middle;
    }
    buffer wanted = {0};
    wire_encode(&wanted, &event->base);
    uint32_t found = NONE;
    for (; found == NONE && at < self->changes.count && self->changes.items[at].tick == tick;
         at++) {
        const world_change *kept = &self->changes.items[at];
        if (slice_equal(buffer_slice(&wanted),
                        (slice){self->events.items + kept->offset, kept->size}))
            found = (uint32_t)at;
    }
    vec_free(&wanted);
    return found;
}

const Wits__Event *change_log_event(const change_log *self, uint32_t change, arena *memory) {
    const world_change *kept = &self->changes.items[change];
    return wire_decode(memory, event, ((slice){self->events.items + kept->offset, kept->size}));
}

static topic topic_of_event(const Wits__Event *event, arena *memory) {
    const Wits__Cause *cause = event->cause ? event->cause : wire_new(memory, cause);
    buffer news = {0};
    add_attributes(&news, cause->changes, cause->n_changes);
    buffer_format(&news, " %s", event->state);
    topic about = {TOPIC_NEWS,
                   verbs_for(event),
                   event->other,
                   arena_text(memory, buffer_text(&news)),
                   {arena_format(memory, "%s %s %s %s", event->agent, event->object, event->type,
                                 event->place),
                    *cause->law ? cause->law : cause->action}};
    vec_free(&news);
    return about;
}

unsigned change_log_search(const change_log *self, const char *subject, wording *asked,
                           uint64_t tick, id_list *out) {
    arena memory = {0};
    unsigned best = 0;
    for (uint32_t at = change_log_latest(self, subject); at != NONE;
         at = self->changes.items[at].earlier) {
        if (self->changes.items[at].tick > tick)
            continue;
        arena_reset(&memory);
        topic about = topic_of_event(change_log_event(self, at, &memory), &memory);
        fit how = wording_fit(asked, &about);
        if (!how.is_whole || how.score < best)
            continue;
        out->count = how.score > best ? 0 : out->count;
        best = how.score;
        if (out->count < MOST_FOUND)
            vec_push(out, at);
    }
    arena_free(&memory);
    return best;
}

/* The facts of a match that are not yet accounted for, each between ", " and ",". */
typedef struct {
    buffer text, fact;
} open_facts;

/* Takes the fact out, so that only the latest change that made it true is a cause. */
static bool settle(open_facts *self, const char *name, const char *first, const constant *second) {
    self->fact.count = 0;
    buffer_add_text(&self->fact, ", ");
    print_value(&self->fact, constant_atom(name));
    buffer_add_text(&self->fact, "(");
    print_value(&self->fact, constant_atom(first));
    if (second) {
        buffer_add_text(&self->fact, ",");
        print_value(&self->fact, *second);
    }
    buffer_add_text(&self->fact, "),");
    bool is_found = false;
    for (char *at; (at = strstr(buffer_text(&self->text), buffer_text(&self->fact)));
         is_found = true)
        memset(at + 1, ' ', self->fact.count - 2);
    return is_found;
}

static bool settle_pair(open_facts *self, const char *name, const char *first, const char *second) {
    constant atom = constant_atom(second);
    return settle(self, name, first, &atom);
}

static bool settle_changes(open_facts *self, const char *subject, const Wits__Cause *cause) {
    bool is_cause = false;
    for (size_t i = 0; cause && i < cause->n_changes; i++) {
        constant value = constant_from_wire(cause->changes[i]->value);
        bool is_lid = text_equal(cause->changes[i]->name, "lid") && value.kind == CONSTANT_ATOM;
        is_cause |= is_lid ? settle(self, value.atom, subject, NULL)
                           : settle(self, cause->changes[i]->name, subject, &value);
    }
    return is_cause;
}

static bool settle_event(open_facts *self, const char *subject, const Wits__Event *event) {
    const char *kind = event->kind;
    bool is_cause = settle_changes(self, subject, event->cause);
    if (*event->state)
        is_cause |= settle_pair(self, "state", subject, event->state);
    if (text_is_among(kind, WORDS("appear", "spawn")))
        is_cause |= settle_pair(self, "type", subject, event->type);
    if (text_is_among(kind, WORDS("open", "close")))
        is_cause |= settle(self, text_equal(kind, "open") ? "open" : "closed", subject, NULL);
    if (text_equal(kind, "tie"))
        is_cause |= settle_pair(self, event->other, subject,
                                text_equal(subject, event->agent) ? event->object : event->agent);
    if (text_is_among(kind, WORDS("appear", "move", "take", "put", "give"))) {
        const char *holder = text_equal(kind, "take") ? event->agent : event->other;
        is_cause |= settle_pair(self, "inside", subject, holder);
        is_cause |= settle_pair(self, "above", subject, holder);
        is_cause |= settle_pair(self, "holding", holder, subject);
    }
    return is_cause;
}

static void list_causes_of(const change_log *self, uint32_t change, const char *law,
                           const char *subject, open_facts *left, id_list *out) {
    const world_change *effect = &self->changes.items[change];
    arena memory = {0};
    for (uint32_t at = change_log_latest(self, subject); at != NONE;
         at = self->changes.items[at].earlier) {
        if (self->changes.items[at].offset >= effect->offset)
            continue;
        arena_reset(&memory);
        const Wits__Event *event = change_log_event(self, at, &memory);
        /* A law finds all its matches before it applies any. */
        bool is_sibling = *law && self->changes.items[at].tick == effect->tick && event->cause &&
                          text_equal(event->cause->law, law);
        if (!is_sibling && settle_event(left, subject, event))
            vec_push(out, at);
    }
    arena_free(&memory);
}

void change_log_list_causes(const change_log *self, uint32_t change, id_list *out) {
    arena memory = {0};
    const Wits__Cause *cause = change_log_event(self, change, &memory)->cause;
    const char *match =
        cause ? arena_format(&memory, ", %s, %s,", cause->match, cause->grounds) : "";
    open_facts left = {0};
    buffer_add_text(&left.text, match);
    symbols words;
    symbols_init(&words);
    id_list met = {0};
    for (tokenizer next = tokenizer_start(match, &words); cause && next.kind < TOKEN_END;
         tokenizer_advance(&next))
        if (next.kind == TOKEN_ATOM)
            id_list_add(&met, next.value);
    vec_each (atom, &met)
        list_causes_of(self, change, cause->law, symbols_text(&words, *atom), &left, out);
    vec_free(&met);
    symbols_free(&words);
    vec_free(&left.text);
    vec_free(&left.fact);
    arena_free(&memory);
}
