/* Sensory honesty. What an agent could perceive is worked out here from the world's stated truth,
 * with none of the world's own code for visibility. */
#include "check.h"
#include "common/base/text.h"
#include "common/wire/fields.h"
#include "stage.h"

enum { PLACES = 4, OBJECTS = 30, AGENTS = 4, TICKS = 120, WORLDS = 100 };

static unsigned pick(random_stream *random, unsigned bound) {
    return (unsigned)random_below(random, bound);
}

static void generate_world(buffer *out, random_stream *random) {
    static const char *const lids[] = {"none", "none", "open", "closed"};
    buffer_format(out, "seed: %u\nplaces: {p0: {area: [0, 0, 30, 3]}", pick(random, 1000));
    for (unsigned i = 1; i < PLACES; i++)
        buffer_format(out, ", p%u: {doors: p%u}", i, pick(random, i));
    buffer_add_text(
        out, "}\nactions: {rub: {effects: {set: Target, to: {color: red, rubbed: 1}}}}\nagents:\n");
    for (unsigned i = 0; i < AGENTS; i++)
        buffer_format(out, "  a%u: {in: p%u, speed: 3}\n", i, pick(random, PLACES));
    buffer_add_text(out, "objects:\n");
    for (unsigned i = 0; i < OBJECTS; i++) {
        bool nested = i > 0 && pick(random, 2);
        buffer_format(
            out, "- {type: t, name: o%u, size: 0.%u, lid: %s, attributes: {secret: 1}, %s%u}\n", i,
            1 + pick(random, 9), lids[pick(random, 4)],
            !nested           ? "in: p"
            : pick(random, 3) ? "in: o"
                              : "on: o",
            pick(random, nested ? i : PLACES));
    }
    buffer_add_text(out, "events:\n- {tick: 50, leave: a0}\n- {tick: 60, join: a0}\n");
    for (unsigned i = 0; i < 20; i++)
        buffer_format(out, "- {tick: %u, move: o%u, in: %c%u}\n", 1 + pick(random, TICKS),
                      pick(random, OBJECTS), "poa"[i % 3], pick(random, PLACES));
}

typedef struct {
    const Wits__State *truth;
    const char *place;      /* The agent's. */
    bool *seen, *inspected; /* By object, on this visit. */
    unsigned named, hidden; /* So that the property is not vacuous. */
} witness;

static const Wits__Thing *find_thing(const Wits__State *truth, const char *name) {
    for (size_t i = 0; i < truth->n_things; i++)
        if (text_equal(truth->things[i]->name, name))
            return truth->things[i];
    return NULL;
}

static bool could_perceive(const witness *self, const Wits__Thing *thing) {
    if (!thing || !text_equal(thing->place, self->place))
        return false;
    for (size_t i = 0; i < thing->n_inside; i++)
        if (find_thing(self->truth, thing->inside[i])->lid == WITS__LID__LID_CLOSED)
            return false;
    return true;
}

static bool names_object(const char *text) {
    return text[0] == 'o' && text[1] >= '0' && text[1] <= '9';
}
static size_t object_number(const char *name) {
    return strtoul(name + 1, NULL, 10);
}

/* Looks at every text in every field, so that a new field cannot leak unnoticed. */
static void check_names(witness *self, const ProtobufCMessage *message) {
    for (unsigned f = 0; f < message->descriptor->n_fields; f++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[f];
        for (size_t i = 0; i < field_count(message, field) && !text_equal(field->name, "outcome");
             i++) {
            field_value value = field_get(message, field, i);
            if (value.kind == FIELD_MESSAGE)
                check_names(self, value.message);
            const char *text = value.kind == FIELD_TEXT ? (const char *)value.bytes.bytes : "";
            if (!names_object(text))
                continue;
            bool in_sight = could_perceive(self, find_thing(self->truth, text));
            CHECK(text_equal(field->name, "gone") ? self->seen[object_number(text)] && !in_sight
                                                  : in_sight);
            self->named++;
        }
    }
}

static void check_percept(witness *self, const Wits__Percept *percept, const char *last_target) {
    if (percept->entered)
        CHECK_TEXT(percept->entered->type, "");
    if (percept->outcome)
        CHECK_TEXT(percept->outcome->target, last_target);
    check_names(self, &percept->base);
    for (size_t i = 0; i < percept->n_things; i++) {
        const Wits__Thing *thing = percept->things[i];
        self->seen[object_number(thing->name)] = true;
        bool *was_inspected = &self->inspected[object_number(thing->name)];
        *was_inspected |= percept->outcome && text_equal(thing->name, last_target);
        CHECK(thing->n_attributes == 0 || *was_inspected);
    }
    for (size_t i = 0; percept->company && i < percept->company->n_figures; i++)
        CHECK_TEXT(find_thing(self->truth, percept->company->figures[i]->name)->place, self->place);
    for (size_t i = 0; i < self->truth->n_things; i++)
        self->hidden += text_equal(self->truth->things[i]->place, self->place) &&
                        !could_perceive(self, self->truth->things[i]);
}

/* Agents guess at names, as a curious one might, and half the time pick something near. */
static const char *act_at_random(stage *s, uint32_t agent, const witness *self,
                                 random_stream *random) {
    static const char *const verbs[] = {"go",    "go",   "look",  "search", "inspect",
                                        "point", "open", "close", "take",   "take",
                                        "put",   "give", "rub"};
    const char *verb = verbs[pick(random, COUNT_OF(verbs))];
    const char *target = NULL;
    for (unsigned tries = pick(random, 2) * 10;
         !target || (tries-- > 0 && !could_perceive(self, find_thing(self->truth, target)));)
        target = arena_format(&test_memory, "o%u", pick(random, OBJECTS));
    if (text_equal(verb, "go"))
        target = arena_format(&test_memory, "p%u", pick(random, PLACES));
    const char *other =
        text_equal(verb, "give")  ? arena_format(&s->memory, "a%u", pick(random, AGENTS))
        : text_equal(verb, "put") ? arena_format(&s->memory, "o%u", pick(random, OBJECTS))
                                  : "";
    stage_act(s, agent, verb, target, other);
    return target;
}

TEST(no_percept_names_an_object_that_its_agent_could_not_perceive) {
    witness all = {0};
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        random_stream random = {seed};
        buffer text = {0};
        generate_world(&text, &random);
        stage s;
        stage_open(&s, "%s", buffer_text(&text));
        bool seen[AGENTS][OBJECTS] = {0};
        bool inspected[AGENTS][OBJECTS] = {0};
        const char *targets[AGENTS] = {"", "", "", ""};
        unsigned failures = CU_get_number_of_failures();
        for (; s.batch->tick < TICKS; stage_tick(&s)) {
            all.truth = world_state(s.core, &s.memory);
            for (uint32_t agent = 0; agent < AGENTS; agent++) {
                const Wits__Percept *percept = stage_percept(&s, agent);
                if (!percept)
                    continue;
                all.place = find_thing(all.truth, s.scenario->agents.items[agent].name)->place;
                all.seen = seen[agent];
                all.inspected = inspected[agent];
                check_percept(&all, percept, targets[agent]);
                if (percept->outcome || percept->joined)
                    targets[agent] = act_at_random(&s, agent, &all, &random);
            }
        }
        if (CU_get_number_of_failures() > failures)
            printf("the world of seed %u leaks\n", (unsigned)seed);
        stage_close(&s);
        vec_free(&text);
    }
    CHECK(all.named > 50000 && all.hidden > 20000);
}

TEST(a_glance_at_nine_objects_takes_the_m_biggest_with_m_uniform_on_five_to_nine) {
    enum { GLANCES = 10000 };
    stage s;
    stage_open(
        &s,
        "places: {a: }\nagents: {ann: {in: a}}\ntypes: {big: {size: 2}, mid: {size: 1}}\nobjects:\n"
        "- {type: t, name: c, in: a, size: 0.3}\n- {type: big, in: a, count: 3}\n- {type: t, name: "
        "e, in: a, size: 0.1}\n"
        "- {type: t, name: b, in: a, size: 0.4}\n- {type: mid, in: a, count: 2}\n- {type: t, name: "
        "d, on: b, size: 0.2}");
    static const char *const expected[] = {
        "big_1 big_2 big_3 mid_1 mid_2", "b big_1 big_2 big_3 mid_1 mid_2",
        "b big_1 big_2 big_3 c mid_1 mid_2", "b big_1 big_2 big_3 c d mid_1 mid_2",
        "b big_1 big_2 big_3 c d e mid_1 mid_2"};
    double counts[5] = {0};
    for (int i = 0; i < GLANCES; i++) {
        stage_perform(&s, 0, "look", "", "");
        const Wits__Percept *percept = stage_percept(&s, 0);
        REQUIRE(percept->n_things >= 5 && percept->n_things <= 9);
        CHECK_TEXT(things_in(percept), expected[percept->n_things - 5]);
        CHECK_NUMBER(percept->survey, WITS__SURVEY__SURVEY_GLANCE);
        counts[percept->n_things - 5]++;
    }
    double chi_squared = 0;
    for (size_t m = 0; m < 5; m++)
        chi_squared += (counts[m] - GLANCES / 5.0) * (counts[m] - GLANCES / 5.0) / (GLANCES / 5.0);
    CHECK(chi_squared < 13.28); /* p = 0.01, with four degrees of freedom. */
    stage_close(&s);
}

TEST(the_seed_breaks_ties_in_size) {
    names glanced = {0};
    for (int seed = 0; seed < 20; seed++) {
        stage s;
        stage_open(
            &s,
            "seed: %d\nplaces: {a: }\nagents: {ann: {in: a}}\nobjects: {type: t, in: a, count: 9}",
            seed);
        names_add(&glanced, stage_percept(&s, 0)->things[0]->name);
        stage_close(&s);
    }
    CHECK(names_count(&glanced) >= 5);
    names_free(&glanced);
}

TEST(an_agent_sees_the_nine_nearest_within_twenty_metres) {
    enum { CROWD = 300 };
    for (int side = 10; side <= 250; side *= 5) {
        stage s;
        stage_open(&s, "places: {a: {area: [0, 0, %d, %d]}}\nagents: {one: {in: a, count: %d}}",
                   side, side, CROWD);
        Wits__Thing *const *bodies = world_state(s.core, &s.memory)->things + 1;
        for (uint32_t agent = 0; agent < CROWD; agent++) {
            point own = point_from_wire(bodies[agent]->position);
            uint32_t distances[CROWD];
            for (size_t i = 0; i < CROWD; i++)
                distances[i] = (uint32_t)point_distance(own, point_from_wire(bodies[i]->position));
            memory_sort(distances, CROWD, sizeof *distances, compare_ids);
            const Wits__Company *company = stage_percept(&s, agent)->company;
            size_t count = 0;
            while (count < 9 && distances[count + 1] <= 20000)
                count++;
            REQUIRE(count == (company ? company->n_figures : 0));
            for (size_t i = 0; i < count; i++)
                CHECK_NUMBER(point_distance(own, point_from_wire(company->figures[i]->position)),
                             distances[i + 1]);
        }
        stage_close(&s);
    }
}
