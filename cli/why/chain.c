#include "cli/why/chain.h"

#include "common/fields.h"

enum { MOST_STEPS = 300, MOST_DEPTH = 60 };

json_t *chain_step(const sources *from, uint32_t agent, const diary_line *line) {
    const Wits__Note *note = diary_note(diaries_open(from->kept, agent), line, from->memory);
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&wits__note__descriptor, note->change_case);
    return json_pack("{ss sI sI ss ss ss* ss s[]}", "agent", names_text(from->agents, agent),
                     "tick", (json_int_t)line->tick, "note", (json_int_t)line->id, "kind",
                     field ? field->name : "remark", "source",
                     field_enum_words(from->memory, &wits__source__descriptor, (int)note->source),
                     "origin", *note->origin ? note->origin : NULL, "words",
                     entry_in_words(from->memory, &(story_entry){.note = note}), "causes");
}

static json_t *message_step(const sources *from, const Wits__Note *note) {
    uint32_t teller = names_find(from->agents, note->origin);
    const diary *book = teller == NONE ? NULL : diaries_open(from->kept, teller);
    const diary_line *line = book ? diary_find_message(book, note->message_id) : NULL;
    const Wits__Message *message =
        line ? wire_decode(from->memory, message, diary_bytes(book, line)) : NULL;
    if (!message)
        return NULL;
    buffer words = {0};
    buffer_add_text(&words, "says ");
    add_message_content(&words, from->memory, message);
    json_t *step =
        json_pack("{ss sI sI ss ss ss s[]}", "agent", note->origin, "tick", (json_int_t)line->tick,
                  "message", (json_int_t)line->id, "kind", "message", "source", "reasoned", "words",
                  buffer_text(&words), "causes");
    vec_free(&words);
    return step;
}

static json_t *follow(const sources *from, uint32_t agent, const diary_line *line, size_t depth,
                      size_t *steps, bool *is_cut) {
    const diary *book = diaries_open(from->kept, agent);
    const Wits__Note *note = diary_note(book, line, from->memory);
    json_t *step = chain_step(from, agent, line), *causes = json_object_get(step, "causes");
    json_array_append_new(causes, message_step(from, note));
    for (size_t i = 0; i < note->n_causes; i++) {
        if (depth >= MOST_DEPTH || ++*steps > MOST_STEPS) {
            json_object_set_new(step, "more", json_integer((json_int_t)(note->n_causes - i)));
            *is_cut = true;
            break;
        }
        const diary_line *cause = diary_find_note(book, note->causes[i]);
        if (cause)
            json_array_append_new(causes, follow(from, agent, cause, depth + 1, steps, is_cut));
    }
    return step;
}

json_t *chain_follow(const sources *from, uint32_t agent, const diary_line *line, bool *is_cut) {
    size_t steps = 0;
    return follow(from, agent, line, 0, &steps, is_cut);
}
