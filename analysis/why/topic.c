#include "analysis/why/topic.h"

#include "analysis/story/story.h"

static topic topic_of_intent(const Wits__Intent *intent, const Wits__Action *taken) {
    return (topic){
        TOPIC_ACT, intent->verb, intent->target, "", {intent->reason, taken ? taken->other : ""}};
}

static topic topic_of_message(const Wits__Message *message, arena *memory) {
    buffer content = {0};
    add_message_content(&content, memory, message);
    topic about = {
        TOPIC_ROUTINE,
        message->act == WITS__ACT__ACT_QUERY ? "say ask mail" : "say tell mail",
        "",
        "",
        {arena_text(memory, buffer_text(&content)), *message->to ? message->to : message->topic}};
    vec_free(&content);
    return about;
}

topic topic_of(const decision_log *book, const decision_log_line *line, arena *memory) {
    const Wits__Note *note = line->kind == LINE_NOTE ? decision_log_note(book, line, memory) : NULL;
    if (note && note->change_case == WITS__NOTE__CHANGE_INTENT)
        return topic_of_intent(note->intent,
                               decision_log_action_for(book, line->tick, note->intent, memory));
    if (note)
        return note_topic(note, memory);
    if (line->kind == LINE_MESSAGE)
        return topic_of_message(decision_log_message(book, line, memory), memory);
    const Wits__Action *action = decision_log_action(book, line, memory);
    return (topic){TOPIC_ACT, action->verb, action->target, "", {action->other, ""}};
}
