#include "analysis/minds/beliefs.h"

#include "analysis/story/sense_words.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/fields.h"

static json_t *member(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

static json_t *stamped(json_t *object, const belief *held) {
    arena memory = {0};
    json_object_set_new(object, "tick", json_integer((json_int_t)held->tick));
    json_object_set_new(
        object, "source",
        json_string(field_enum_words(&memory, &wits__source__descriptor, (int)held->source)));
    if (*held->origin)
        json_object_set_new(object, "origin", json_string(held->origin));
    arena_free(&memory);
    return object;
}

static json_t *place_to_json(const belief *held) {
    const Wits__Place *place = held->content;
    json_t *doors = json_array();
    for (size_t i = 0; i < place->n_doors; i++)
        json_array_append_new(doors, json_string(place->doors[i]->to));
    return stamped(json_pack("{ss? sb so}", "type", *place->type ? place->type : NULL, "guessed",
                             place->guessed, "doors", doors),
                   held);
}

static json_t *thing_to_json(const belief *held) {
    json_t *object = message_to_json(held->content);
    json_object_del(object, "name");
    return stamped(object, held);
}

/* What it carries is wherever it is, and no longer where it was last seen. */
static void unplace_what_is_carried(json_t *things, const char *agent) {
    const char *name;
    json_t *thing;
    json_object_foreach (things, name, thing) {
        const json_t *around = json_object_get(thing, "inside");
        const char *outermost =
            json_string_value(json_array_get(around, json_array_size(around) - 1));
        if (!text_is_among(agent, WORDS(json_text(thing, "held_by"), outermost)))
            continue;
        json_object_del(thing, "place");
        json_object_del(thing, "position");
    }
}

static json_t *hearsay_to_json(const belief *held) {
    const Wits__Sighting *told = held->content;
    return stamped(json_pack("{ss ss ss sI sI}", "type", told->type, "place",
                             told->place ? told->place->name : "", "witness", told->witness,
                             "seen_at", (json_int_t)told->tick, "hops", (json_int_t)told->hops + 1),
                   held);
}

static json_t *visits_to_json(const belief *held) {
    const Wits__Visits *visits = held->content;
    return json_pack("{sI sI}", "certain", (json_int_t)visits->certain, "guessed",
                     (json_int_t)visits->guessed);
}

static json_t *task_to_json(const belief *held) {
    json_t *object = message_to_json(held->content);
    json_object_del(object, "number");
    json_object_set_new(object, "tick", json_integer((json_int_t)held->tick));
    return object;
}

static json_t *content_to_json(const belief *held) {
    return stamped(message_to_json(held->content), held);
}

/* Lessons and rules are shown as the log shows them. */
static json_t *as_logged(const belief *held, Wits__Note *note) {
    note->source = held->source;
    note->origin = wire_text(held->origin);
    json_t *object = entry_to_json(&(story_entry){held->tick, "", "", .note = note});
    json_object_del(object, "kind");
    json_object_del(object, "agent");
    return object;
}

static json_t *lesson_to_json(const belief *held) {
    Wits__Note note = WITS__NOTE__INIT;
    note.change_case = WITS__NOTE__CHANGE_LESSON;
    note.lesson = (Wits__LessonReport *)held->content;
    return as_logged(held, &note);
}

static json_t *rule_to_json(const belief *held) {
    Wits__Note note = WITS__NOTE__INIT;
    note.change_case = WITS__NOTE__CHANGE_RULE;
    note.rule = (Wits__LearnedRule *)held->content;
    json_t *object = as_logged(held, &note);
    json_object_set_new(object, "uses", json_integer(held->uses));
    return object;
}

static json_t *evidence_to_json(const belief *held) {
    const Wits__Score *rate = held->content;
    double prior = MAX(0, rate->value - rate->sightings - rate->guessed_sightings);
    return stamped(json_pack("{so so so}", "prior", json_plain_number(prior), "sightings",
                             json_plain_number(rate->sightings), "guessed_sightings",
                             json_plain_number(rate->guessed_sightings)),
                   held);
}

static void trace(json_t *mind, json_t *section, const belief *held) {
    json_t *shown = held->kind == BELIEF_CONCEPTS ? section : json_object_get(section, held->name);
    if (held->kind == BELIEF_RATE) {
        shown = evidence_to_json(held);
        json_object_set_new(member(member(mind, "evidence"), held->name),
                            ((const Wits__Score *)held->content)->type, shown);
    }
    if (held->kind != BELIEF_VISITS)
        json_object_set_new(shown, "note_id", json_integer((json_int_t)held->note));
}

static json_t *mind_to_json(const char *agent, const belief_list *beliefs, bool is_traced) {
    static const struct {
        const char *key;
        json_t *(*to_json)(const belief *held);
    } sections[BELIEF_KINDS] = {
        [BELIEF_PLACE] = {"places", place_to_json},
        [BELIEF_THING] = {"things", thing_to_json},
        [BELIEF_HEARSAY] = {"hearsay", hearsay_to_json},
        [BELIEF_VISITS] = {"visits", visits_to_json},
        [BELIEF_RATE] = {"rates", NULL},
        [BELIEF_TASK] = {"tasks", task_to_json},
        [BELIEF_LESSON] = {"lessons", lesson_to_json},
        [BELIEF_RULE] = {"rules", rule_to_json},
        [BELIEF_CONCEPTS] = {"concepts", NULL},
        [BELIEF_AFFORDANCE] = {"affordances", content_to_json},
        [BELIEF_SKILL] = {"skills", content_to_json},
    };
    json_t *mind = json_pack("{ss}", "agent", agent);
    for (size_t kind = 0; kind < BELIEF_KINDS; kind++)
        member(mind, sections[kind].key);
    vec_each (held, beliefs) {
        json_t *section = member(mind, sections[held->kind].key);
        if (held->kind == BELIEF_RATE) {
            const Wits__Score *rate = held->content;
            json_object_set_new(member(section, held->name), rate->type,
                                json_plain_number(rate->value));
        } else if (held->kind == BELIEF_CONCEPTS) {
            json_object_update_new(section, message_to_json(held->content));
        } else {
            json_object_set_new(section, held->name, sections[held->kind].to_json(held));
        }
        if (is_traced)
            trace(mind, section, held);
    }
    unplace_what_is_carried(member(mind, "things"), agent);
    return mind;
}

json_t *beliefs_to_json(const char *agent, const belief_list *beliefs) {
    return mind_to_json(agent, beliefs, false);
}

json_t *beliefs_to_traced_json(const char *agent, const belief_list *beliefs) {
    json_t *mind = mind_to_json(agent, beliefs, true);
    member(mind, "evidence");
    return mind;
}

static json_int_t tick_of(const json_t *held) {
    return json_integer_value(json_object_get(held, "tick"));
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
    buffer_format(out, "%s%s; %s at tick %lld", *json_text(thing, "place") ? ", in " : "",
                  json_text(thing, "place"), json_text(thing, "source"), tick_of(thing));
}

static json_t *host_of(json_t *things, json_t *thing) {
    const char *container = json_string_value(json_array_get(json_object_get(thing, "inside"), 0));
    const char *on = json_text(thing, "on");
    return json_object_get(things, *on || !container ? on : container);
}

/* What lies under a lid is not seen again when its box moves, but it is where the box is. */
static void move_with_hosts(json_t *things) {
    enum { DEEPEST_NESTING = 64 }; /* Beliefs from different times can form a circle. */
    const char *name;
    json_t *thing;
    json_object_foreach (things, name, thing) {
        json_t *latest = thing;
        json_t *host = thing;
        for (int depth = 0; depth < DEEPEST_NESTING && (host = host_of(things, host)); depth++)
            latest = tick_of(host) > tick_of(latest) ? host : latest;
        json_object_set_new(thing, "place", json_string(json_text(latest, "place")));
    }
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
    if (json_object_get(known, "inherited_from"))
        buffer_format(out, "; inherited from %s", json_text(known, "inherited_from"));
    size_t i;
    json_t *place;
    json_array_foreach (json_object_get(known, "absent_places"), i, place)
        buffer_format(out, "%s%s", i ? " or " : "; " DORMANT_WORDS, json_string_value(place));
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
    if (text_equal(json_text(affordance, "source"), "inherited"))
        buffer_format(out, "tried %lld time%s; inherited from %s", tries,
                      text_plural((uint64_t)tries), json_text(affordance, "origin"));
    else if (tries > 0)
        buffer_format(out, "tried %lld time%s", tries, text_plural((uint64_t)tries));
    else if (*json_text(affordance, "like"))
        buffer_format(out, "judged by its likeness to %s", json_text(affordance, "like"));
    else if (text_equal(json_text(affordance, "source"), "reasoned"))
        buffer_add_text(out, "in doubt, as something like it has done harm");
    else
        buffer_format(out, "%s%s%s", json_text(affordance, "source"),
                      *json_text(affordance, "origin") ? " by " : "",
                      json_text(affordance, "origin"));
}

static void describe_skill(buffer *out, json_t *skill) {
    const char *when = json_text(skill, "when");
    const char *then = json_text(skill, "then");
    json_int_t successes = number_in(skill, "successes");
    buffer_format(out, "when %s; then %s; %s", *when ? when : "it likes", *then ? then : "nothing",
                  json_text(skill, "source"));
    if (*json_text(skill, "origin"))
        buffer_format(out, " %s %s", text_equal(json_text(skill, "source"), "told") ? "by" : "from",
                      json_text(skill, "origin"));
    if (successes > 0)
        buffer_format(out, "; a guess from %lld success%s", successes, successes == 1 ? "" : "es");
}

/* The lines under a lesson or a rule. */
static void print_particulars(json_t *held) {
    enum { DEEPEST_INDENT = 40 };
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(held, "proof"), i, item)
        print_line(stdout, "      %*s%s", 2 * (int)MIN(number_in(item, "depth"), DEEPEST_INDENT),
                   "", json_text(item, "proved"));
    json_array_foreach (json_object_get(held, "support"), i, item)
        print_line(stdout, "      support %s", json_string_value(item));
    json_array_foreach (json_object_get(held, "classes"), i, item)
        print_line(stdout, "      %s is a kind of %s", json_text(item, "type"),
                   json_text(item, "kind_of"));
}

void beliefs_print(json_t *beliefs) {
    static const struct {
        const char *key, *heading;
        void (*describe)(buffer *out, json_t *held);
    } sections[] = {
        {"tasks", "Tasks", describe_task},
        {"lessons", "Lessons", describe_lesson},
        {"rules", "Rules", describe_rule},
        {"skills", "Know-how", describe_skill},
        {"affordances", "What things are for", describe_affordance},
        {"places", "Places", describe_place},
        {"things", "Things", describe_thing},
        {"hearsay", "Things heard of", describe_hearsay},
        {"rates", "Occurrence rates, beyond common sense's priors of 1", describe_rates},
    };
    print_line(stdout, "The mind of %s", json_text(beliefs, "agent"));
    concepts_print(json_object_get(beliefs, "concepts"));
    move_with_hosts(json_object_get(beliefs, "things"));
    buffer line = {0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        json_t *section = json_object_get(beliefs, sections[i].key);
        if (json_object_size(section) > 0)
            printf("\n%s\n", sections[i].heading);
        const char *name;
        json_t *held;
        json_object_foreach (section, name, held) {
            line.count = 0;
            sections[i].describe(&line, held);
            bool is_rule = sections[i].describe == describe_rule;
            if (is_rule)
                print_line(stdout, "  %s", name);
            print_line(stdout, "  %s%s %s", is_rule ? "  " : name, is_rule ? " " : ":",
                       buffer_text(&line));
            print_particulars(held);
        }
    }
    vec_free(&line);
}
