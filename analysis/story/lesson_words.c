/* The messages of a lesson, in the rule language's own text. */
#include "analysis/story/story.h"
#include "common/logic/encoding.h"
#include "common/logic/print.h"

const char *logic_in_words(arena *memory, const ProtobufCMessage *message) {
    if (message->descriptor != &wits__literal__descriptor &&
        message->descriptor != &wits__rule__descriptor)
        return NULL;
    symbols words;
    symbols_init(&words);
    const char *text = NULL;
    error ignored;
    rule read;
    if (message->descriptor == &wits__rule__descriptor) {
        if (rule_from_wire(&read, memory, &words, (const Wits__Rule *)message, &ignored))
            text = rule_text(memory, &words, &read);
    } else if (literal_from_wire(&read.head, memory, &words, (const Wits__Literal *)message,
                                 &ignored)) {
        text = literal_text(memory, &words, &read.head);
    }
    symbols_free(&words);
    return text;
}

static void add_logic(buffer *out, arena *memory, const char *before, const void *message) {
    const char *text = message ? logic_in_words(memory, message) : NULL;
    buffer_format(out, "%s%s", before, text ? text : "(malformed)");
}

static void add_theory(buffer *out, arena *memory, const Wits__Theory *told) {
    if (!told || told->n_rules == 0)
        buffer_add_text(out, " there are no rules for it.");
    for (size_t i = 0; told && i < told->n_rules; i++)
        add_logic(out, memory, " ", told->rules[i]);
    for (size_t i = 0; told && i < told->n_operational; i++)
        buffer_format(out, " operational(%s/%u).", told->operational[i]->name,
                      told->operational[i]->arity);
    for (size_t i = 0; told && i < told->n_classes; i++)
        buffer_format(out, " isa(%s,%s).", told->classes[i]->type, told->classes[i]->kind_of);
}

static void add_lesson(buffer *out, arena *memory, const Wits__Lesson *told) {
    add_logic(out, memory, "", told->goal);
    for (size_t i = 0; i < told->n_example; i++)
        add_logic(out, memory, i ? ", " : ", since ", told->example[i]);
    buffer_add_text(out, "; the theory is:");
    add_theory(out, memory, told->theory);
}

void add_lesson_content(buffer *out, arena *memory, const Wits__Message *message) {
    switch (message->content_case) {
    case WITS__MESSAGE__CONTENT_INVITATION:
        add_logic(out, memory, "come and see that ", message->invitation->goal);
        buffer_format(out, ", in %s", message->invitation->place);
        break;
    case WITS__MESSAGE__CONTENT_LESSON:
        add_lesson(out, memory, message->lesson);
        break;
    case WITS__MESSAGE__CONTENT_QUESTION:
        for (size_t i = 0; i < message->question->n_gaps; i++)
            add_logic(out, memory, i ? ", and " : "what is meant by ",
                      message->question->gaps[i]->goal);
        buffer_add_text(out, "?");
        break;
    case WITS__MESSAGE__CONTENT_REPLY:
        buffer_add_text(out, "in reply:");
        add_theory(out, memory, message->reply->theory);
        break;
    case WITS__MESSAGE__CONTENT_VERDICT:
        buffer_format(out, "status %u, %s%s%s", message->verdict->status, message->verdict->reason,
                      *message->verdict->detail ? "; " : "", message->verdict->detail);
        break;
    default:
        buffer_add_text(out, "something that this version cannot read");
    }
}
