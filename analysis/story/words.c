/* Entries in plain words. */
#include <inttypes.h>

#include "analysis/story/deed_words.h"
#include "analysis/story/sense_words.h"
#include "analysis/story/story.h"
#include "common/base/text.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"
#include "common/wire/fields.h"
#include "scenario/events.h"

static const char *preposition_for(const story_entry *entry) {
    static const char *const words[] = {
        [PUT_IN_OR_ON] = "in or on", [PUT_IN] = "in", [PUT_ON] = "on"};
    bool is_put = text_equal(entry->event->kind, "put");
    if (text_equal(entry->event->other, entry->event->place))
        return is_put ? "down in" : "in";
    return is_put ? words[entry->placed] : "at";
}

static void add_field(buffer *out, const story_entry *entry, char letter) {
    static const char letters[] = "kpoxri";
    const Wits__Event *event = entry->event;
    const char *fields[] = {event->kind,  event->place,  event->object,
                            event->other, event->reason, preposition_for(entry)};
    if (letter == 'd')
        add_deed(out, event->verb, event->object);
    else
        buffer_add_text(out, fields[strchr(letters, letter) - letters]);
}

static void add_pattern(buffer *out, const story_entry *entry) {
    const Wits__Event *event = entry->event;
    const char *pattern = *event->object ? "does \"%k\" to %o in %p" : "does \"%k\" in %p";
    const event_kind *kind = event_kind_find(event->kind);
    if (kind && kind->sentence && (event->cause || !kind->may_be_an_action))
        pattern = kind->sentence;
    else if (text_is_among(event->kind, WORDS("touch", "taste")))
        pattern = text_equal(event->kind, "touch") ? "touches %o" : "tastes %o";
    for (; *pattern; pattern++) {
        if (!*event->place && text_is_among(pattern, WORDS(" in %p", " from %p")))
            break; /* Another world need not say where. */
        if (*pattern == '%')
            add_field(out, entry, *++pattern);
        else
            buffer_add(out, pattern, 1);
    }
}

static void add_names(buffer *out, char *const *list, size_t count) {
    enum { MOST_NAMED = 5 };
    for (size_t i = 0; i < MIN(count, MOST_NAMED); i++)
        buffer_format(out, "%s%s", i ? ", " : "", list[i]);
    if (count > MOST_NAMED)
        buffer_format(out, " and %zu more", count - MOST_NAMED);
    if (count == 0)
        buffer_add_text(out, "nobody");
}

void add_place(buffer *out, const Wits__Place *place) {
    buffer_format(out, "%s (%s%s)", place->name, place->guessed ? "probably " : "",
                  *place->type ? place->type : "type unknown");
}

void add_sighting(buffer *out, const Wits__Sighting *told) {
    buffer_format(out, "%s is in %s (seen by %s at tick %llu)", told->thing,
                  told->place ? told->place->name : "no place",
                  *told->witness ? told->witness : "the speaker", (unsigned long long)told->tick);
}

void add_skill(buffer *out, const Wits__Skill *skill) {
    buffer_format(out, "%s: %s%s%s%s", skill->verb, *skill->when ? "if " : "", skill->when,
                  *skill->when ? " then " : "", *skill->then ? skill->then : "nothing changes");
}

static const char *act_of(arena *memory, const Wits__Message *message) {
    return field_enum_words(memory, &wits__act__descriptor, (int)message->act);
}

static void add_conversation(buffer *out, const Wits__Message *message) {
    if (*message->conversation)
        buffer_format(out, ", in %s", message->conversation);
    if (message->reply_by > 0)
        buffer_format(out, ", to be answered by tick %" PRIu64, message->reply_by);
}

/* As it travels, 0.1 has 17 digits. */
static void add_json_content(buffer *out, const char *text) {
    json_t *content = json_loads(text, JSON_ALLOW_NUL, NULL);
    char *shown = json_dumps(content, JSON_REAL_PRECISION(15));
    buffer_add_text(out, shown ? shown : text);
    free(shown);
    json_decref(content);
}

void add_message_content(buffer *out, arena *memory, const Wits__Message *message) {
    switch (message->content_case) {
    case WITS__MESSAGE__CONTENT_TEXT:
        buffer_format(out, "\"%s\"", message->text);
        break;
    case WITS__MESSAGE__CONTENT_JSON:
        add_json_content(out, message->json);
        break;
    case WITS__MESSAGE__CONTENT_DATA:
        buffer_format(out, "%zu byte%s of data", message->data.len, text_plural(message->data.len));
        break;
    case WITS__MESSAGE__CONTENT_PLACES:
        for (size_t i = 0; i < message->places->n_places; i++) {
            buffer_add_text(out, i ? ", " : "the places ");
            add_place(out, message->places->places[i]);
        }
        break;
    case WITS__MESSAGE__CONTENT_WHERE:
        if (*message->where->thing)
            buffer_format(out, "where is %s?", message->where->thing);
        else
            buffer_format(out, "where is %s %s?", text_article(message->where->type),
                          message->where->type);
        break;
    case WITS__MESSAGE__CONTENT_SIGHTINGS:
        for (size_t i = 0; i < message->sightings->n_sightings; i++) {
            buffer_add_text(out, i ? "; " : "");
            add_sighting(out, message->sightings->sightings[i]);
        }
        buffer_add_text(out, message->sightings->n_sightings ? "" : "it does not know where");
        break;
    case WITS__MESSAGE__CONTENT_WARNING:
        buffer_add_text(out, "a warning that ");
        add_affordance(out, message->warning);
        break;
    case WITS__MESSAGE__CONTENT_HOW:
        buffer_format(out, "how does one bring about %s?", message->how->lack);
        break;
    case WITS__MESSAGE__CONTENT_SKILLS:
        for (size_t i = 0; i < message->skills->n_skills; i++)
            buffer_format(out, "%s%s", i ? ", " : "how to ", message->skills->skills[i]->verb);
        break;
    case WITS__MESSAGE__CONTENT_COMMISSION:
        buffer_format(out, "the task \"%s\"",
                      message->commission->task ? message->commission->task->title : "");
        break;
    case WITS__MESSAGE__CONTENT_BID:
        buffer_format(out, "it would take %" PRIu64 " tick%s", message->bid->ticks,
                      text_plural(message->bid->ticks));
        break;
    case WITS__MESSAGE__CONTENT__NOT_SET:
        buffer_format(out, "just \"%s\"", act_of(memory, message));
        add_conversation(out, message);
        break;
    default:
        add_lesson_content(out, memory, message);
    }
}

static void add_delivery(buffer *out, arena *memory, const Wits__Event *event) {
    const Wits__Message *message = event->message;
    buffer_add_text(out,
                    message->channel == WITS__CHANNEL__CHANNEL_MAIL ? "mails " : "is heard by ");
    add_names(out, event->recipients, event->n_recipients);
    buffer_format(out, " (%s)", act_of(memory, message));
    if (message->content_case != WITS__MESSAGE__CONTENT__NOT_SET) {
        buffer_add_text(out, ": ");
        add_message_content(out, memory, message);
    }
    add_conversation(out, message);
}

void add_attributes(buffer *out, Wits__Attribute *const *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        constant value = constant_from_wire(list[i]->value);
        buffer_format(out, ", %s: ", list[i]->name);
        if (value.kind == CONSTANT_ATOM)
            buffer_add_text(out, *value.atom ? value.atom : "none");
        else
            print_value(out, value);
    }
}

static void add_cause(buffer *out, const Wits__Event *event) {
    const Wits__Cause *cause = event->cause;
    buffer changes = {0};
    add_attributes(&changes, cause->changes,
                   *event->state && cause->n_changes == 1 ? 0 : cause->n_changes);
    if (changes.count > 0)
        buffer_format(out, " (%s)", buffer_text(&changes) + strlen(", "));
    vec_free(&changes);
    if (*cause->law)
        buffer_format(out, ", by the law \"%s\"", cause->law);
    else if (*cause->action && !text_equal(cause->actor, event->agent))
        buffer_format(out, ", as %s does \"%s\"", cause->actor, cause->action);
    else if (cause->by_engine)
        buffer_add_text(out, ", as the engine reports");
}

static void add_event(buffer *out, arena *memory, const story_entry *entry) {
    const Wits__Event *event = entry->event;
    if (event->bounce) {
        buffer_format(
            out, "gets back a message for %s: %s",
            *event->bounce->to ? event->bounce->to : "nobody",
            field_enum_words(memory, &wits__bounce_cause__descriptor, (int)event->bounce->cause));
    } else if (event->message) {
        add_delivery(out, memory, event);
    } else if (event->sensing) {
        add_sensing(out, event->sensing);
    } else if (event->report) {
        buffer_format(out, "the world reports %s: %.15g", event->report->name,
                      event->report->value);
    } else if (text_equal(event->kind, REVISION_EVENT)) {
        buffer_format(out, "the settings change: %s", event->reason);
    } else if (text_equal(event->kind, THOUGHT_EVENT)) {
        buffer_format(out, "has thought %s, and decides", event->reason);
    } else if (*event->state) {
        buffer_format(out, "%s becomes %s", event->object, event->state);
    } else {
        add_pattern(out, entry);
    }
    if (event->cause)
        add_cause(out, event);
}

const char *entry_in_words(arena *memory, const story_entry *entry) {
    buffer out = {0};
    if (entry->event)
        add_event(&out, memory, entry);
    else if (entry->note)
        note_add_words(&out, entry->note);
    else if (entry->incident->kind_case >= WITS__INCIDENT__KIND_LOST)
        buffer_add_text(&out, entry->incident->lost);
    else if (entry->incident->refusal)
        buffer_format(&out, "is refused: %s", entry->incident->refusal->detail);
    const char *words = arena_text(memory, buffer_text(&out));
    vec_free(&out);
    return words;
}
