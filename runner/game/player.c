#include "runner/game/player.h"

#include <inttypes.h>

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/logic/encoding.h"
#include "common/logic/parse.h"
#include "runner/game/level.h"

enum { LONGEST_SPEECH = 63 * 1024 };

static const cohort_spec *entry_of(const reporter *self, uint32_t agent) {
    return &self->scenario->cohorts.items[self->scenario->agents.items[agent].cohort];
}

/* The player's decision so far, or NULL. */
static player_move *move_of(reporter *self, const char *player, error *err) {
    if (!reporter_check_character(self, player, err))
        return NULL;
    entity named = scenario_find(self->scenario, player);
    if (named.kind != AN_AGENT || !cohort_is_of_players(entry_of(self, named.index))) {
        error_set(err, "%s has a mind of its own; add it to the level as a player", player);
        return NULL;
    }
    game_input *input = self->filling;
    vec_each (move, &input->moves)
        if (move->agent == named.index)
            return move;
    vec_push(&input->moves, (player_move){named.index, wire_new(&input->memory, decision)});
    return vec_last(&input->moves);
}

bool player_act(reporter *self, const player_order *order, error *err) {
    player_move *move = move_of(self, order->player, err);
    if (!move || !check_text(order->verb, MAX_NAME_BYTES, "the verb", err) ||
        !check_text(order->target, 2 * (size_t)MAX_NAME_BYTES, "the target", err) ||
        !check_text(order->other, 2 * (size_t)MAX_NAME_BYTES, "the other name", err))
        return false;
    if (!*order->verb)
        return fail(err, "the verb is empty; give one such as `take`");
    arena *memory = &self->filling->memory;
    Wits__Action *action = move->decision->action = wire_new(memory, action);
    action->verb = arena_text(memory, order->verb);
    action->target = arena_text(memory, order->target);
    action->other = arena_text(memory, order->other);
    action->on_top = order->on_top;
    return true;
}

/* The move that can take this speech, or NULL. */
static player_move *prepare_speech(reporter *self, const player_order *order, size_t longest,
                                   error *err) {
    player_move *move = move_of(self, order->player, err);
    if (!move || (*order->target && !reporter_check_character(self, order->target, err)) ||
        !check_text(order->text, longest, "the text", err))
        return NULL;
    uint32_t quota = self->scenario->plan->quota;
    if (!*order->text)
        error_set(err, "the text is empty; give %s something to say", order->player);
    else if (move->decision->n_messages >= quota)
        error_set(err, "%s has said its `quota` of %u things on this tick; wait for the next",
                  order->player, quota);
    else
        return move;
    return NULL;
}

static Wits__Message *add_speech(reporter *self, player_move *move, const char *to, Wits__Act act) {
    arena *memory = &self->filling->memory;
    Wits__Message *message = wire_new(memory, message);
    message->to = arena_text(memory, to);
    message->act = act;
    wire_append(memory, move->decision, messages, message);
    return message;
}

bool player_say(reporter *self, const player_order *order, error *err) {
    player_move *move = prepare_speech(self, order, LONGEST_SPEECH, err);
    if (!move)
        return false;
    Wits__Message *message = add_speech(self, move, order->target, WITS__ACT__ACT_INFORM);
    message->content_case = WITS__MESSAGE__CONTENT_TEXT;
    message->text = arena_text(&self->filling->memory, order->text);
    return true;
}

bool player_ask(reporter *self, const player_order *order, error *err) {
    player_move *move = prepare_speech(self, order, MAX_NAME_BYTES, err);
    if (!move)
        return false;
    arena *memory = &self->filling->memory;
    Wits__Message *message = add_speech(self, move, order->target, WITS__ACT__ACT_QUERY);
    message->content_case = WITS__MESSAGE__CONTENT_WHERE;
    message->where = wire_new(memory, where);
    if (reporter_kind_of(self, order->text) == AN_OBJECT)
        message->where->thing = arena_text(memory, order->text);
    else
        message->where->type = text_folded(memory, order->text);
    return true;
}

/* NULL unless it is one concept with constants for its arguments. */
static Wits__Literal *read_example(arena *memory, const char *text, error *err) {
    symbols words;
    symbols_init(&words);
    rule query;
    logic_fault fault = {0};
    bool is_example = query_parse(&query, memory, &words, text, NULL, 0, &fault) &&
                      query.body_count == 1 && query.body->kind == LITERAL_POSITIVE &&
                      query.variable_count == 0;
    Wits__Literal *goal =
        is_example ? wire_copy(memory, &literal_to_wire(memory, &words, query.body)->base) : NULL;
    symbols_free(&words);
    if (!goal)
        error_set(err, "\"%s\" is no lesson; write a concept and its example, as concept(example)",
                  text);
    return goal;
}

static bool defines(const Wits__Theory *rules, const Wits__Literal *goal) {
    for (size_t i = 0; i < rules->n_rules; i++)
        if (text_equal(rules->rules[i]->head->predicate, goal->predicate) &&
            rules->rules[i]->head->n_terms == goal->n_terms)
            return true;
    return false;
}

/* The whole theory goes with it, since a player has no mind to answer questions. */
bool player_teach(reporter *self, const player_order *order, error *err) {
    arena *memory = &self->filling->memory;
    player_move *move = reporter_check_character(self, order->target, err)
                            ? prepare_speech(self, order, LONGEST_SPEECH, err)
                            : NULL;
    Wits__Literal *goal = move ? read_example(memory, order->text, err) : NULL;
    if (!goal)
        return false;
    const Wits__OwnTheory *own = entry_of(self, move->agent)->seats->profile->theory;
    if (!own || !own->theory || !defines(own->theory, goal))
        return fail(err, "%s has no rule for %s/%zu; give it a `theory` that has one",
                    order->player, goal->predicate, goal->n_terms);
    Wits__Message *message = add_speech(self, move, order->target, WITS__ACT__ACT_EXPLAIN);
    message->conversation = arena_format(memory, "%s/lesson %" PRIu64 ".%zu", order->player,
                                         self->handed, move->decision->n_messages);
    message->content_case = WITS__MESSAGE__CONTENT_LESSON;
    Wits__Lesson *told = message->lesson = wire_new(memory, lesson);
    told->goal = goal;
    told->theory = own->theory;
    told->origin = wire_new(memory, origin);
    told->origin->theory = own->name;
    told->origin->version = own->version;
    for (size_t i = 0; i < goal->n_terms; i++) {
        const Wits__Constant *named = goal->terms[i]->constant;
        if (named->value_case == WITS__CONSTANT__VALUE_TEXT &&
            reporter_kind_of(self, named->text) == AN_OBJECT)
            wire_append(memory, told, things, named->text);
    }
    return true;
}
