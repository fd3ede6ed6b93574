/* Agents as the world has them: what each looks like, and where it starts. */
#include "common/logic/scene.h"
#include "scenario/map.h"
#include "scenario/reader.h"

static bool read_looks(reader *self, cohort_spec *out) {
    const node *shows = node_get(out->source, "shows");
    out->type = AGENT_TYPE;
    out->color = "";
    out->shows = arena_new(self->memory, node_item_count(shows) + 1, sizeof *out->shows);
    for (size_t i = 0; i < node_item_count(shows); i++) {
        if (!node_folded(self->memory, node_item(shows, i), &out->shows[i], self->err))
            return false;
        out->shows[i] = text_joined(self->memory, out->shows[i]);
    }
    return node_folded(self->memory, node_get(out->source, "type"), &out->type, self->err) &&
           read_color(self, out->source, &out->color) &&
           read_attributes(self, node_get(out->source, "attributes"), &out->attributes);
}

bool read_bodies(reader *self) {
    scenario_spec *out = self->out;
    for (uint32_t index = 0; index < out->agents.count; index++) {
        agent_spec *agent = &out->agents.items[index];
        const cohort_spec *cohort = &out->cohorts.items[agent->cohort];
        if (!read_location(self, cohort->source, KIND_BIT(A_PLACE), index - cohort->first_agent,
                           &agent->start))
            return false;
    }
    vec_each (cohort, &out->cohorts) {
        /* An entry that a sweep has emptied may lie in a group that it has emptied too. */
        if (node_get(cohort->source, "in") &&
            !read_location(self, cohort->source, KIND_BIT(A_PLACE), 0, &cohort->start)) {
            cohort->start = (location){0};
            *self->err = (error){{0}};
        }
        if (!read_looks(self, cohort))
            return false;
    }
    return true;
}

static bool check_shown(reader *self, const cohort_spec *cohort) {
    for (size_t i = 0; cohort->shows[i]; i++) {
        if (names_find(&self->out->attributes, cohort->shows[i]) != NONE)
            continue;
        suggestion hint = {.typed = cohort->shows[i]};
        vec_each (known, &self->out->attributes.entries)
            suggestion_consider(&hint, known->text);
        node_explain(node_item(node_get(cohort->source, "shows"), i), self->err,
                     "nothing here has the attribute \"%s\"", hint.typed);
        suggestion_explain(&hint, self->err,
                           "add it under `attributes`; a type and a color always show");
        return false;
    }
    return true;
}

static bool refuse_crowd(reader *self, const agent_spec *agent) {
    const node *where = node_get(self->out->cohorts.items[agent->cohort].source, "in");
    return node_fail(where, self->err,
                     "there is no room left for %s in %s; lower a count, or raise `room for`",
                     agent->name,
                     agent->start.choices ? "any of these places"
                                          : map_name(self->out, agent->start.parent.index));
}

/* Those whose places are named come first, as they do in the world. Each of the others is taken to
 * fill the first place of its group that has room. */
static bool check_room(reader *self) {
    const scenario_spec *out = self->out;
    uint32_t *taken = arena_new(&self->scratch, scenario_count(out, A_PLACE), sizeof *taken);
    uint32_t *passed = arena_new(&self->scratch, scenario_count(out, A_PLACE),
                                 sizeof *passed); /* By a group's first. */
    for (int are_drawn = 0; are_drawn <= 1; are_drawn++) {
        vec_each (agent, &out->agents) {
            uint32_t first = agent->start.parent.index;
            uint32_t room = map_place(out, first)->room;
            if (agent->joins_later || room == 0 || (agent->start.choices > 0) != are_drawn)
                continue;
            while (passed[first] + 1 < agent->start.choices && taken[first + passed[first]] == room)
                passed[first]++;
            if (++taken[first + (agent->start.choices > 1 ? passed[first] : 0)] > room)
                return refuse_crowd(self, agent);
        }
    }
    return true;
}

bool check_bodies(reader *self) {
    vec_each (cohort, &self->out->cohorts)
        if (!check_shown(self, cohort))
            return false;
    return !self->out->has_room_limits || check_room(self);
}
