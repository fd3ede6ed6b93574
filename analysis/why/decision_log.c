#include "analysis/why/decision_log.h"

#include "common/base/text.h"
#include "common/wire/wire_walk.h"

/* Field numbers, so that indexing decodes nothing. */

typedef struct __attribute__((packed)) {
    uint64_t tick;
    uint32_t size;
} heading;

void decision_log_destroy(decision_log *self) {
    vec_free(&self->text);
    vec_free(&self->notes);
    vec_free(&self->messages);
    vec_free(&self->actions);
    free(self);
}

void decision_log_write(buffer *text, uint64_t tick, slice decision) {
    buffer_add(text, &(heading){tick, (uint32_t)decision.size}, sizeof(heading));
    buffer_add(text, decision.bytes, decision.size);
}

static decision_log_line line_for(const decision_log *self, uint64_t tick, slice rest,
                                  line_kind kind) {
    decision_log_line line = {.tick = tick,
                              .offset = (size_t)(rest.bytes - self->text.items),
                              .size = (uint32_t)rest.size,
                              .kind = (uint8_t)kind};
    for (wire_field field; kind != LINE_ACTION && wire_take_field(&rest, &field);) {
        if (field.id == (kind == LINE_NOTE ? TAG_NOTE_ID : TAG_MESSAGE_ID))
            line.id = field.number;
        else if (kind == LINE_NOTE && field.id >= TAG_NOTE_REMARK && field.id <= UINT8_MAX)
            line.change = (uint8_t)field.id;
        line.names_a_message |= kind == LINE_NOTE && field.id == TAG_NOTE_MESSAGE_ID;
    }
    return line;
}

static void index_decision(decision_log *self, uint64_t tick, slice rest) {
    for (wire_field field; wire_take_field(&rest, &field);) {
        if (field.type != WIRE_DELIMITED)
            continue;
        if (field.id == TAG_DECISION_NOTES) {
            decision_log_line line = line_for(self, tick, field.bytes, LINE_NOTE);
            self->is_jumbled |= self->notes.count > 0 && line.id <= vec_last(&self->notes)->id;
            vec_push(&self->notes, line);
        } else if (field.id == TAG_DECISION_MESSAGES) {
            vec_push(&self->messages, line_for(self, tick, field.bytes, LINE_MESSAGE));
        } else if (field.id == TAG_DECISION_ACTION) {
            vec_push(&self->actions, line_for(self, tick, field.bytes, LINE_ACTION));
        }
    }
}

void decision_log_index(decision_log *self) {
    while (self->indexed < self->text.count) {
        heading next;
        const uint8_t *at = self->text.items + self->indexed;
        memcpy(&next, at, sizeof next);
        index_decision(self, next.tick, (slice){at + sizeof next, next.size});
        self->indexed += sizeof next + next.size;
    }
}

static int compare_with_id(const void *id, const void *line) {
    return COMPARE(*(const uint64_t *)id, ((const decision_log_line *)line)->id);
}

static const decision_log_line *find_among_rising(const decision_log_lines *lines, uint64_t id) {
    return lines->count == 0
               ? NULL
               : bsearch(&id, lines->items, lines->count, sizeof *lines->items, compare_with_id);
}

const decision_log_line *decision_log_find_note(const decision_log *self, uint64_t id) {
    if (!self->is_jumbled)
        return find_among_rising(&self->notes, id);
    vec_each (line, &self->notes)
        if (line->id == id)
            return line;
    return NULL;
}

/* The broker numbers them. */
const decision_log_line *decision_log_find_message(const decision_log *self, uint64_t id) {
    return find_among_rising(&self->messages, id);
}

size_t decision_log_count_until(const decision_log_lines *lines, uint64_t tick) {
    size_t low = 0, high = lines->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (lines->items[middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

note_range decision_log_notes_at(const decision_log *self, uint64_t tick) {
    size_t end = decision_log_count_until(&self->notes, tick);
    size_t first = end;
    while (first > 0 && self->notes.items[first - 1].tick == tick)
        first--;
    return first < end ? (note_range){self->notes.items + first, end - first} : (note_range){0};
}

const decision_log_line *decision_log_find_intent(const decision_log *self, uint64_t tick) {
    note_range notes = decision_log_notes_at(self, tick);
    while (notes.count-- > 0)
        if (notes.items[notes.count].change == WITS__NOTE__CHANGE_INTENT)
            return &notes.items[notes.count];
    return NULL;
}

static void *decode(const decision_log *self, const decision_log_line *line, arena *memory,
                    const ProtobufCMessageDescriptor *type) {
    void *decoded =
        wire_decode_message(memory, type, (slice){self->text.items + line->offset, line->size});
    return decoded ? decoded : wire_new_message(memory, type);
}

const Wits__Note *decision_log_note(const decision_log *self, const decision_log_line *line,
                                    arena *memory) {
    return decode(self, line, memory, &wits__note__descriptor);
}

Wits__Message *decision_log_message(const decision_log *self, const decision_log_line *line,
                                    arena *memory) {
    return decode(self, line, memory, &wits__message__descriptor);
}

const Wits__Action *decision_log_action(const decision_log *self, const decision_log_line *line,
                                        arena *memory) {
    return decode(self, line, memory, &wits__action__descriptor);
}

const Wits__Action *decision_log_action_for(const decision_log *self, uint64_t tick,
                                            const Wits__Intent *intent, arena *memory) {
    size_t count = decision_log_count_until(&self->actions, tick);
    if (count == 0 || self->actions.items[count - 1].tick != tick)
        return NULL;
    const Wits__Action *taken = decision_log_action(self, &self->actions.items[count - 1], memory);
    return text_equal(taken->verb, intent->verb) && text_equal(taken->target, intent->target)
               ? taken
               : NULL;
}
