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

static json_t *step_for_note(witness who, const decision_log_line *line, arena *memory) {
    const Wits__Note *note = decision_log_note(who.book, line, memory);
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&wits__note__descriptor, note->change_case);
    buffer words = {0};
    if (note->change_case == WITS__NOTE__CHANGE_INTENT)
        add_intent(&words, note->intent,
                   decision_log_action_for(who.book, line->tick, note->intent, memory));
    else if (note_kind_of(note)->write_reason)
        note_kind_of(note)->write_reason(&words, note);
    else
        note_add_words(&words, note);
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

json_t *step_for_change(const change_log *world, uint32_t change) {
    arena memory = {0};
    uint64_t tick = world->changes.items[change].tick;
    const Wits__Event *event = change_log_event(world, change, &memory);
    const Wits__Cause *cause = event->cause ? event->cause : wire_new(&memory, cause);
    /* The sentence of an effect starts with its object. */
    Wits__Event told = *event;
    bool is_effect = text_is_among(event->kind, WORDS("appear", "change", "move", "remove"));
    if (is_effect)
        told.agent = told.object = wire_text("");
    const char *sentence =
        entry_in_words(&memory, &(story_entry){tick, told.kind, told.agent, .event = &told});
    buffer words = {0};
    buffer_add_text(&words, sentence + (*sentence == ' '));
    if (event->cause && !*cause->law && !*cause->action && !cause->by_engine)
        buffer_add_text(&words, ", by one of the scenario's events");
    buffer_format(&words, "%s%s%s%s", *cause->match ? ", on the match " : "", cause->match,
                  *cause->grounds ? ", which follows from " : "", cause->grounds);
    json_t *step = new_step((witness){.name = is_effect ? event->object : event->agent}, tick,
                            "event", "world", buffer_text(&words));
    json_object_set_new(
        step, "event",
        entry_to_json(&(story_entry){tick, event->kind, event->agent, .event = event}));
    vec_free(&words);
    arena_free(&memory);
    return step;
}

json_t *step_for_missing(witness who, uint64_t tick, const char *words) {
    return new_step(who, tick, "missing", "reasoned", words);
}
