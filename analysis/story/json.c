/* Entries as JSON. docs/runs.md lists each kind's fields. */
#include "analysis/story/sense_words.h"
#include "analysis/story/story.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/space/geometry.h"
#include "common/wire/digest.h"
#include "common/wire/fields.h"

static json_t *enum_to_json(const ProtobufCEnumDescriptor *type, int value) {
    arena memory = {0};
    json_t *words = json_string(field_enum_words(&memory, type, value));
    arena_free(&memory);
    return words;
}

/* Rules read far better as text than as terms. One that is malformed is shown as it came. */
static json_t *part_to_json(const ProtobufCMessage *part) {
    json_t *pair = sensation_to_json(part);
    if (pair)
        return pair;
    arena memory = {0};
    const char *text = logic_in_words(&memory, part);
    json_t *json = text ? json_string(text) : message_to_json(part);
    arena_free(&memory);
    return json;
}

static json_t *value_to_json(const ProtobufCFieldDescriptor *field, field_value value) {
    switch (value.kind) {
    case FIELD_MESSAGE:
        return part_to_json(value.message);
    case FIELD_TEXT:
        return json_string((const char *)value.bytes.bytes);
    case FIELD_BYTES: {
        buffer hex = {0};
        digest_add_hex(&hex, value.bytes.bytes, value.bytes.size);
        json_t *text = json_string(buffer_text(&hex));
        vec_free(&hex);
        return text;
    }
    case FIELD_DECIMAL:
        return json_plain_number(value.decimal);
    case FIELD_BOOL:
        return json_boolean(value.number);
    case FIELD_ENUM:
        return enum_to_json(field->descriptor, (int)value.number);
    default:
        return json_integer((json_int_t)value.number);
    }
}

json_t *message_to_json(const ProtobufCMessage *message) {
    json_t *object = json_object();
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        size_t count = field_count(message, field);
        bool repeated = field->label == PROTOBUF_C_LABEL_REPEATED;
        bool is_plain_enum = field->type == PROTOBUF_C_TYPE_ENUM && !repeated &&
                             !(field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF);
        if (count == 0 && !is_plain_enum)
            continue; /* An enum's first value is a word like the others. */
        json_t *value =
            repeated ? json_array() : value_to_json(field, field_get(message, field, 0));
        for (size_t item = 0; repeated && item < count; item++)
            json_array_append_new(value, value_to_json(field, field_get(message, field, item)));
        json_object_set_new(object, field->name, value);
    }
    return object;
}

static void set_text(json_t *object, const char *key, const char *text) {
    if (*text)
        json_object_set_new(object, key, json_string(text));
}

static void add_message(json_t *object, const Wits__Event *event) {
    const Wits__Message *message = event->message;
    bool is_mail = message->channel == WITS__CHANNEL__CHANNEL_MAIL;
    json_object_update_missing_new(object, message_to_json(&message->base));
    json_object_del(object, "sender");
    json_object_del(object, "channel");
    if (is_mail && !*message->to)
        set_text(object, "to", message->topic);
    json_t *recipients = json_array();
    for (size_t i = 0; i < event->n_recipients; i++)
        json_array_append_new(recipients, json_string(event->recipients[i]));
    json_object_set_new(object, is_mail ? "recipients" : "heard_by", recipients);
}

static void add_event(json_t *object, const Wits__Event *event) {
    set_text(object, "place", event->place);
    set_text(object, "object", event->object);
    set_text(object, "type", event->type);
    set_text(object, "other", event->other);
    set_text(object, "verb", event->verb);
    set_text(object, "reason", event->reason);
    set_text(object, "state", event->state);
    if (event->sensing) {
        json_object_update_new(object, json_pack("{s[] s[]}", "started", "stopped"));
        json_object_update_new(object, message_to_json(&event->sensing->base));
    }
    if (event->message)
        add_message(object, event);
    if (event->bounce)
        json_object_update_missing_new(object, message_to_json(&event->bounce->base));
    if (!event->position)
        return;
    const Wits__Point *at = event->position;
    json_object_set_new(
        object, "at",
        json_pack("[fff]", (double)at->x / METRE, (double)at->y / METRE, (double)at->z / METRE));
    json_object_set_new(object, "walked", json_plain_number((double)event->walked / METRE));
}

static void add_classification(json_t *object, const Wits__Classification *guess) {
    json_t *scores = json_object();
    for (size_t i = 0; i < guess->n_scores; i++)
        json_object_set_new(scores, guess->scores[i]->type,
                            json_plain_number(guess->scores[i]->value));
    set_text(object, "place", guess->place);
    set_text(object, "type", *guess->type ? guess->type : "unknown");
    json_object_set_new(object, "confidence", json_plain_number(guess->confidence));
    json_object_set_new(object, "scores", scores);
    set_text(object, "method", guess->rule);
}

static void add_lesson(json_t *object, const Wits__LessonReport *lesson) {
    set_text(object, "concept", lesson->concept_name);
    json_object_set_new(object, "role",
                        json_string(lesson->as_instructor ? "instructor" : "learner"));
    json_object_set_new(object, "status", json_integer(lesson->status));
    json_object_update_missing_new(object, message_to_json(&lesson->base));
    json_object_del(object, "concept_name");
    json_object_del(object, "as_instructor");
}

static void add_rule(json_t *object, const Wits__Note *note) {
    set_text(object, "concept", note->rule->concept_name);
    set_text(object, "rule", note->rule->text);
    bool is_inherited = note->source == WITS__SOURCE__SOURCE_INHERITED;
    set_text(object, is_inherited ? "inherited_from" : "teacher", note->origin);
    if (is_inherited)
        json_object_set_new(object, "dormant", json_boolean(note->rule->n_absent_places > 0));
    json_object_update_missing_new(object, message_to_json(&note->rule->base));
    json_object_del(object, "concept_name");
    json_object_del(object, "text");
    json_object_del(object, "declarations");
    json_object_del(object, "example");
}

static void add_note(json_t *object, const Wits__Note *note) {
    if (note->change_case == WITS__NOTE__CHANGE_LESSON) {
        add_lesson(object, note->lesson);
    } else if (note->change_case == WITS__NOTE__CHANGE_RULE) {
        add_rule(object, note);
    } else if (note->change_case == WITS__NOTE__CHANGE_FORGOTTEN) {
        set_text(object, "concept", note->forgotten->concept_name);
        set_text(object, "rule", note->forgotten->text);
        set_text(object, "reason", note->forgotten->reason);
    } else if (note->change_case == WITS__NOTE__CHANGE_CLASSIFICATION) {
        add_classification(object, note->classification);
    } else if (note->change_case == WITS__NOTE__CHANGE_TASK) {
        json_object_set_new(object, "task", json_integer(note->task->number));
        set_text(object, "title", note->task->title);
        set_text(object, "detail", note->task->detail);
    } else {
        json_object_set_new(object, "note", message_to_json(&note->base));
    }
}

json_t *entry_to_json(const story_entry *entry) {
    json_t *object = json_pack("{sIssss?}", "tick", (json_int_t)entry->tick, "kind", entry->kind,
                               "agent", *entry->agent ? entry->agent : NULL);
    if (entry->event)
        add_event(object, entry->event);
    else if (entry->note)
        add_note(object, entry->note);
    else if (entry->incident->kind_case >= WITS__INCIDENT__KIND_LOST)
        set_text(object, "detail", entry->incident->lost);
    else if (entry->incident->refusal)
        json_object_update_missing_new(object, message_to_json(&entry->incident->refusal->base));
    return object;
}

json_t *entry_outline_to_json(const story_entry *entry) {
    if (!entry->event || !entry->event->message)
        return entry_to_json(entry);
    Wits__Message message = *entry->event->message;
    Wits__Event event = *entry->event;
    message.content_case = WITS__MESSAGE__CONTENT__NOT_SET;
    event.message = &message;
    return entry_to_json(&(story_entry){entry->tick, entry->kind, entry->agent, .event = &event});
}
