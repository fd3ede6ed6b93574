/* `agents`: their seats, and what each is told before the first tick. */
#include "common/base/limits.h"
#include "common/wire/services.h"
#include "scenario/map.h"
#include "scenario/reader.h"
#include <ctype.h>

enum { MAX_KNOWN = 2000000 };

static bool declare_cohort(reader *self, const node *key, const node *entry) {
    const char *name = "";
    uint32_t count;
    if (!node_name(key, &name, self->err) || !keys_check(KEYS_OF_AGENT, entry, self->err) ||
        !read_copies(self, entry, self->out->agents.count, MAX_AGENTS, "agents", &count))
        return false;
    cohort_spec cohort = {wire_new(self->memory, cohort), (uint32_t)self->out->agents.count,
                          .source = entry};
    cohort.seats->name = wire_text(name);
    bool counted = node_get(entry, "count") != NULL;
    for (uint32_t copy = 0; copy < count; copy++) {
        agent_spec agent = {reader_copy_name(self, name, counted, copy),
                            .cohort = (uint32_t)self->out->cohorts.count};
        vec_push(&self->out->agents, agent);
        wire_append(self->memory, cohort.seats, names, wire_text(agent.name));
    }
    vec_push(&self->out->cohorts, cohort);
    wire_append(self->memory, self->out->plan, cohorts, cohort.seats);
    if (!reader_declare(self, key, name, counted, (entity){AN_AGENT, cohort.first_agent}, count))
        return false;
    self->out->named.items[names_find(&self->out->names, name)].entry =
        (uint32_t)self->out->cohorts.count - 1;
    return true;
}

bool declare_agents(reader *self, const node *agents) {
    if (!node_check_map(agents, "agents by name", self->err))
        return false;
    for (size_t i = 0; agents && i < agents->count; i++)
        if (!declare_cohort(self, agents->keys[i], agents->values[i]))
            return false;
    return true;
}

/* A door to a place that the agent does not know would give that place away. */
static void describe_known_places(reader *self, const bool *known, Wits__Profile *profile) {
    const scenario_spec *out = self->out;
    for (uint32_t index = 0;
         index < scenario_count(out, A_PLACE) && self->places_and_doors_known <= MAX_KNOWN;
         index++) {
        if (!known[index])
            continue;
        Wits__Place *place = map_describe(out, self->memory, index, known);
        place->type = wire_text(map_place(out, index)->type);
        wire_append(self->memory, profile, places, place);
        self->places_and_doors_known += 1 + place->n_doors;
    }
}

static bool read_known_places(reader *self, const node *list, Wits__Profile *profile) {
    if (!list)
        return true;
    uint32_t count = scenario_count(self->out, A_PLACE);
    bool *known = memory_new(count, sizeof *known);
    bool read = true;
    for (size_t i = 0; read && i < node_item_count(list); i++) {
        named_entities found = {.count = count};
        bool means_all =
            text_equal(list->text, "all") && names_find(&self->out->names, "all") == NONE;
        read = means_all || reader_resolve(self, node_item(list, i), KIND_BIT(A_PLACE), &found);
        for (uint32_t k = 0; read && k < found.count; k++)
            known[found.first.index + k] = true;
    }
    if (read)
        describe_known_places(self, known, profile);
    free(known);
    return read && (self->places_and_doors_known <= MAX_KNOWN ||
                    node_fail(list, self->err,
                              "agents know at most %d places and doors in all; give those that "
                              "know the same a single entry, with `count`",
                              MAX_KNOWN));
}

static bool read_rates(reader *self, const node *place_type, const node *things,
                       Wits__Profile *profile) {
    const double highest_rate = 1e12;
    Wits__Rates *rates = wire_new(self->memory, rates);
    wire_append(self->memory, profile, seen, rates);
    if (!node_folded(self->memory, place_type, (const char **)&rates->place_type, self->err) ||
        !node_check_map(things, "a rate for each type of object", self->err))
        return false;
    for (size_t i = 0; i < things->count; i++) {
        Wits__Score *rate = wire_new(self->memory, score);
        wire_append(self->memory, rates, things, rate);
        if (!node_folded(self->memory, things->keys[i], (const char **)&rate->type, self->err) ||
            !node_number(things->values[i], 0, highest_rate, &rate->value, self->err))
            return false;
    }
    return true;
}

static bool read_knowledge(reader *self, const node *knows, Wits__Profile *profile) {
    const node *seen = node_get(knows, "seen");
    if (!keys_check(KEYS_OF_KNOWLEDGE, knows, self->err) ||
        !read_known_places(self, node_get(knows, "places"), profile) ||
        !read_known_actions(self, node_get(knows, "actions"), profile) ||
        !node_check_map(seen, "rates by type of place", self->err))
        return false;
    for (size_t i = 0; seen && i < seen->count; i++)
        if (!read_rates(self, seen->keys[i], seen->values[i], profile))
            return false;
    return true;
}

static bool read_ways_of_searching(reader *self, const node *entry, Wits__Profile *profile) {
    const node *guides = node_get(entry, "searches by");
    bool uses[] = {!guides, !guides, false};
    for (size_t i = 0; i < node_item_count(guides); i++) {
        unsigned guide = 0;
        if (!node_choice(node_item(guides, i), KEYS("common sense", "experience", "nothing"),
                         &guide, self->err))
            return false;
        uses[guide] = true;
    }
    profile->ignores_common_sense = !uses[0];
    profile->ignores_experience = !uses[1];
    return true;
}

static bool read_profile(reader *self, const node *entry, Wits__Profile *profile) {
    static const char *const rules[] = {"balanced", "sum", NULL};
    unsigned classify = 0;
    bool watches = false;
    bool read = keys_fill(self, KEYS_OF_AGENT, entry, profile) &&
                read_knowledge(self, node_get(entry, "knows"), profile) &&
                read_theory(self, node_get(entry, "theory"), NULL, &profile->theory) &&
                read_ways_of_searching(self, entry, profile) &&
                read_temperament(self, entry, profile) && read_tasks(self, entry, profile) &&
                read_work_for_others(self, entry, profile) &&
                node_bool(node_get(entry, "watches"), &watches, self->err) &&
                node_choice(node_get(entry, "classify"), rules, &classify, self->err) &&
                read_rewards(self, entry, profile);
    profile->classify = wire_text(rules[classify]);
    profile->watches = node_get(entry, "watches") ? watches : profile->lacks_skills;
    profile->without_mail = self->out->plan->mail_forbidden;
    self->out->has_watchers |= profile->watches;
    return read;
}

static bool read_topics(reader *self, const node *entry, Wits__Cohort *seats) {
    const node *topics = node_get(entry, "topics");
    if (node_item_count(topics) + seats->profile->n_offers > MAX_TOPICS_PER_AGENT)
        return node_fail(topics ? topics : entry, self->err,
                         "an agent has at most %d topics and services; remove some",
                         MAX_TOPICS_PER_AGENT);
    for (size_t i = 0; i < seats->profile->n_offers; i++)
        wire_append(self->memory, seats, topics,
                    arena_format(self->memory, SERVICE_TOPIC "%s", seats->profile->offers[i]));
    for (size_t i = 0; i < node_item_count(topics); i++) {
        const char *topic = "";
        if (!node_name(node_item(topics, i), &topic, self->err))
            return false;
        wire_append(self->memory, seats, topics, wire_text(topic));
    }
    return true;
}

static bool read_thinking(reader *self, const node *thinks, Wits__Profile *profile) {
    uint64_t ticks = 0;
    profile->thinks_freely = thinks && !isdigit((unsigned char)*thinks->text);
    if (profile->thinks_freely && !node_choice(thinks, KEYS("freely"), &(unsigned){0}, self->err)) {
        error_append(self->err, "; or give a number of ticks");
        return false;
    }
    bool read = profile->thinks_freely || read_ticks(self, thinks, 0, UINT32_MAX, &ticks);
    profile->thinks = (uint32_t)ticks;
    return read;
}

static bool read_cohort(reader *self, cohort_spec *cohort) {
    const node *entry = cohort->source;
    Wits__Cohort *seats = cohort->seats;
    seats->profile = wire_new(self->memory, profile);
    unsigned seat = 0;
    if (!node_choice(node_get(entry, "seat"), KEYS("filled", "open"), &seat, self->err))
        return false;
    cohort->is_open = seat != 0;
    seats->deadline_ms = cohort->is_open ? 0 : self->deadline_ms;
    cohort->speed = self->out->settings.speed;
    cohort->body = self->usual_body;
    unsigned wake = 0;
    bool deterministic = !node_get(entry, "llm");
    bool read =
        read_profile(self, entry, seats->profile) &&
        (!node_get(entry, "body") || read_body(self, node_get(entry, "body"), &cohort->body)) &&
        node_choice(node_get(entry, "wake"), KEYS("on change", "every tick"), &wake, self->err) &&
        read_length(self, node_get(entry, "speed"), METRE / 100, &cohort->speed) &&
        node_bool(node_get(entry, "deterministic"), &deterministic, self->err) &&
        read_thinking(self, node_get(entry, "thinks"), seats->profile) &&
        read_topics(self, entry, seats) &&
        read_deadline(self, node_get(entry, "deadline"), &seats->deadline_ms) &&
        node_count(node_get(entry, "per process"), 1, UINT32_MAX, &cohort->per_process,
                   self->err) &&
        read_program(self, entry, &cohort->program) && read_language_model(self, entry, cohort);
    seats->trusts_save = cohort->program.trusts_save;
    seats->profile->settings = wire_text(cohort->program.settings);
    seats->profile->speed = cohort->speed;
    cohort->wakes_every_tick = wake;
    /* A built-in agent always repeats itself, and knows its past only by living it again. */
    seats->unrepeatable = !deterministic && !cohort_is_built_in(cohort);
    return read;
}

/* Agents wait for each other for so much longer. */
static void set_allowances(scenario_spec *out) {
    enum { FOR_A_FREE_THINKER = 20, LONGEST = 1000000 };
    uint32_t slowest = 0;
    vec_each (cohort, &out->cohorts) {
        const Wits__Profile *profile = cohort->seats->profile;
        slowest = MAX(slowest, profile->thinks_freely ? FOR_A_FREE_THINKER : profile->thinks);
    }
    vec_each (cohort, &out->cohorts)
        cohort->seats->profile->allowance = MIN(slowest, LONGEST);
}

/* Each further tick of waiting makes it a quarter as likely that an agent speaks first. So where
 * many may have the same to say, about eight do; and where few may, nobody waits. */
static void set_longest_waits(scenario_spec *out) {
    enum { SHARES, ASKS, WARNS, HABITS, FEW = 8, LONGEST_WAIT = 6 };
    size_t talkers[HABITS] = {0};
    for (int is_counted = 0; is_counted <= 1; is_counted++) {
        vec_each (cohort, &out->cohorts) {
            Wits__Profile *profile = cohort->seats->profile;
            bool habits[HABITS] = {profile->shares, profile->asks, profile->temperament->warns};
            for (int habit = 0; habit < HABITS; habit++) {
                talkers[habit] += habits[habit] && !is_counted ? cohort->seats->n_names : 0;
                while (is_counted && habits[habit] && profile->longest_wait < LONGEST_WAIT &&
                       talkers[habit] > (size_t)FEW << (2 * profile->longest_wait))
                    profile->longest_wait++;
            }
        }
    }
}

bool read_agents(reader *self) {
    vec_each (cohort, &self->out->cohorts)
        if (!read_cohort(self, cohort))
            return false;
    set_longest_waits(self->out);
    set_allowances(self->out);
    return check_services(self);
}
