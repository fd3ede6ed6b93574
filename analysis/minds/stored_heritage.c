/* From an agent's rows to its Heritage. Every query has an order, since a run's result rests on
 * it. */
#include "analysis/minds/schema.h"
#include "analysis/minds/stored_parts.h"
#include "common/base/text.h"

typedef struct {
    stored_minds *from;
    arena *memory;
    const char *agent;
    Wits__Heritage *out;
} reader;

#define each_row(row, self, number, query) \
    for (cursor row = cursor_open((self)->from, query, (self)->agent, number); cursor_next(&(row));)

static Wits__Rates *rates_of(const reader *self, names *types, const cursor *row) {
    char *type = cursor_text(row, self->memory, 0);
    uint32_t index = names_add(types, type);
    if (index == self->out->n_rates) {
        wire_append(self->memory, self->out, rates, wire_new(self->memory, rates));
        self->out->rates[index]->place_type = type;
    }
    return self->out->rates[index];
}

static void read_rates(const reader *self) {
    names types = {0};
    each_row (row, self, 0,
              "SELECT place_type, certain, guessed FROM visits WHERE agent = ?1 ORDER BY 1") {
        Wits__Visits *visits = wire_new(self->memory, visits);
        visits->certain = (uint64_t)MAX(cursor_integer(&row, 1), 0);
        visits->guessed = (uint64_t)MAX(cursor_integer(&row, 2), 0);
        rates_of(self, &types, &row)->visits = visits;
    }
    each_row (row, self, 0,
              "SELECT place_type, thing_type, rate, sightings, guessed_sightings FROM rates "
              "WHERE agent = ?1 ORDER BY 1, 2") {
        Wits__Rates *rates = rates_of(self, &types, &row);
        Wits__Score *rate = wire_new(self->memory, score);
        rate->type = cursor_text(&row, self->memory, 1);
        rate->value = cursor_real(&row, 2);
        rate->sightings = cursor_real(&row, 3);
        rate->guessed_sightings = cursor_real(&row, 4);
        wire_append(self->memory, rates, things, rate);
    }
    names_free(&types);
}

static void read_rule_parts(const reader *self, int64_t number, Wits__LearnedRule *learned) {
    arena *memory = self->memory;
    each_row (row, self, number,
              "SELECT text FROM rule_support WHERE agent = ?1 AND rule = ?2 ORDER BY position")
        wire_append(memory, learned, support, cursor_text(&row, memory, 0));
    each_row (row, self, number,
              "SELECT place FROM rule_places WHERE agent = ?1 AND rule = ?2 ORDER BY 1")
        wire_append(memory, learned, places, cursor_text(&row, memory, 0));
    each_row (row, self, number,
              "SELECT type, kind_of FROM rule_classes WHERE agent = ?1 AND rule = ?2 "
              "ORDER BY position") {
        Wits__IsA *step = wire_new(memory, is_a);
        step->type = cursor_text(&row, memory, 0);
        step->kind_of = cursor_text(&row, memory, 1);
        wire_append(memory, learned, classes, step);
    }
}

static void read_rules(const reader *self) {
    arena *memory = self->memory;
    each_row (row, self, 0,
              "SELECT rule, concept, text, teacher, declarations, example, theory IS NOT NULL, "
              "instructor, theory, version, hops FROM rules WHERE agent = ?1 ORDER BY 1") {
        Wits__LearnedRule *learned = wire_new(memory, learned_rule);
        learned->concept_name = cursor_text(&row, memory, 1);
        learned->text = cursor_text(&row, memory, 2);
        learned->teacher = cursor_text(&row, memory, 3);
        learned->declarations = cursor_text(&row, memory, 4);
        learned->example = cursor_text(&row, memory, 5);
        if (cursor_integer(&row, 6)) {
            learned->origin = wire_new(memory, origin);
            learned->origin->instructor = cursor_text(&row, memory, 7);
            learned->origin->theory = cursor_text(&row, memory, 8);
            learned->origin->version = (uint32_t)cursor_integer(&row, 9);
            learned->origin->hops = (uint32_t)cursor_integer(&row, 10);
        }
        read_rule_parts(self, cursor_integer(&row, 0), learned);
        wire_append(memory, self->out, rules, learned);
    }
}

/* From the first two columns. */
static Wits__Sensation *sensation_in(const reader *self, const cursor *row) {
    Wits__Sensation *sensation = wire_new(self->memory, sensation);
    sensation->stream = cursor_text(row, self->memory, 0);
    sensation->token = cursor_text(row, self->memory, 1);
    return sensation;
}

static void read_predictions(const reader *self, Wits__Concepts *concepts) {
    each_row (row, self, 0,
              "SELECT stream, token, omen, comes_later FROM omens WHERE agent = ?1 ORDER BY 3") {
        Wits__Omen *prediction = wire_new(self->memory, omen);
        prediction->feeling = sensation_in(self, &row);
        prediction->comes_later = cursor_integer(&row, 3) != 0;
        each_row (sign, self, cursor_integer(&row, 2),
                  "SELECT stream, token FROM omen_signs WHERE agent = ?1 AND omen = ?2 "
                  "ORDER BY 1, 2")
            wire_append(self->memory, prediction, signs, sensation_in(self, &sign));
        wire_append(self->memory, concepts, omens, prediction);
    }
}

static uint32_t position_of(const names *numbers, int64_t concept) {
    return names_find_bytes(numbers, &concept, sizeof concept);
}

/* The numbers have gaps if someone has deleted a concept. */
static void read_concepts(const reader *self) {
    arena *memory = self->memory;
    Wits__Concepts *concepts = wire_new(memory, concepts);
    names numbers = {0};
    each_row (row, self, 0,
              "SELECT concept, method, steps FROM concepts WHERE agent = ?1 ORDER BY 1") {
        int64_t number = cursor_integer(&row, 0);
        Wits__Fluent *fluent = wire_new(memory, fluent);
        names_add_bytes(&numbers, &number, sizeof number);
        concepts->method = cursor_text(&row, memory, 1);
        concepts->steps = (uint64_t)cursor_integer(&row, 2);
        each_row (member, self, number,
                  "SELECT stream, token FROM concept_sensations WHERE agent = ?1 AND concept = ?2 "
                  "ORDER BY 1, 2")
            wire_append(memory, fluent, sensations, sensation_in(self, &member));
        wire_append(memory, concepts, fluents, fluent);
    }
    if (concepts->n_fluents == 0)
        return;
    each_row (row, self, 0,
              "SELECT concept, leads_to FROM concept_links WHERE agent = ?1 ORDER BY 1, 2") {
        uint32_t from = position_of(&numbers, cursor_integer(&row, 0));
        uint32_t to = position_of(&numbers, cursor_integer(&row, 1));
        if (from != NONE && to != NONE)
            wire_append(memory, concepts->fluents[from], leads_to, to);
    }
    names_free(&numbers);
    read_predictions(self, concepts);
    self->out->concepts = concepts;
}

static void read_affordance_parts(const reader *self, int64_t number, Wits__Affordance *out) {
    arena *memory = self->memory;
    each_row (row, self, number,
              "SELECT stream, token, role, coalesce(share, 1) AS share FROM affordance_sensations "
              "WHERE agent = ?1 AND affordance = ?2 ORDER BY 3, 1, 2") {
        Wits__Sensation *sensation = sensation_in(self, &row);
        const char *role = cursor_text(&row, memory, 2);
        double share = cursor_real(&row, 3);
        bool is_outcome = text_equal(role, ROLE_OUTCOME);
        if (text_equal(role, ROLE_APPEARANCE))
            wire_append(memory, out, appearance, sensation);
        else if (text_equal(role, ROLE_MASKED))
            wire_append(memory, out, masked, sensation);
        else if (is_outcome)
            wire_append(memory, out, outcome, sensation);
        if (text_equal(role, ROLE_OCCASIONAL) || (is_outcome && share < 1)) {
            Wits__Tendency *tendency = wire_new(memory, tendency);
            tendency->sensation = sensation;
            tendency->share = share;
            wire_append(memory, out, tendencies, tendency);
        }
    }
}

/* What was only expected by resemblance is no evidence, and will be worked out again. */
static void read_affordances(const reader *self) {
    each_row (row, self, 0,
              "SELECT affordance, verb, thing, tries, confidence FROM affordances "
              "WHERE agent = ?1 AND resembles IS NULL ORDER BY 1") {
        Wits__Affordance *affordance = wire_new(self->memory, affordance);
        affordance->verb = cursor_text(&row, self->memory, 1);
        affordance->thing = cursor_text(&row, self->memory, 2);
        affordance->tries = (uint32_t)cursor_integer(&row, 3);
        affordance->confidence = cursor_real(&row, 4);
        read_affordance_parts(self, cursor_integer(&row, 0), affordance);
        wire_append(self->memory, self->out, affordances, affordance);
    }
}

static void read_skill_failures(const reader *self, int64_t place, Wits__Skill *out) {
    each_row (row, self, place,
              "SELECT unmet FROM skill_failures WHERE agent = ?1 AND verb = "
              "(SELECT verb FROM skills WHERE agent = ?1 AND source != 'given' "
              "ORDER BY 1 LIMIT 1 OFFSET ?2) ORDER BY failure")
        wire_append(self->memory, out, failures, (uint64_t)cursor_integer(&row, 0));
}

/* What a scenario gave is that scenario's to give. */
static void read_skills(const reader *self) {
    each_row (row, self, 0,
              "SELECT verb, ticks, condition, effects, rules, successes FROM skills "
              "WHERE agent = ?1 AND source != 'given' ORDER BY 1") {
        Wits__Skill *skill = wire_new(self->memory, skill);
        skill->verb = cursor_text(&row, self->memory, 0);
        skill->ticks = (uint32_t)cursor_integer(&row, 1);
        skill->when = cursor_text(&row, self->memory, 2);
        skill->then = cursor_text(&row, self->memory, 3);
        skill->rules = cursor_text(&row, self->memory, 4);
        skill->successes = (uint32_t)cursor_integer(&row, 5);
        if (skill->successes > 0)
            read_skill_failures(self, (int64_t)self->out->n_skills, skill);
        wire_append(self->memory, self->out, skills, skill);
    }
}

Wits__Heritage *stored_minds_heritage(stored_minds *self, arena *memory, const char *agent,
                                      error *err) {
    reader rows = {self, memory, agent, wire_new(memory, heritage)};
    rows.out->origin = arena_text(memory, self->run_name);
    read_rates(&rows);
    read_rules(&rows);
    read_concepts(&rows);
    read_affordances(&rows);
    if (self->format >= 2)
        read_skills(&rows);
    return stored_minds_is_sound(self, err) ? rows.out : NULL;
}
