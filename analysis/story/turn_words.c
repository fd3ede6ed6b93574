#include "analysis/story/turn_words.h"

#include <inttypes.h>

#include "analysis/story/deed_words.h"
#include "analysis/story/sense_words.h"
#include "analysis/story/story.h"
#include "common/base/text.h"
#include "common/space/geometry.h"

enum { MOST_LISTED = 8 };

static buffer *next_clause(buffer *out) {
    buffer_add_text(out, out->count ? "; " : "");
    return out;
}

static void add_listed(buffer *out, const char *opening, const char *name, size_t i, size_t count) {
    if (i == 0)
        buffer_format(next_clause(out), "%s %s", opening, name);
    else if (i < MOST_LISTED)
        buffer_format(out, ", %s", name);
    else if (i == MOST_LISTED)
        buffer_format(out, " and %zu more", count - MOST_LISTED);
}

static void add_point(buffer *out, const Wits__Point *at) {
    buffer_format(out, "(%.3f, %.3f)", (double)at->x / METRE, (double)at->y / METRE);
}

static const char *finish(arena *memory, buffer *out, const char *if_empty) {
    const char *words = out->count ? arena_text(memory, buffer_text(out)) : if_empty;
    vec_free(out);
    return words;
}

static void add_sights(buffer *out, const Wits__Percept *percept) {
    for (size_t i = 0; i < percept->n_things; i++)
        add_listed(out, "sees", percept->things[i]->name, i, percept->n_things);
    for (size_t i = 0; i < percept->n_gone; i++)
        add_listed(out, "no longer sees", percept->gone[i], i, percept->n_gone);
    const Wits__Company *company = percept->company;
    for (size_t i = 0; company && i < company->n_figures; i++)
        add_listed(out, "is with", company->figures[i]->name, i, company->n_figures);
    if (company && company->n_figures == 0)
        buffer_add_text(next_clause(out), "is alone");
    for (size_t i = 0; i < MIN(percept->n_pointings, MOST_LISTED); i++)
        buffer_format(next_clause(out), "sees %s point at %s", percept->pointings[i]->agent,
                      percept->pointings[i]->target);
}

const char *percept_in_words(arena *memory, const Wits__Percept *percept) {
    buffer out = {0};
    if (percept->entered)
        buffer_format(&out, "comes into %s", percept->entered->name);
    if (percept->position) {
        buffer_add_text(next_clause(&out), "is at ");
        add_point(&out, percept->position);
    }
    const Wits__Outcome *outcome = percept->outcome;
    if (outcome)
        buffer_format(next_clause(&out), "%s \"%s%s%s\"%s%s",
                      outcome->succeeded ? "has done" : "has failed at", outcome->verb,
                      *outcome->target ? " " : "", outcome->target, *outcome->reason ? ": " : "",
                      outcome->reason);
    add_sights(&out, percept);
    for (size_t i = 0; i < MIN(percept->n_messages, MOST_LISTED); i++) {
        buffer_format(next_clause(&out), "hears from %s: ", percept->messages[i]->sender);
        add_message_content(&out, memory, percept->messages[i]);
    }
    const Wits__Thing *const described[] = {percept->own, percept->here};
    for (size_t i = 0; i < COUNT_OF(described); i++) {
        if (!described[i])
            continue;
        buffer_format(next_clause(&out), "senses %s", i ? "its place" : "itself");
        add_attributes(&out, described[i]->attributes, described[i]->n_attributes);
    }
    if (percept->sensing)
        add_sensing(next_clause(&out), percept->sensing);
    return finish(memory, &out, "wakes to nothing new");
}

static void add_action(buffer *out, const Wits__Action *action) {
    buffer_add_text(out, "decides to ");
    add_whole_deed(out, action);
    if (action->position) {
        buffer_add_text(out, " to ");
        add_point(out, action->position);
    }
    if (action->ticks)
        buffer_format(out, " for %u tick%s", action->ticks, text_plural(action->ticks));
}

const char *decision_in_words(arena *memory, const Wits__Decision *decision) {
    buffer out = {0};
    if (decision->action &&
        !(decision->n_messages > 0 && text_equal(decision->action->verb, "say")))
        add_action(&out, decision->action);
    for (size_t i = 0; i < MIN(decision->n_messages, MOST_LISTED); i++) {
        const Wits__Message *message = decision->messages[i];
        const char *to = *message->to ? message->to : message->topic;
        buffer_format(next_clause(&out), "%s%s%s: ",
                      message->channel == WITS__CHANNEL__CHANNEL_MAIL ? "mails" : "says",
                      *to ? " to " : "", to);
        add_message_content(&out, memory, message);
    }
    if (decision->wake_at)
        buffer_format(next_clause(&out), "asks to wake at tick %" PRIu64, decision->wake_at);
    if (decision->progress != WITS__PROGRESS__PROGRESS_UNCHANGED)
        buffer_add_text(next_clause(&out), decision->progress == WITS__PROGRESS__PROGRESS_FINISHED
                                               ? "has no task left"
                                               : "is at work");
    for (size_t i = 0; i < decision->n_subscribe; i++)
        add_listed(&out, "subscribes to", decision->subscribe[i], i, decision->n_subscribe);
    for (size_t i = 0; i < decision->n_unsubscribe; i++)
        add_listed(&out, "unsubscribes from", decision->unsubscribe[i], i, decision->n_unsubscribe);
    if (decision->ask_directory)
        buffer_add_text(next_clause(&out), "asks who is there");
    return finish(memory, &out, "carries on");
}
