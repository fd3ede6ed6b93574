#include "cli/story/beliefs.h"

#include "cli/output.h"
#include "cli/story/sense_words.h"
#include "common/fields.h"
#include "common/text.h"

json_t *beliefs_new(const char *agent) {
    return json_pack("{ss s{} s{} s{} s{} s{} s{} s{} s{} s{}}", "agent", agent, "places", "things",
                     "rates", "tasks", "lessons", "rules", "concepts", "affordances", "hearsay");
}

static json_t *member(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

static void stamp(json_t *belief, uint64_t tick, const Wits__Note *note) {
    arena memory = {0};
    json_object_set_new(belief, "tick", json_integer((json_int_t)tick));
    json_object_set_new(
        belief, "source",
        json_string(field_enum_words(&memory, &wits__source__descriptor, (int)note->source)));
    if (*note->origin)
        json_object_set_new(belief, "origin", json_string(note->origin));
    else
        json_object_del(belief, "origin");
    arena_free(&memory);
}

/* A place's stamp says how its type came to be believed, so news of a door leaves it alone. */
static void believe_place(json_t *places, uint64_t tick, const Wits__Note *note) {
    const Wits__Place *place = note->place;
    json_t *belief = member(places, place->name);
    bool same_type = text_equal(json_text(belief, "type"), place->type) &&
                     json_is_true(json_object_get(belief, "guessed")) == (place->guessed != 0);
    if (!same_type || !json_object_get(belief, "tick"))
        stamp(belief, tick, note);
    json_object_set_new(belief, "type", *place->type ? json_string(place->type) : json_null());
    json_object_set_new(belief, "guessed", json_boolean(place->guessed));
    json_t *doors = json_array();
    for (size_t i = 0; i < place->n_doors; i++)
        json_array_append_new(doors, json_string(place->doors[i]->to));
    json_object_set_new(belief, "doors", doors);
}

static void believe_guess(json_t *places, uint64_t tick, const Wits__Note *note) {
    json_t *belief = member(places, note->classification->place);
    stamp(belief, tick, note);
    json_object_set_new(belief, "type",
                        *note->classification->type ? json_string(note->classification->type)
                                                    : json_null());
    json_object_set_new(belief, "guessed", json_boolean(*note->classification->type));
}

static void believe_thing(json_t *things, uint64_t tick, const Wits__Note *note) {
    json_t *belief = message_to_json(&note->thing->base);
    json_object_del(belief, "name");
    stamp(belief, tick, note);
    json_object_set_new(things, note->thing->name, belief);
}

static void believe_hearsay(json_t *hearsay, uint64_t tick, const Wits__Note *note) {
    const Wits__Sighting *told = note->hearsay;
    json_t *belief =
        json_pack("{ss ss ss sI sI}", "type", told->type, "place",
                  told->place ? told->place->name : "", "witness", told->witness, "seen_at",
                  (json_int_t)told->tick, "hops", (json_int_t)told->hops + 1);
    stamp(belief, tick, note);
    json_object_set_new(hearsay, told->thing, belief);
}

/* The agent's own sighting goes first, and leaves a later rumour to take its place. */
static void forget_thing(json_t *beliefs, const char *name) {
    if (json_object_del(member(beliefs, "things"), name) != 0)
        json_object_del(member(beliefs, "hearsay"), name);
}

static void believe_rates(json_t *rates, const Wits__Note *note) {
    if (note->source == WITS__SOURCE__SOURCE_COMMON_SENSE)
        return; /* A prior that was consulted, not learned. */
    json_t *of_place = member(rates, note->rates->place_type);
    for (size_t i = 0; i < note->rates->n_things; i++) {
        const Wits__Score *rate = note->rates->things[i];
        if (rate->value == 0 && note->source != WITS__SOURCE__SOURCE_GIVEN)
            json_object_del(of_place, rate->type);
        else
            json_object_set_new(of_place, rate->type, json_plain_number(rate->value));
    }
    if (json_object_size(of_place) == 0)
        json_object_del(rates, note->rates->place_type);
}

static void believe_task(json_t *tasks, uint64_t tick, const Wits__TaskReport *report) {
    char number[16];
    snprintf(number, sizeof number, "%u", report->number);
    json_t *belief = message_to_json(&report->base);
    json_object_del(belief, "number");
    json_object_set_new(belief, "tick", json_integer((json_int_t)tick));
    json_object_set_new(tasks, number, belief);
}

/* A thing that changes its appearance affords something else in each. */
static void believe_affordance(json_t *affordances, uint64_t tick, const Wits__Note *note) {
    json_t *belief = message_to_json(&note->affordance->base);
    stamp(belief, tick, note);
    buffer key = {0};
    buffer_format(&key, "%s %s (", note->affordance->verb, note->affordance->thing);
    add_sensations_json(&key, json_object_get(belief, "appearance"));
    buffer_add_text(&key, ")");
    json_object_set_new(affordances, buffer_text(&key), belief);
    vec_free(&key);
}

/* Lessons and rules are kept as the log shows them. */
static json_t *as_logged(const story_entry *entry) {
    json_t *belief = entry_to_json(entry);
    json_object_del(belief, "kind");
    json_object_del(belief, "agent");
    return belief;
}

static void count_uses(json_t *rules, const Wits__Match *match) {
    for (size_t i = 0; i < match->n_rules; i++) {
        json_t *uses = json_object_get(json_object_get(rules, match->rules[i]), "uses");
        json_integer_set(uses, json_integer_value(uses) + 1);
    }
}

void beliefs_add_note(json_t *beliefs, const story_entry *entry) {
    const Wits__Note *note = entry->note;
    uint64_t tick = entry->tick;
    switch (note->change_case) {
    case WITS__NOTE__CHANGE_LESSON:
        json_object_set_new(member(beliefs, "lessons"), note->lesson->conversation,
                            as_logged(entry));
        break;
    case WITS__NOTE__CHANGE_RULE:
        json_object_set_new(member(beliefs, "rules"), note->rule->text, as_logged(entry));
        json_object_set_new(member(member(beliefs, "rules"), note->rule->text), "uses",
                            json_integer(0));
        break;
    case WITS__NOTE__CHANGE_FORGOTTEN:
        json_object_del(member(beliefs, "rules"), note->forgotten->text);
        break;
    case WITS__NOTE__CHANGE_MATCH:
        count_uses(member(beliefs, "rules"), note->match);
        break;
    case WITS__NOTE__CHANGE_PLACE:
        believe_place(member(beliefs, "places"), tick, note);
        break;
    case WITS__NOTE__CHANGE_CLASSIFICATION:
        believe_guess(member(beliefs, "places"), tick, note);
        break;
    case WITS__NOTE__CHANGE_THING:
        json_object_del(member(beliefs, "hearsay"), note->thing->name);
        believe_thing(member(beliefs, "things"), tick, note);
        break;
    case WITS__NOTE__CHANGE_HEARSAY:
        believe_hearsay(member(beliefs, "hearsay"), tick, note);
        break;
    case WITS__NOTE__CHANGE_GONE:
        forget_thing(beliefs, note->gone);
        break;
    case WITS__NOTE__CHANGE_FADED:
        forget_thing(beliefs, note->faded);
        break;
    case WITS__NOTE__CHANGE_RATES:
        believe_rates(member(beliefs, "rates"), note);
        break;
    case WITS__NOTE__CHANGE_CONCEPTS:
        json_object_set_new(beliefs, "concepts", message_to_json(&note->concepts->base));
        break;
    case WITS__NOTE__CHANGE_AFFORDANCE:
        believe_affordance(member(beliefs, "affordances"), tick, note);
        break;
    case WITS__NOTE__CHANGE_TASK:
        believe_task(member(beliefs, "tasks"), tick, note->task);
        break;
    default:
        break;
    }
}

static json_int_t tick_of(const json_t *belief) {
    return json_integer_value(json_object_get(belief, "tick"));
}

static void describe_place(buffer *out, json_t *place) {
    buffer_format(out, "%s%s; %s%s%s at tick %lld",
                  json_is_true(json_object_get(place, "guessed")) ? "probably " : "",
                  *json_text(place, "type") ? json_text(place, "type") : "type unknown",
                  json_text(place, "source"), *json_text(place, "origin") ? " by " : "",
                  json_text(place, "origin"), tick_of(place));
}

static void describe_thing(buffer *out, json_t *thing) {
    buffer_format(out, "%s%s%s", json_text(thing, "color"), *json_text(thing, "color") ? " " : "",
                  *json_text(thing, "type") ? json_text(thing, "type") : "thing");
    const json_t *container = json_array_get(json_object_get(thing, "inside"), 0);
    if (*json_text(thing, "on"))
        buffer_format(out, ", on %s", json_text(thing, "on"));
    else if (container)
        buffer_format(out, ", %s %s", *json_text(thing, "held_by") ? "held by" : "in",
                      json_string_value(container));
    buffer_format(out, ", in %s; %s at tick %lld", json_text(thing, "place"),
                  json_text(thing, "source"), tick_of(thing));
}

static void describe_rates(buffer *out, json_t *rates) {
    const char *type;
    json_t *rate;
    json_object_foreach (rates, type, rate)
        buffer_format(out, "%s%s %g", out->count ? ", " : "", type, json_number_value(rate));
}

static void describe_task(buffer *out, json_t *task) {
    buffer_format(out, "%s; %s at tick %lld%s%s", json_text(task, "title"),
                  json_text(task, "state"), tick_of(task), *json_text(task, "detail") ? ": " : "",
                  json_text(task, "detail"));
}

static json_int_t number_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static void describe_lesson(buffer *out, json_t *lesson) {
    buffer_format(out, "%s, %s %s; status %lld at tick %lld: %s%s%s", json_text(lesson, "goal"),
                  text_equal(json_text(lesson, "role"), "learner") ? "from" : "for",
                  json_text(lesson, "partner"), number_in(lesson, "status"), tick_of(lesson),
                  json_text(lesson, "reason"), *json_text(lesson, "detail") ? "; " : "",
                  json_text(lesson, "detail"));
}

static void describe_rule(buffer *out, json_t *known) {
    const json_t *origin = json_object_get(known, "origin");
    buffer_format(out,
                  "from %s at tick %lld; theory %s, version %lld, first taught by %s, hop %lld; "
                  "used %lld times",
                  json_text(known, "teacher"), tick_of(known), json_text(origin, "theory"),
                  number_in(origin, "version"), json_text(origin, "instructor"),
                  number_in(origin, "hops"), number_in(known, "uses"));
}

static void describe_hearsay(buffer *out, json_t *told) {
    buffer_format(out, "%s, in %s; seen by %s at tick %lld, and told by %s at tick %lld",
                  json_text(told, "type"), json_text(told, "place"), json_text(told, "witness"),
                  number_in(told, "seen_at"), json_text(told, "origin"), tick_of(told));
}

static void describe_affordance(buffer *out, json_t *affordance) {
    buffer_add_text(out, "brings ");
    add_sensations_json(out, json_object_get(affordance, "outcome"));
    buffer_format(out, "; confidence %.2f; ",
                  json_number_value(json_object_get(affordance, "confidence")));
    json_int_t tries = number_in(affordance, "tries");
    if (tries > 0)
        buffer_format(out, "tried %lld time%s", tries, text_plural((uint64_t)tries));
    else if (*json_text(affordance, "like"))
        buffer_format(out, "untried, but like %s", json_text(affordance, "like"));
    else
        buffer_format(out, "%s%s%s", json_text(affordance, "source"),
                      *json_text(affordance, "origin") ? " by " : "",
                      json_text(affordance, "origin"));
}

/* The lines under a lesson or a rule. */
static void print_particulars(json_t *belief) {
    enum { DEEPEST_INDENT = 40 };
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(belief, "proof"), i, item)
        print_line(stdout, "      %*s%s", 2 * (int)MIN(number_in(item, "depth"), DEEPEST_INDENT),
                   "", json_text(item, "proved"));
    json_array_foreach (json_object_get(belief, "support"), i, item)
        print_line(stdout, "      support %s", json_string_value(item));
    json_array_foreach (json_object_get(belief, "classes"), i, item)
        print_line(stdout, "      %s is a kind of %s", json_text(item, "type"),
                   json_text(item, "kind_of"));
}

void beliefs_print(json_t *beliefs) {
    static const struct {
        const char *key, *heading;
        void (*describe)(buffer *out, json_t *belief);
    } sections[] = {
        {"tasks", "Tasks", describe_task},
        {"lessons", "Lessons", describe_lesson},
        {"rules", "Rules", describe_rule},
        {"affordances", "What things are for", describe_affordance},
        {"places", "Places", describe_place},
        {"things", "Things", describe_thing},
        {"hearsay", "Things heard of", describe_hearsay},
        {"rates", "Occurrence rates, beyond common sense's priors of 1", describe_rates},
    };
    print_line(stdout, "The mind of %s", json_text(beliefs, "agent"));
    concepts_print(json_object_get(beliefs, "concepts"));
    buffer line = {0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        json_t *section = json_object_get(beliefs, sections[i].key);
        if (json_object_size(section) > 0)
            printf("\n%s\n", sections[i].heading);
        const char *name;
        json_t *belief;
        json_object_foreach (section, name, belief) {
            line.count = 0;
            sections[i].describe(&line, belief);
            bool is_rule = sections[i].describe == describe_rule;
            if (is_rule)
                print_line(stdout, "  %s", name);
            print_line(stdout, "  %s%s %s", is_rule ? "  " : name, is_rule ? " " : ":",
                       buffer_text(&line));
            print_particulars(belief);
        }
    }
    vec_free(&line);
}
