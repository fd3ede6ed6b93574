/* Entries as JSON. docs/runs.md lists each kind's fields. */
#include "analysis/story/sense_words.h"
#include "analysis/story/story.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/logic/scene.h"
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

static void add_message(json_t *object, const Wits__Event *event) {
    const Wits__Message *message = event->message;
    bool is_mail = message->channel == WITS__CHANNEL__CHANNEL_MAIL;
    json_object_update_missing_new(object, message_to_json(&message->base));
    json_object_del(object, "sender");
    json_object_del(object, "channel");
    if (message->content_case == WITS__MESSAGE__CONTENT_JSON)
        json_object_set_new(object, "json", json_loads(message->json, JSON_ALLOW_NUL, NULL));
    if (is_mail && !*message->to)
        json_set_text(object, "to", message->topic);
    json_t *recipients = json_array();
    for (size_t i = 0; i < event->n_recipients; i++)
        json_array_append_new(recipients, json_string(event->recipients[i]));
    json_object_set_new(object, is_mail ? "recipients" : "heard_by", recipients);
}

static json_t *constant_to_json(constant value) {
    return value.kind == CONSTANT_INTEGER   ? json_integer(value.integer)
           : value.kind == CONSTANT_DECIMAL ? json_plain_number(value.decimal)
           : *value.atom                    ? json_string(value.atom)
                                            : json_null();
}

static void add_cause(json_t *object, const Wits__Cause *cause) {
    json_object_update_missing_new(object, message_to_json(&cause->base));
    json_t *changes = json_object();
    for (size_t i = 0; i < cause->n_changes; i++)
        json_object_set_new(changes, cause->changes[i]->name,
                            constant_to_json(constant_from_wire(cause->changes[i]->value)));
    if (cause->n_changes > 0)
        json_object_set(object, "changes", changes);
    json_decref(changes);
}

void add_reading_json(json_t *object, const Wits__Reading *reported) {
    json_set_text(object, "name", reported->name);
    json_object_set_new(object, "value", json_plain_number(reported->value));
}

static void add_event(json_t *object, const Wits__Event *event) {
    json_set_text(object, "place", event->place);
    json_set_text(object, "object", event->object);
    json_set_text(object, "type", event->type);
    json_set_text(object, "other", event->other);
    json_set_text(object, "verb", event->verb);
    json_set_text(object, "reason", event->reason);
    json_set_text(object, "state", event->state);
    if (event->sensing) {
        json_object_update_new(object, json_pack("{s[] s[]}", "started", "stopped"));
        json_object_update_new(object, message_to_json(&event->sensing->base));
    }
    if (event->message)
        add_message(object, event);
    if (event->bounce)
        json_object_update_missing_new(object, message_to_json(&event->bounce->base));
    if (event->cause)
        add_cause(object, event->cause);
    if (event->report)
        add_reading_json(object, event->report);
    if (!event->position)
        return;
    const Wits__Point *at = event->position;
    json_object_set_new(
        object, "at",
        json_pack("[fff]", (double)at->x / METRE, (double)at->y / METRE, (double)at->z / METRE));
    json_object_set_new(object, "walked", json_plain_number((double)event->walked / METRE));
}

json_t *entry_to_json(const story_entry *entry) {
    json_t *object = json_pack("{sIssss?}", "tick", (json_int_t)entry->tick, "kind", entry->kind,
                               "agent", *entry->agent ? entry->agent : NULL);
    if (entry->event)
        add_event(object, entry->event);
    else if (entry->note && note_kind_of(entry->note)->add_json)
        note_kind_of(entry->note)->add_json(object, entry->note);
    else if (entry->note)
        json_object_set_new(object, "note", message_to_json(&entry->note->base));
    else if (entry->incident->kind_case >= WITS__INCIDENT__KIND_LOST)
        json_set_text(object, "detail", entry->incident->lost);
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
