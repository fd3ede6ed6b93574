#include "analysis/why/topic.h"

#include "analysis/story/story.h"
#include "common/wire/sensations.h"

static topic topic_of_task(const Wits__TaskReport *task) {
    static const char *const verbs[] = {"task start", "task do finish", "task give up fail",
                                        "task put off"};
    return (topic){task->state == WITS__TASK_STATE__TASK_STATE_STARTED ? TOPIC_BELIEF : TOPIC_NEWS,
                   verbs[task->state % COUNT_OF(verbs)],
                   task->title,
                   "",
                   {task->detail, ""}};
}

static topic topic_of_affordance(const Wits__Note *note, arena *memory) {
    const Wits__Affordance *known = note->affordance;
    buffer outcome = {0};
    sensations_add_words(&outcome, known->outcome, known->n_outcome);
    topic about = {
        note->deters ? TOPIC_NEWS : TOPIC_BELIEF,
        note->deters ? "avoid expect" : "expect",
        known->thing,
        "",
        {arena_format(memory, "%s %s", known->verb, buffer_text(&outcome)), note->origin}};
    vec_free(&outcome);
    return about;
}

static topic topic_of_rates(const Wits__Rates *rates, arena *memory) {
    buffer things = {0};
    for (size_t i = 0; i < rates->n_things; i++) {
        buffer_add_text(&things, rates->things[i]->type);
        buffer_add_text(&things, " ");
    }
    topic about = {TOPIC_ROUTINE,
                   "rate hold",
                   "",
                   rates->place_type,
                   {arena_text(memory, buffer_text(&things)), ""}};
    vec_free(&things);
    return about;
}

static topic topic_of_intent(const Wits__Intent *intent, const Wits__Action *taken) {
    return (topic){
        TOPIC_ACT, intent->verb, intent->target, "", {intent->reason, taken ? taken->other : ""}};
}

static topic topic_of_note(const Wits__Note *note, arena *memory) {
    const char *from = note->origin;
    switch (note->change_case) {
    case WITS__NOTE__CHANGE_PLACE:
        return (topic){note->source == WITS__SOURCE__SOURCE_TOLD ? TOPIC_NEWS : TOPIC_BELIEF,
                       "learn",
                       note->place->name,
                       note->place->type,
                       {from, ""}};
    case WITS__NOTE__CHANGE_CLASSIFICATION:
        return (topic){TOPIC_NEWS,
                       "class classify guess",
                       note->classification->place,
                       note->classification->type,
                       {"", ""}};
    case WITS__NOTE__CHANGE_THING:
        return (topic){TOPIC_BELIEF,
                       "see",
                       note->thing->name,
                       note->thing->type,
                       {note->thing->place, note->thing->color}};
    case WITS__NOTE__CHANGE_HEARSAY:
        return (topic){TOPIC_NEWS,
                       "hear",
                       note->hearsay->thing,
                       note->hearsay->type,
                       {note->hearsay->place ? note->hearsay->place->name : "", from}};
    case WITS__NOTE__CHANGE_GONE:
        return (topic){TOPIC_BELIEF, "find gone miss", note->gone, "", {"", ""}};
    case WITS__NOTE__CHANGE_FADED:
        return (topic){TOPIC_BELIEF, "forget", note->faded, "", {"where", ""}};
    case WITS__NOTE__CHANGE_RATES:
        return topic_of_rates(note->rates, memory);
    case WITS__NOTE__CHANGE_IS_A:
        return (topic){TOPIC_ROUTINE, "kind", note->is_a->type, note->is_a->kind_of, {from, ""}};
    case WITS__NOTE__CHANGE_TASK:
        return topic_of_task(note->task);
    case WITS__NOTE__CHANGE_LESSON:
        return (topic){TOPIC_BELIEF,
                       note->lesson->as_instructor ? "lesson teach" : "lesson",
                       note->lesson->concept_name,
                       "",
                       {note->lesson->goal, note->lesson->partner}};
    case WITS__NOTE__CHANGE_RULE:
        return (topic){TOPIC_NEWS,
                       "rule learn inherit",
                       note->rule->concept_name,
                       "",
                       {note->rule->text, from}};
    case WITS__NOTE__CHANGE_FORGOTTEN:
        return (topic){
            TOPIC_NEWS, "forget", note->forgotten->concept_name, "", {note->forgotten->text, ""}};
    case WITS__NOTE__CHANGE_MATCH:
        return (topic){TOPIC_BELIEF, "match find", note->match->query, "", {"", ""}};
    case WITS__NOTE__CHANGE_CONCEPTS:
        return (topic){TOPIC_ROUTINE, "concept", "", "", {"", ""}};
    case WITS__NOTE__CHANGE_AFFORDANCE:
        return topic_of_affordance(note, memory);
    case WITS__NOTE__CHANGE_REMARK:
        return (topic){TOPIC_BELIEF, "note", "", "", {note->remark, from}};
    default:
        return (topic){TOPIC_ROUTINE, "note", "", "", {"", ""}};
    }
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
        return topic_of_note(note, memory);
    if (line->kind == LINE_MESSAGE)
        return topic_of_message(decision_log_message(book, line, memory), memory);
    const Wits__Action *action = decision_log_action(book, line, memory);
    return (topic){TOPIC_ACT, action->verb, action->target, "", {action->other, ""}};
}
