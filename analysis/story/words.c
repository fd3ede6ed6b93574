/* Entries in plain words. */
#include <inttypes.h>

#include "analysis/story/deed_words.h"
#include "analysis/story/sense_words.h"
#include "analysis/story/story.h"
#include "common/base/text.h"
#include "common/wire/fields.h"

/* Sentences are patterns in which a letter after % stands for a field: see add_field. */
static const char *const event_patterns[][2] = {
    {"enter", "enters %p"},
    {"go", "stops walking in %p"},
    {"look", "looks round %p"},
    {"search", "searches %p"},
    {"inspect", "inspects %o"},
    {"point", "points at %o"},
    {"open", "opens %o"},
    {"close", "closes %o"},
    {"touch", "touches %o"},
    {"taste", "tastes %o"},
    {"take", "takes %o in %p"},
    {"put", "puts %o %i %x"},
    {"give", "gives %o to %x"},
    {"failed", "fails to %d: %r"},
    {"appear", "%o appears %i %x"},
    {"move", "%o moves to %x"},
    {"remove", "%o vanishes from %p"},
    {"change", "%o changes"},
    {"join", "joins in %p"},
    {"leave", "leaves from %p"},
};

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
    for (size_t i = 0; i < COUNT_OF(event_patterns); i++)
        if (text_equal(event->kind, event_patterns[i][0]))
            pattern = event_patterns[i][1];
    for (; *pattern; pattern++) {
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

static void add_place(buffer *out, const Wits__Place *place) {
    buffer_format(out, "%s (%s%s)", place->name, place->guessed ? "probably " : "",
                  *place->type ? place->type : "type unknown");
}

static void add_sighting(buffer *out, const Wits__Sighting *told) {
    buffer_format(out, "%s is in %s (seen by %s at tick %llu)", told->thing,
                  told->place ? told->place->name : "no place",
                  *told->witness ? told->witness : "the speaker", (unsigned long long)told->tick);
}

static const char *act_of(arena *memory, const Wits__Message *message) {
    return field_enum_words(memory, &wits__act__descriptor, (int)message->act);
}

static void add_conversation(buffer *out, const Wits__Message *message) {
    if (*message->conversation)
        buffer_format(out, ", in %s", message->conversation);
}

void add_message_content(buffer *out, arena *memory, const Wits__Message *message) {
    switch (message->content_case) {
    case WITS__MESSAGE__CONTENT_TEXT:
        buffer_format(out, "\"%s\"", message->text);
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
    if (message->content_case == WITS__MESSAGE__CONTENT__NOT_SET) {
        add_conversation(out, message);
    } else {
        buffer_add_text(out, ": ");
        add_message_content(out, memory, message);
    }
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
    } else if (*event->state) {
        buffer_format(out, "%s becomes %s", event->object, event->state);
    } else {
        add_pattern(out, entry);
    }
}

/* Two digits are enough for a probability, but a sum of rates is shown whole. */
static void add_scores(buffer *out, Wits__Score *const *scores, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "%s%s %.*g", i ? ", " : "", scores[i]->type,
                      scores[i]->value < 1 ? 2 : 6, scores[i]->value);
}

void add_dormancy(buffer *out, const Wits__LearnedRule *learned) {
    for (size_t i = 0; i < learned->n_absent_places; i++)
        buffer_format(out, "%s%s", i ? " or " : DORMANT_WORDS, learned->absent_places[i]);
}

static void add_rule(buffer *out, const Wits__Note *note) {
    buffer_format(out, "%s from %s%s",
                  note->source == WITS__SOURCE__SOURCE_INHERITED ? "inherits" : "learns",
                  note->origin, note->rule->n_absent_places > 0 ? " a rule that is " : "");
    add_dormancy(out, note->rule);
    buffer_format(out, ": %s", note->rule->text);
}

static void add_rates(buffer *out, const Wits__Rates *rates) {
    buffer_format(out, "rates for %s", rates->place_type);
    if (rates->visits) {
        uint64_t visits = rates->visits->certain + rates->visits->guessed;
        buffer_format(out, ", after %" PRIu64 " visit%s", visits, text_plural(visits));
    }
    buffer_add_text(out, rates->n_things > 0 ? ": " : "");
    add_scores(out, rates->things, rates->n_things);
}

static void add_expectation(buffer *out, const Wits__Note *note) {
    if (note->source == WITS__SOURCE__SOURCE_INHERITED)
        buffer_format(out, "knows from %s that ", note->origin);
    else
        buffer_format(out, "%s%s that ", *note->origin ? "hears from " : "expects", note->origin);
    add_affordance(out, note->affordance);
}

static void add_note(buffer *out, const Wits__Note *note) {
    static const char *const task_verbs[] = {"starts", "has done", "gives up", "puts off"};
    switch (note->change_case) {
    case WITS__NOTE__CHANGE_CLASSIFICATION:
        buffer_format(out, "classes %s as %s (", note->classification->place,
                      *note->classification->type ? note->classification->type : "unknown");
        add_scores(out, note->classification->scores, MIN(note->classification->n_scores, 3));
        buffer_add_text(out, ")");
        break;
    case WITS__NOTE__CHANGE_TASK:
        buffer_format(out, "%s \"%s\"%s%s", task_verbs[note->task->state % COUNT_OF(task_verbs)],
                      note->task->title, *note->task->detail ? ": " : "", note->task->detail);
        break;
    case WITS__NOTE__CHANGE_PLACE:
        buffer_add_text(out, "learns of ");
        add_place(out, note->place);
        buffer_format(out, "%s%s", *note->origin ? " from " : "", note->origin);
        break;
    case WITS__NOTE__CHANGE_THING:
        buffer_format(out, "sees %s in %s", note->thing->name,
                      note->thing->n_inside ? note->thing->inside[0] : note->thing->place);
        break;
    case WITS__NOTE__CHANGE_LESSON:
        buffer_format(out, "lesson on %s %s %s has status %u: %s%s%s", note->lesson->goal,
                      note->lesson->as_instructor ? "for" : "from", note->lesson->partner,
                      note->lesson->status, note->lesson->reason, *note->lesson->detail ? "; " : "",
                      note->lesson->detail);
        break;
    case WITS__NOTE__CHANGE_RULE:
        add_rule(out, note);
        break;
    case WITS__NOTE__CHANGE_FORGOTTEN:
        buffer_format(out, "forgets, as %s: %s", note->forgotten->reason, note->forgotten->text);
        break;
    case WITS__NOTE__CHANGE_MATCH:
        buffer_format(out, "finds that %s", note->match->query);
        break;
    case WITS__NOTE__CHANGE_CONCEPTS:
        buffer_format(out, "now has %zu concept%s", note->concepts->n_fluents,
                      text_plural(note->concepts->n_fluents));
        break;
    case WITS__NOTE__CHANGE_AFFORDANCE:
        add_expectation(out, note);
        break;
    case WITS__NOTE__CHANGE_HEARSAY:
        buffer_format(out, "hears from %s that ", note->origin);
        add_sighting(out, note->hearsay);
        break;
    case WITS__NOTE__CHANGE_IS_A:
        buffer_format(out, "knows that %s is a kind of %s", note->is_a->type, note->is_a->kind_of);
        break;
    case WITS__NOTE__CHANGE_FADED:
        buffer_format(out, "forgets where %s is", note->faded);
        break;
    case WITS__NOTE__CHANGE_GONE:
        buffer_format(out, "finds %s gone", note->gone);
        break;
    case WITS__NOTE__CHANGE_RATES:
        add_rates(out, note->rates);
        break;
    case WITS__NOTE__CHANGE_INTENT:
        add_intent(out, note->intent, NULL);
        break;
    default:
        buffer_format(out, "notes: %s",
                      note->change_case == WITS__NOTE__CHANGE_REMARK ? note->remark : "");
    }
}

const char *entry_in_words(arena *memory, const story_entry *entry) {
    buffer out = {0};
    if (entry->event)
        add_event(&out, memory, entry);
    else if (entry->note)
        add_note(&out, entry->note);
    else if (entry->incident->kind_case >= WITS__INCIDENT__KIND_LOST)
        buffer_add_text(&out, entry->incident->lost);
    else if (entry->incident->refusal)
        buffer_format(&out, "is refused: %s", entry->incident->refusal->detail);
    const char *words = arena_text(memory, buffer_text(&out));
    vec_free(&out);
    return words;
}
