/* A whole game engine, of three rooms, whose character has the built-in agent's mind. Nobody tells
 * it where the saucepan is. There is no broker: the engine makes percepts and obeys decisions. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wits/minds.h>
#include <wits/turn.pb-c.h>

static const char character[] = "tasks: [{fetch: pan}]\n"
                                "places:\n"
                                "  - {name: hall, doors: [{to: west}, {to: east}]}\n"
                                "  - {name: west, type: bedroom}\n"
                                "  - {name: east, type: kitchen}\n";

typedef struct {
    char here[64];
    bool is_held;
    char pan_is_in[64];
} game;

/* Every action takes one tick and succeeds. */
static void obey(game *state, const Wits__Action *action) {
    printf("%s %s\n", action->verb, action->target);
    if (strcmp(action->verb, "go") == 0)
        snprintf(state->here, sizeof state->here, "%s", action->target);
    else if (strcmp(action->verb, "take") == 0 || strcmp(action->verb, "put") == 0)
        state->is_held = strcmp(action->verb, "take") == 0;
    if (state->is_held)
        memcpy(state->pan_is_in, state->here, sizeof state->here);
}

/* `done` is the action that has just ended, or NULL at the start. */
static size_t perceive(game *state, const Wits__Action *done, uint8_t *out) {
    Wits__Percept percept = WITS__PERCEPT__INIT;
    Wits__Place room = WITS__PLACE__INIT;
    Wits__Outcome outcome = WITS__OUTCOME__INIT;
    Wits__Thing pan = WITS__THING__INIT;
    room.name = state->here;
    percept.entered = !done || strcmp(done->verb, "go") == 0 ? &room : NULL;
    if (done) {
        outcome.verb = done->verb;
        outcome.target = done->target;
        outcome.succeeded = true;
        percept.outcome = &outcome;
    }
    pan.name = "old_pot";
    pan.type = "saucepan";
    pan.held_by = state->is_held ? "cook" : "";
    pan.inside = &pan.held_by;
    pan.n_inside = state->is_held;
    percept.things = (Wits__Thing *[]){&pan};
    percept.n_things = strcmp(state->pan_is_in, state->here) == 0;
    percept.survey = WITS__SURVEY__SURVEY_COMPLETE;
    return wits__percept__pack(&percept, out);
}

int main(void) {
    wits_error err;
    wits_knowledge *knowledge = wits_knowledge_open(NULL, &err);
    wits_bytes *welcome = knowledge ? wits_welcome_make("cook", 1, character, &err) : NULL;
    wits_mind *mind = welcome ? wits_mind_new(knowledge, *welcome, NULL, &err) : NULL;
    game state = {.here = "hall", .pan_is_in = "east"};
    uint8_t percept[1024];
    size_t size = perceive(&state, NULL, percept);
    for (uint64_t tick = 0; mind && size > 0; tick++) {
        wits_bytes *answer = wits_mind_step(mind, tick, (wits_bytes){percept, size}, NULL, &err);
        if (!answer)
            break;
        Wits__Decision *decision = wits__decision__unpack(NULL, answer->size, answer->data);
        if (decision->action)
            obey(&state, decision->action);
        size = decision->action ? perceive(&state, decision->action, percept) : 0;
        wits__decision__free_unpacked(decision, NULL);
        wits_free(answer);
    }
    wits_mind_free(mind);
    wits_free(welcome);
    wits_knowledge_free(knowledge);
    if (err.status != WITS_OK)
        fprintf(stderr, "%s\n", err.message);
    return err.status == WITS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
