#include "viewer/model/mind_view.h"

#include <inttypes.h>

#include "analysis/minds/beliefs.h"
#include "analysis/story/deed_words.h"
#include "common/base/output.h"
#include "common/base/text.h"

/* Beliefs that a note can change together, such as those about one thing. Each topic is kept in the
 * ledger as if it were an agent, so it can be shown without going through the others. */
typedef struct {
    json_t *shown; /* As of the last changes, or NULL. */
    json_t *guess; /* The latest classification of a place, or NULL. */
    bool is_touched;
} topic_view;

struct mind_view {
    const char *agent;
    priors *expected;
    ledger *beliefs;
    names topic_keys;
    VEC(topic_view) topics;
    id_list touched;

    json_t *changes; /* So far, to the sections that the ledger does not have. */
    json_t *tasks;   /* By note: the number of the task that it starts, or is for. */
    json_t *plans;   /* By note. */
    json_t *deeds;   /* By verb and thing: how often. */
    buffer key;
};

mind_view *mind_view_new(const char *agent, priors *expected) {
    mind_view *self = memory_new(1, sizeof *self);
    *self = (mind_view){agent,
                        expected,
                        ledger_new(),
                        .tasks = json_object(),
                        .plans = json_object(),
                        .deeds = json_object()};
    self->changes = beliefs_to_traced_json(agent, &(belief_list){0});
    json_object_del(self->changes, "agent");
    for (const char *const *key = WORDS("priors", "intent", "plans", "senses", "deeds"); *key;
         key++)
        json_object_set_new(self->changes, *key, json_object());
    return self;
}

void mind_view_destroy(mind_view *self) {
    vec_each (each, &self->topics) {
        json_decref(each->shown);
        json_decref(each->guess);
    }
    ledger_destroy(self->beliefs);
    names_free(&self->topic_keys);
    vec_free(&self->topics);
    vec_free(&self->touched);
    json_decref(self->changes);
    json_decref(self->tasks);
    json_decref(self->plans);
    json_decref(self->deeds);
    vec_free(&self->key);
    free(self);
}

/* It lasts until the next. */
#define key_of(self, ...) \
    ((self)->key.count = 0, buffer_format(&(self)->key, __VA_ARGS__), buffer_text(&(self)->key))

/* Consumes the value. */
static void change(mind_view *self, const char *section, const char *key, json_t *value) {
    if (!json_object_get(self->changes, section))
        json_object_set_new(self->changes, section, json_object());
    json_object_set_new(json_object_get(self->changes, section), key, value);
}

static uint32_t topic_named(mind_view *self, const char *key) {
    uint32_t number = names_add(&self->topic_keys, key);
    vec_extend(&self->topics, (size_t)number + 1);
    if (!self->topics.items[number].is_touched)
        vec_push(&self->touched, number);
    self->topics.items[number].is_touched = true;
    return number;
}

/* NULL for a note that is about no belief, or about several. */
static const char *topic_key_of(mind_view *self, const Wits__Note *note) {
    const char *subject = note_field(note, note_kind_of(note)->fields.subject);
    switch (note->change_case) {
    case WITS__NOTE__CHANGE_PLACE:
    case WITS__NOTE__CHANGE_CLASSIFICATION:
        return key_of(self, "place %s", subject);
    case WITS__NOTE__CHANGE_THING:
    case WITS__NOTE__CHANGE_HEARSAY:
    case WITS__NOTE__CHANGE_GONE:
    case WITS__NOTE__CHANGE_FADED:
        return key_of(self, "thing %s", subject);
    case WITS__NOTE__CHANGE_RULE:
    case WITS__NOTE__CHANGE_FORGOTTEN:
        return key_of(self, "rule %s", note_field(note, "text"));
    case WITS__NOTE__CHANGE_RATES:
        return key_of(self, "rates %s", note->rates->place_type);
    case WITS__NOTE__CHANGE_TASK:
        return key_of(self, "task %u", note->task->number);
    case WITS__NOTE__CHANGE_LESSON:
        return key_of(self, "lesson %s", note->lesson->conversation);
    case WITS__NOTE__CHANGE_AFFORDANCE:
        return key_of(self, "affordance %s", subject);
    case WITS__NOTE__CHANGE_SKILL:
        return key_of(self, "skill %s", subject);
    case WITS__NOTE__CHANGE_CONCEPTS:
        return "concepts";
    default:
        return NULL;
    }
}

static void count_uses(mind_view *self, uint64_t tick, const Wits__Note *note) {
    for (size_t i = 0; i < note->match->n_rules; i++) {
        Wits__Match match = *note->match;
        Wits__Note of_one_rule = *note;
        match.rules += i;
        match.n_rules = 1;
        of_one_rule.match = &match;
        ledger_add_note(self->beliefs, topic_named(self, key_of(self, "rule %s", match.rules[0])),
                        tick, &of_one_rule);
    }
}

static void believe(mind_view *self, const story_entry *entry) {
    const Wits__Note *note = entry->note;
    if (note->change_case == WITS__NOTE__CHANGE_MATCH)
        count_uses(self, entry->tick, note);
    const char *key = topic_key_of(self, note);
    if (!key)
        return;
    uint32_t number = topic_named(self, key);
    ledger_add_note(self->beliefs, number, entry->tick, note);
    if (note->change_case == WITS__NOTE__CHANGE_CLASSIFICATION) {
        json_decref(self->topics.items[number].guess);
        self->topics.items[number].guess = entry_to_json(entry);
    }
}

/* What the table has for the first of the note's causes that is in it, or NULL. */
static json_t *find_cause(mind_view *self, const json_t *table, const Wits__Note *note) {
    json_t *found = NULL;
    for (size_t i = 0; !found && i < note->n_causes; i++)
        found = json_object_get(table, key_of(self, "%" PRIu64, note->causes[i]));
    return found;
}

/* A plan that serves no task goes under 0. Borrows the plan, which may be NULL. */
static void follow_plan(mind_view *self, const json_t *task, json_t *plan) {
    change(self, "plans", key_of(self, "%lld", json_integer_value(task)),
           plan ? json_incref(plan) : json_null());
}

static void take_intent(mind_view *self, const story_entry *entry, json_t *task) {
    const Wits__Intent *intent = entry->note->intent;
    buffer words = {0};
    add_deed(&words, intent->verb, intent->target);
    json_object_set_new(self->changes, "intent",
                        json_pack("{ss ss ss ss sI sI sO?}", "words", buffer_text(&words), "verb",
                                  intent->verb, "target", intent->target, "reason", intent->reason,
                                  "tick", (json_int_t)entry->tick, "note_id",
                                  (json_int_t)entry->note->id, "task", task));
    vec_free(&words);
    if (task && json_object_size(self->plans) > 0)
        follow_plan(self, task, find_cause(self, self->plans, entry->note));
}

/* A note's causes say which task it is for, and an act's which plan it follows. */
static void pursue(mind_view *self, const story_entry *entry) {
    const Wits__Note *note = entry->note;
    Wits__Note__ChangeCase sort = note->change_case;
    json_t *task = sort == WITS__NOTE__CHANGE_TASK
                       ? json_integer(note->task->number)
                       : json_incref(find_cause(self, self->tasks, note));
    if (task && (sort == WITS__NOTE__CHANGE_TASK || sort == WITS__NOTE__CHANGE_REMARK))
        json_object_set(self->tasks, key_of(self, "%" PRIu64, note->id), task);
    if (sort == WITS__NOTE__CHANGE_INTENT) {
        take_intent(self, entry, task);
    } else if (sort == WITS__NOTE__CHANGE_TASK && json_object_size(self->plans) > 0) {
        follow_plan(self, task, NULL);
    } else if (sort == WITS__NOTE__CHANGE_PLAN) {
        json_t *plan = message_to_json(&note->plan->base);
        json_object_update_new(plan, json_pack("{sI sI}", "tick", (json_int_t)entry->tick,
                                               "note_id", (json_int_t)note->id));
        json_object_set_new(self->plans, key_of(self, "%" PRIu64, note->id), plan);
        follow_plan(self, task, plan);
    }
    json_decref(task);
}

static const char *key_of_sensation(mind_view *self, const Wits__Sensation *felt) {
    return key_of(self, "%s\n%s", felt->stream, felt->token);
}

static void sense(mind_view *self, uint64_t tick, const Wits__Sensing *news) {
    for (size_t i = 0; i < news->n_stopped; i++)
        change(self, "senses", key_of_sensation(self, news->stopped[i]), json_null());
    for (size_t i = 0; i < news->n_started; i++)
        change(self, "senses", key_of_sensation(self, news->started[i]),
               json_pack("[ssI]", news->started[i]->stream, news->started[i]->token,
                         (json_int_t)tick));
}

static void count_deed(mind_view *self, const Wits__Event *event) {
    const char *key = key_of(self, "%s %s", event->kind, event->object);
    json_t *count = json_integer(json_integer_value(json_object_get(self->deeds, key)) + 1);
    json_object_set(self->deeds, key, count);
    change(self, "deeds", key, count);
}

void mind_view_add(mind_view *self, const story_entry *entry) {
    if (!text_equal(entry->agent, self->agent))
        return;
    if (entry->note) {
        believe(self, entry);
        pursue(self, entry);
    } else if (entry->event && entry->event->sensing) {
        sense(self, entry->tick, entry->event->sensing);
    } else if (entry->event && *entry->event->object && !entry->event->cause &&
               !text_is_among(entry->kind, WORDS("change", "failed"))) {
        count_deed(self, entry->event);
    }
}

static json_t *topic_to_json(mind_view *self, uint32_t number) {
    json_t *part = beliefs_to_traced_json(self->agent, ledger_beliefs(self->beliefs, number));
    const json_t *guess = self->topics.items[number].guess;
    json_t *place = json_object_get(json_object_get(part, "places"), json_text(guess, "place"));
    for (const char *const *key = WORDS("confidence", "method", "scores"); guess && *key; key++)
        json_object_set(place, *key, json_object_get(guess, *key));
    json_t *chances = json_object();
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(part, "rates"), name, value)
        json_object_set(chances, name, priors_in(self->expected, name));
    json_object_set_new(part, "priors", chances);
    void *next;
    json_object_foreach_safe(part, next, name, value) {
        if (json_object_size(value) == 0)
            json_object_del(part, name);
    }
    return part;
}

/* Changes each value in `one` that `other` does not share, to itself or else to null. */
static void change_what_differs(mind_view *self, json_t *one, const json_t *other, bool to_null) {
    const char *name;
    const char *key;
    json_t *section;
    json_t *value;
    json_object_foreach (one, name, section) {
        json_object_foreach (section, key, value)
            if (!json_equal(value, json_object_get(json_object_get(other, name), key)))
                change(self, name, key, to_null ? json_null() : json_incref(value));
    }
}

json_t *mind_view_take_changes(mind_view *self) {
    vec_each (number, &self->touched) {
        json_t *now = topic_to_json(self, *number);
        topic_view *changed = &self->topics.items[*number];
        change_what_differs(self, changed->shown, now, true);
        change_what_differs(self, now, changed->shown, false);
        json_decref(changed->shown);
        changed->shown = now;
        changed->is_touched = false;
    }
    self->touched.count = 0;
    json_t *changes = self->changes;
    self->changes = json_object();
    return changes;
}
