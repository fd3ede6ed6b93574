/* Taking, putting, giving, opening and closing, as common/logic/handling.h describes them. */
#include "common/logic/handling.h"
#include "common/base/text.h"
#include "common/logic/parse.h"
#include "world/state.h"

static bool is_object(const world *self, entity which, entity unused) {
    (void)self, (void)unused;
    return which.kind == AN_OBJECT;
}

static bool is_agent(const world *self, entity which, entity unused) {
    (void)self, (void)unused;
    return which.kind == AN_AGENT;
}

static bool is_fixed(const world *self, entity which, entity unused) {
    return is_object(self, which, unused) && self->objects[which.index].spec->fixed;
}

static bool has_lid(const world *self, entity which, entity unused) {
    return is_object(self, which, unused) && self->objects[which.index].lid != WITS__LID__LID_NONE;
}

static bool is_closed(const world *self, entity which, entity unused) {
    return is_object(self, which, unused) &&
           self->objects[which.index].lid == WITS__LID__LID_CLOSED;
}

static bool sees(const world *self, entity agent, entity which) {
    return world_shows(self, which, self->bodies[agent.index].place);
}

static bool holds(const world *self, entity agent, entity which) {
    return which.kind == AN_OBJECT && entity_equal(self->objects[which.index].parent, agent);
}

static bool may_handle(const world *self, entity agent, entity which) {
    uint32_t holder = which.kind == AN_OBJECT  ? object_carrier(self, which.index)
                      : which.kind == AN_AGENT ? which.index
                                               : NONE;
    return holder == NONE || holder == agent.index;
}

/* The name of one key must not let any other of its type in. */
bool key_is_type(const world *self, const char *key) {
    return scenario_find(self->scenario, key).kind != AN_OBJECT;
}

static bool can_unlock(const world *self, entity agent, entity which) {
    const char *key = self->objects[which.index].spec->key;
    if (!key || !is_closed(self, which, which))
        return true;
    arena memory = {0};
    const char *type = key_is_type(self, key) ? text_folded(&memory, key) : NULL;
    bool is_held = false;
    vec_each (held, &self->bodies[agent.index].contents) {
        const char *own = world_type(self, an_object(*held));
        is_held |= text_equal(self->objects[*held].id.name, key) ||
                   (type && (text_equal(own, type) ||
                             (self->common_sense.is_a &&
                              self->common_sense.is_a(self->common_sense.context, own, type))));
    }
    arena_free(&memory);
    return is_held;
}

static void move_lid(world *self, uint32_t agent, entity which, Wits__Lid lid) {
    object_set_lid(self, which.index, lid);
    body_show(self, agent, (sighting){which.index, DRAWS_THE_EYE});
    body_show_contents(self, agent, which);
}

static void make_open(world *self, uint32_t agent, entity which, entity unused) {
    (void)unused;
    move_lid(self, agent, which, WITS__LID__LID_OPEN);
}

static void make_closed(world *self, uint32_t agent, entity which, entity unused) {
    (void)unused;
    move_lid(self, agent, which, WITS__LID__LID_CLOSED);
}

static void put_inside(world *self, uint32_t agent, entity which, entity around) {
    object_move(self, which.index, around, false, self->bodies[agent].position);
}

static void put_above(world *self, uint32_t agent, entity which, entity below) {
    object_move(self, which.index, below, true, self->bodies[agent].position);
}

static void put_in_hand(world *self, uint32_t agent, entity holder, entity which) {
    put_inside(self, agent, which, holder);
}

/* Either function is NULL if the table has no use for it. */
typedef struct {
    const char *name;
    bool (*holds)(const world *self, entity first, entity second);
    void (*make_true)(world *self, uint32_t agent, entity first, entity second);
} meaning;

static const meaning meanings[] = {
    {"object", is_object},
    {"agent", is_agent},
    {"fixed", is_fixed},
    {"has_lid", has_lid},
    {"sees", sees},
    {"may_handle", may_handle},
    {"can_unlock", can_unlock},
    {"open", .make_true = make_open},
    {"closed", is_closed, make_closed},
    {"holding", holds, put_in_hand},
    {"inside", .make_true = put_inside},
    {"above", .make_true = put_above},
};

typedef struct {
    const meaning *means;
    bool is_denied;
    uint32_t first, second; /* Of the given variables. */
} clause;

typedef struct handling_clauses {
    uint32_t verb;
    clause when[MOST_HANDLING_CONDITIONS], then;
} handling_clauses;

static clause read_clause(world *self, const char *text) {
    symbols words;
    symbols_init(&words);
    rule query;
    bool is_read = query_parse(&query, &self->percept_memory, &words, text, given_variables,
                               GIVEN_VARIABLES, &(logic_fault){0});
    assert(is_read);
    const literal *only = query.body;
    clause read = {meanings, only->kind == LITERAL_NEGATIVE, term_variable_index(only->args[0]),
                   term_variable_index(only->args[only->count - 1])};
    while (!text_equal(read.means->name, symbols_predicate_name(&words, only->predicate)))
        read.means++;
    symbols_free(&words);
    return read;
}

void handlings_read(world *self) {
    vec_extend(&self->handlings, handling_count);
    for (size_t i = 0; i < handling_count; i++) {
        handling_clauses *read = &self->handlings.items[i];
        read->verb = names_find(&self->scenario->verbs, handlings[i].verb);
        read->then = read_clause(self, handlings[i].then);
        for (size_t k = 0; handlings[i].when[k].holds; k++)
            read->when[k] = read_clause(self, handlings[i].when[k].holds);
    }
}

/* Returns its row, or NONE for any other verb. */
static uint32_t find_handling(const world *self, uint32_t agent, entity *parties) {
    const body *actor = &self->bodies[agent];
    const activity *doing = &actor->doing;
    parties[VARIABLE_AGENT] = an_agent(agent);
    parties[VARIABLE_TARGET] = doing->target;
    parties[VARIABLE_OTHER] = doing->has_other ? doing->other : a_place(actor->place);
    uint32_t found = NONE;
    for (uint32_t row = 0; row < handling_count; row++)
        if (self->handlings.items[row].verb == doing->verb &&
            (!handlings[row].on_top || doing->on_top))
            found = row;
    return found;
}

failure handling_obstacle(const world *self, uint32_t agent, bool is_last_tick) {
    entity parties[GIVEN_VARIABLES];
    uint32_t row = find_handling(self, agent, parties);
    for (size_t i = 0; row != NONE && handlings[row].when[i].holds; i++) {
        const clause *each = &self->handlings.items[row].when[i];
        failure otherwise = handlings[row].when[i].otherwise;
        bool shows = is_last_tick || otherwise != FAILURE_LOCKED; /* A lock must be tried. */
        if (shows && each->means->holds(self, parties[each->first], parties[each->second]) ==
                         each->is_denied)
            return otherwise;
    }
    return row != NONE && self->handlings.items[row].then.second == VARIABLE_OTHER
               ? object_obstacle(self, parties[VARIABLE_TARGET].index, parties[VARIABLE_OTHER])
               : NO_FAILURE;
}

void handling_perform(world *self, uint32_t agent) {
    entity parties[GIVEN_VARIABLES];
    const clause *then = &self->handlings.items[find_handling(self, agent, parties)].then;
    then->means->make_true(self, agent, parties[then->first], parties[then->second]);
}
