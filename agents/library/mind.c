/* The whole built-in agent, in the same host that `wits agent` gives it. */
#include <inttypes.h>

#include "agents/minds/teaching/judgement.h"
#include "common/logic/parse.h"
#include "language.h"
#include "mind_handle.h"
#include "slips.h"
#include "welcome.h"

/* The agent would find a bad definition only on its first step. */
static bool define_types(wits_mind *self, const Wits__Welcome *welcome, error *err) {
    self->commons->sense = commonsense_new(self->commons->base);
    return commonsense_define(self->commons->sense, welcome->types, welcome->n_types, &(size_t){0},
                              err);
}

wits_mind *wits_mind_new(wits_knowledge *knowledge, wits_bytes welcome, const char *seat,
                         wits_error *err) {
    error cause;
    if (!conclude(check_given(knowledge, "the knowledge", &cause), &cause, err))
        return NULL;
    wits_mind *self = memory_new(1, sizeof *self);
    self->knowledge = knowledge_hold(knowledge);
    self->commons = builtin_commons_new(knowledge_base_of(knowledge), false);
    self->kind = builtin_kind(self->commons);
    const Wits__Welcome *own = welcome_for_seat(&self->memory, welcome, seat, &cause);
    if (!conclude(own && define_types(self, own, &cause), &cause, err)) {
        wits_mind_free(self);
        return NULL;
    }
    self->host = host_new(&self->kind, own);
    host_start_agent(agent_of(self));
    return self;
}

void wits_mind_free(wits_mind *self) {
    if (!self)
        return;
    host_destroy(self->host);
    builtin_commons_destroy(self->commons);
    arena_free(&self->call_memory);
    arena_free(&self->memory);
    wits_knowledge_free(self->knowledge);
    free(self);
}

/* The caller's action is, to the mind, a deed without a verb: one that it waits for, and whose
 * outcome says nothing about its own plans. */
void wits_mind_overrule(wits_mind *self) {
    mind *state = self ? state_of(self) : NULL;
    if (!state || state->memory.now == 0)
        return;
    deed_free(&state->doing);
    state->doing = (deed){DEED_UNDER_WAY, memory_copy_text(""), memory_copy_text(""),
                          memory_copy_text(""), .cause = NO_FAILURE};
}

static void end_overruling(mind *state) {
    if (state->doing.state == DEED_UNDER_WAY && !*state->doing.verb)
        state->doing.state = DEED_NONE;
}

static bool check_tick(const wits_mind *self, uint64_t tick, error *err) {
    if (tick > INT64_MAX)
        return fail(err, "a tick is at most %" PRId64, INT64_MAX);
    return tick >= self->next_tick ||
           (tick + 1 == self->next_tick && has_new_orders(state_of(self))) ||
           fail(err, "tick %" PRIu64 " is not after the last one, %" PRIu64 "; ticks must rise",
                tick, self->next_tick - 1);
}

static bool keep_decision(void *result, const Wits__ToBroker *frame, error *err) {
    (void)err;
    ProtobufCBinaryData joined = frame->answer->decisions->joined;
    *(wits_bytes **)result = result_from_bytes((slice){joined.data, joined.len});
    return true;
}

static wits_bytes *take_turn(wits_mind *self, uint64_t tick, wits_bytes percept, error *err) {
    Wits__Packed percepts = WITS__PACKED__INIT;
    percepts.n_agents = percepts.n_lengths = 1;
    percepts.agents = &(uint32_t){agent_of(self)->number};
    percepts.lengths = &(uint32_t){(uint32_t)percept.size};
    percepts.joined = wire_bytes((slice){percept.data, percept.size});
    Wits__Turn turn = WITS__TURN__INIT;
    turn.tick = tick;
    turn.percepts = &percepts;
    wits_bytes *decision = NULL;
    host_handle(self->host, FROM_BROKER(TURN, turn, &turn), keep_decision, &decision, err);
    return decision;
}

wits_bytes *wits_mind_step(wits_mind *self, uint64_t tick, wits_bytes percept,
                           wits_counters *counters, wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the mind", &cause) && check_tick(self, tick, &cause), &cause,
                  err))
        return NULL;
    arena_reset(&self->call_memory);
    const Wits__Percept *news =
        decode_checked(&self->call_memory, &wits__percept__descriptor, percept, &cause);
    if (!conclude(news != NULL, &cause, err))
        return NULL;
    if (news->outcome)
        end_overruling(state_of(self));
    if (has_new_orders(state_of(self)))
        state_of(self)->alarm = tick;
    agent_counters *own = &agent_of(self)->counters;
    if (counters)
        *own = (agent_counters){
            {counters->random_state}, counters->messages_sent, counters->notes_made};
    self->next_tick = tick + 1;
    wits_bytes *decision = take_turn(self, tick, percept, &cause);
    if (counters)
        *counters = (wits_counters){own->random.state, own->messages_sent, own->notes_made};
    conclude(decision != NULL, &cause, err);
    return decision;
}

/* Questions need a memory, which the first step makes. */
static bool check_awake(const wits_mind *self, error *err) {
    return check_given(self, "the mind", err) &&
           (state_of(self)->memory.here != NONE ||
            fail(err, "the mind is nowhere yet; give it a percept with `entered` first"));
}

static bool read_query(wits_mind *self, const char *text, rule *query, error *err) {
    symbols *words = &self->commons->words;
    logic_fault fault;
    arena_reset(&self->call_memory);
    if (!query_parse(query, &self->call_memory, words, text, NULL, 0, &fault) ||
        !rule_check_for_agent(query, &fault))
        return refuse_text("query", &fault, err);
    rule_fold_argument(query, words, symbols_predicate_named(words, "color", 2), 1);
    for (const literal *each = query->body; each < rule_end(query); each++)
        if (each->kind == LITERAL_NEGATIVE &&
            rulebook_defines(&state_of(self)->rules, each->predicate))
            return fail(err, "%s was learned, so it is never known to be false; do not negate it",
                        symbols_predicate_name(words, each->predicate));
    return true;
}

wits_matches *wits_mind_ask(wits_mind *self, const char *query, wits_error *err) {
    const moment the_beginning = 1;
    error cause;
    rule asked;
    if (!conclude(check_awake(self, &cause) && check_text(query, "the query", &cause) &&
                      read_query(self, query, &asked, &cause),
                  &cause, err))
        return NULL;
    mind *state = state_of(self);
    judgement verdicts;
    judgement_init(&verdicts, &state->memory, NULL, &state->rules, &state->own_rules, &asked,
                   the_beginning);
    wits_matches *result = collect_matches(partial_truths(verdicts.beliefs), &asked);
    bool is_sound = check_for_slips(state, &verdicts.recalled.known, &asked, &cause) &&
                    judgement_is_sound(&verdicts, &cause);
    judgement_free(&verdicts);
    if (conclude(is_sound, &cause, err))
        return result;
    wits_free(result);
    return NULL;
}

wits_bytes *wits_mind_where(wits_mind *self, const char *thing, wits_error *err) {
    error cause;
    if (!conclude(check_awake(self, &cause) && check_text(thing, "the thing", &cause), &cause, err))
        return NULL;
    mind *state = state_of(self);
    arena_reset(&self->commons->step_memory);
    const Wits__Sightings *known =
        hearsay_answer(&state->heard, &state->memory, &self->commons->routes, (quarry){NONE, thing},
                       &(cause_list){0});
    return result_from_message(&known->base);
}

wits_rates *wits_mind_rates(wits_mind *self, wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the mind", &cause), &cause, err))
        return NULL;
    const rate_table *rates = &state_of(self)->memory.rates;
    wits_rates *result = result_new(sizeof *result);
    arena *memory = result_memory(result);
    wits_rate *items = arena_new(memory, rates->entries.count, sizeof *items);
    vec_each (each, &rates->entries)
        items[result->count++] =
            (wits_rate){arena_text(memory, commonsense_kind(rates->sense, each->place).name),
                        arena_text(memory, commonsense_kind(rates->sense, each->thing).name),
                        rates_total(rates, each)};
    result->items = items;
    return result;
}
