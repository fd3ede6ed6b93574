#include "analysis/why/step.h"

#include "analysis/story/deed_words.h"
#include "analysis/story/sense_words.h"
#include "common/base/text.h"
#include "common/wire/fields.h"

enum { LONGEST_WORDS = 500 };

/* A journal's text is checked by the broker, but a file can come from anywhere. */
static json_t *clipped(const char *text) {
    buffer words = {0};
    size_t length = text_valid_length(text, strnlen(text, LONGEST_WORDS));
    buffer_add(&words, text, length);
    buffer_add_text(&words, text[length] ? "..." : "");
    json_t *json = json_string(buffer_text(&words));
    vec_free(&words);
    return json;
}

static json_t *new_step(witness who, uint64_t tick, const char *kind, const char *source,
                        const char *words) {
    return json_pack("{so sI ss ss so s[]}", "agent", clipped(who.name), "tick", (json_int_t)tick,
                     "kind", kind, "source", source, "words", clipped(words), "causes");
}

static void add_sighting(buffer *out, const Wits__Note *note) {
    const Wits__Thing *thing = note->thing;
    buffer_format(out, "%s %s", note->source == WITS__SOURCE__SOURCE_SEEN ? "sees" : "knows of",
                  thing->name);
    if (*thing->type)
        buffer_format(out, " (%s%s%s)", thing->color, *thing->color ? " " : "", thing->type);
    if (*thing->held_by)
        buffer_format(out, " held by %s", thing->held_by);
    else if (*thing->on)
        buffer_format(out, " on %s", thing->on);
    else if (thing->n_inside > 0)
        buffer_format(out, " in %s", thing->inside[0]);
    if (*thing->place)
        buffer_format(out, " in %s", thing->place);
}

static void add_prior(buffer *out, const Wits__Rates *rates) {
    buffer_format(out, "knows that %s %s tends to hold ", text_article(rates->place_type),
                  rates->place_type);
    for (size_t i = 0; i < rates->n_things; i++)
        buffer_format(out, "%s%s", i ? ", " : "", rates->things[i]->type);
}

static void add_experience(buffer *out, const Wits__Note *note) {
    const Wits__Affordance *known = note->affordance;
    static const char *const verbs[] = {[WITS__SOURCE__SOURCE_SEEN] = "finds",
                                        [WITS__SOURCE__SOURCE_TOLD] = "hears",
                                        [WITS__SOURCE__SOURCE_INHERITED] = "knows"};
    const char *verb = note->source < COUNT_OF(verbs) ? verbs[note->source] : NULL;
    if (note->deters)
        buffer_format(out, "wants to avoid %s, as it ", known->thing);
    buffer_format(out, "%s that ", verb ? verb : "expects");
    add_affordance(out, known);
}

/* Where a line of the log would be too terse to serve as a reason. */
static void add_note(buffer *out, arena *memory, const Wits__Note *note) {
    bool is_prior = note->source == WITS__SOURCE__SOURCE_COMMON_SENSE;
    const char *in_log = entry_in_words(memory, &(story_entry){.note = note});
    if (note->change_case == WITS__NOTE__CHANGE_THING)
        add_sighting(out, note);
    else if (note->change_case == WITS__NOTE__CHANGE_AFFORDANCE)
        add_experience(out, note);
    else if (note->change_case == WITS__NOTE__CHANGE_RATES && is_prior)
        add_prior(out, note->rates);
    else if (note->change_case == WITS__NOTE__CHANGE_RATES)
        buffer_format(out, "has %s", in_log);
    else if (note->change_case == WITS__NOTE__CHANGE_LESSON)
        buffer_format(
            out, "%s a lesson on %s %s %s: %s%s%s", note->lesson->as_instructor ? "gives" : "takes",
            note->lesson->goal, note->lesson->as_instructor ? "to" : "from", note->lesson->partner,
            note->lesson->reason, *note->lesson->detail ? "; " : "", note->lesson->detail);
    else
        buffer_add_text(out, in_log);
}

static json_t *step_for_note(witness who, const decision_log_line *line, arena *memory) {
    const Wits__Note *note = decision_log_note(who.book, line, memory);
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&wits__note__descriptor, note->change_case);
    buffer words = {0};
    if (note->change_case == WITS__NOTE__CHANGE_INTENT)
        add_intent(&words, note->intent,
                   decision_log_action_for(who.book, line->tick, note->intent, memory));
    else
        add_note(&words, memory, note);
    json_t *step = new_step(who, line->tick, field ? field->name : "remark",
                            field_enum_words(memory, &wits__source__descriptor, (int)note->source),
                            buffer_text(&words));
    json_object_set_new(step, "note", json_integer((json_int_t)line->id));
    if (*note->origin)
        json_object_set_new(step, "origin", clipped(note->origin));
    vec_free(&words);
    return step;
}

static json_t *step_for_action(witness who, const decision_log_line *line, arena *memory) {
    buffer words = {0};
    buffer_add_text(&words, "begins to ");
    add_whole_deed(&words, decision_log_action(who.book, line, memory));
    buffer_add_text(&words, ", and notes no reason");
    json_t *step = new_step(who, line->tick, "action", "reasoned", buffer_text(&words));
    vec_free(&words);
    return step;
}

json_t *step_for_message(witness who, const decision_log_line *line, const Wits__Message *message,
                         bool is_excerpt) {
    arena memory = {0};
    buffer words = {0};
    bool is_mail = message->channel == WITS__CHANNEL__CHANNEL_MAIL;
    const char *to = *message->to ? message->to : message->topic;
    buffer_format(&words, "%s%s%s", is_mail ? "mails" : "says", *to ? is_mail ? " " : " to " : "",
                  to);
    buffer_add_text(&words, is_excerpt ? ", among other things: " : ": ");
    add_message_content(&words, &memory, message);
    json_t *step = new_step(who, line->tick, "message", "reasoned", buffer_text(&words));
    json_object_set_new(step, "message", json_integer((json_int_t)line->id));
    vec_free(&words);
    arena_free(&memory);
    return step;
}

json_t *step_for_line(witness who, const decision_log_line *line) {
    arena memory = {0};
    json_t *step;
    if (line->kind == LINE_NOTE)
        step = step_for_note(who, line, &memory);
    else if (line->kind == LINE_ACTION)
        step = step_for_action(who, line, &memory);
    else
        step = step_for_message(who, line, decision_log_message(who.book, line, &memory), false);
    arena_free(&memory);
    return step;
}

json_t *step_for_missing(witness who, uint64_t tick, const char *words) {
    return new_step(who, tick, "missing", "reasoned", words);
}
