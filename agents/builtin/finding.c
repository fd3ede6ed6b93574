/* Looking through places, and finding things and agents. */
#include "agents/builtin/mind.h"
#include "agents/minds/notes/grounds.h"
#include "common/base/text.h"

/* An agent can move to where the seeker has been already. */
enum { SWEEPS_FOR_AN_AGENT = 3 };

/* Then there is nothing to decide, and no motive to put into words. */
static bool is_on_its_way(const mind *self, uint32_t place) {
    return mind_is_going(self) && !self->memory.places.items[place].unreachable &&
           !(self->memory.entered == self->memory.now && way_closed_door(self, NONE)) &&
           text_equal(self->doing.target, atlas_place_name(&self->memory, place));
}

progress mind_look_through(mind *self, uint32_t place, moment since, motive why) {
    atlas *memory = &self->memory;
    if (search_is_exhausted(memory, place, since))
        return DONE;
    progress arrival = mind_go_to(self, place, why);
    if (arrival != DONE)
        return arrival;
    if (memory->places.items[place].inside->surveyed < since)
        return mind_act(self, (wits_action){.verb = "search"}, why);
    uint32_t container = search_unopened(memory, place, since);
    uint32_t outer = atlas_closed_around(memory, container);
    bool outer_first = outer != NONE && memory->things.items[outer].looked_into < since;
    container = outer_first ? outer : container;
    const lock_memory *lock = atlas_lock_on(memory, container);
    if (lock && !atlas_holds_key(memory, lock)) { /* Locks are left until last. */
        memory->things.items[container].looked_into = memory->now;
        memory->edition++;
        progress rest = mind_look_through(self, place, since, why);
        return rest == DONE ? mind_act(self, (wits_action){.verb = "look"}, why) : rest;
    }
    return mind_act(self, (wits_action){"open", .target = atlas_thing_name(memory, container)},
                    why);
}

uint32_t mind_nearest_place(mind *self, bool (*is_wanted)(mind *self, uint32_t place)) {
    int64_t *distances = atlas_distances(&self->memory, &self->commons->routes);
    uint32_t nearest = NONE;
    for (uint32_t place = 0; place < self->memory.places.count; place++)
        if (!self->memory.places.items[place].unreachable &&
            (nearest == NONE || distances[place] < distances[nearest]) && is_wanted(self, place))
            nearest = place;
    /* What is behind a lock or a harm comes last. */
    vec_each (place, &self->way.barred)
        if ((nearest == NONE || (self->memory.places.items[nearest].unreachable &&
                                 distances[*place] < distances[nearest])) &&
            is_wanted(self, *place) && way_may_clear(self, *place))
            nearest = *place;
    free(distances);
    return nearest;
}

static motive explain_lead(mind *self, search_lead lead, kind type, const char *wanted) {
    const place_memory *room = &self->memory.places.items[lead.place];
    if (lead.quality != LEAD_LIKELY) {
        static const char *const kinds[] = {
            [LEAD_UNKNOWN_ROOM] = "the nearest place that might have one",
            [LEAD_UNLIKELY] = "an unlikely place, as no better is left",
            [LEAD_SEEN_BEFORE] = "a place seen before, as no other is left"};
        return (motive){mind_phrase(self, "to look for %s in %s", wanted, kinds[lead.quality]),
                        {room->note}};
    }
    commonsense *sense = self->commons->sense;
    const char *room_type = commonsense_kind(sense, room->type).name;
    meaning held = lead.evidence.category;
    uint64_t rate = lead.evidence.note
                        ? lead.evidence.note
                        : note_prior(sense, &self->memory.notes, room->type, held, NULL)->id;
    return (motive){
        mind_phrase(self, "to look for %s, with a chance of %.2g, since %s %s tends to hold %s",
                    wanted, lead.evidence.rate, text_article(room_type), room_type,
                    commonsense_meaning_name(sense, held)),
        {room->note, rate, note_kinship(sense, &self->memory.notes, type, held)}};
}

static progress follow_rumour(mind *self, uint32_t index, const char *in_words) {
    const rumour *heard = &self->heard.rumours.items[index];
    self->task.search.has_room = false;
    if (is_on_its_way(self, heard->place) &&
        !search_is_exhausted(&self->memory, heard->place, heard->since))
        return WORKING;
    return mind_look_through(
        self, heard->place, heard->since,
        (motive){mind_phrase(self, "to look for %s, since %s saw %s there %llu ticks ago", in_words,
                             heard->witness, names_text(&self->heard.things, index),
                             (unsigned long long)(self->memory.now - heard->seen_at)),
                 {heard->note}});
}

static bool is_unsearched(mind *self, uint32_t place) {
    return !search_is_exhausted(&self->memory, place, self->task.search.began);
}

/* For when all that lies open has been searched. */
static progress search_past_obstacles(mind *self, const char *in_words) {
    const atlas *memory = &self->memory;
    motive why = {.text = mind_phrase(self, "to look for %s, as nowhere else is left", in_words)};
    uint32_t place = mind_nearest_place(self, is_unsearched);
    if (place != NONE)
        return mind_look_through(self, place, self->task.search.began, why);
    vec_each (lock, &memory->locks) {
        const thing_memory *known = &memory->things.items[lock->thing];
        uint32_t within = atlas_place_of(memory, lock->thing);
        if (*known->seen->beyond || within == NONE || memory->places.items[within].unreachable ||
            atlas_is_with_another(memory, lock->thing) || !way_may_unlock(self, lock->thing))
            continue;
        progress arrival =
            atlas_holds_key(memory, lock) ||
                    known->seen_at < MIN(intention_whole(self)->began, memory->entered)
                ? find_named(self, known->seen->name)
                : DONE;
        return arrival == DONE ? mind_open(self, lock->thing, why) : arrival;
    }
    if (mind_await_answer(self) == WORKING)
        return WORKING;
    error_set(account_of(&self->task), "found no %s in any place that it could reach", in_words);
    way_add_excuses(self, account_of(&self->task));
    return GAVE_UP;
}

/* Passers-by are no reason to choose again, though they may be worth asking. */
static bool walks_on(mind *self, quarry wanted) {
    const hunt *search = &self->task.search;
    if (!self->has_only_met_people || wits_profile(self->agent)->is_of_0_1_0)
        return false;
    bool has_rumour = false;
    bool has_a_goal = search->has_room && is_on_its_way(self, search->room);
    for (uint32_t index = 0; index < self->heard.rumours.count; index++) {
        if (!hearsay_tells_of(&self->heard, &self->memory, index, wanted))
            continue;
        has_rumour = true;
        has_a_goal = has_a_goal || is_on_its_way(self, self->heard.rumours.items[index].place);
    }
    if (has_a_goal && !has_rumour && wits_profile(self->agent)->asks)
        ask_around(self, wanted);
    return has_a_goal;
}

static progress follow_best_lead(mind *self, quarry wanted, const char *in_words) {
    hunt *search = &self->task.search;
    atlas *memory = &self->memory;
    uint32_t told = NONE;
    int64_t *distances = atlas_distances(memory, &self->commons->routes);
    search_lead rumoured = hearsay_lead(&self->heard, memory, distances, wanted, &told);
    search_lead lead =
        search_next_place(memory, &search->shortlisted, distances, wanted.type, search->began);
    bool trusts_rumour = told != NONE && !search_is_worth_a_detour(lead, rumoured, distances);
    free(distances);
    if (trusts_rumour)
        return follow_rumour(self, told, in_words);
    if (told == NONE && wits_profile(self->agent)->asks)
        ask_around(self, wanted);
    if (search->has_room && search->room == memory->here &&
        !search_is_exhausted(memory, search->room, search->began))
        return mind_look_through(self, search->room, search->began,
                                 (motive){mind_phrase(self, "to look for %s", in_words),
                                          {memory->places.items[search->room].note}});
    if (lead.place == NONE)
        return search_past_obstacles(self, in_words);
    if (search->has_room && search->room == lead.place && is_on_its_way(self, lead.place))
        return WORKING;
    search->has_room = true;
    search->room = lead.place;
    return mind_look_through(self, lead.place, search->began,
                             explain_lead(self, lead, wanted.type, in_words));
}

progress find_by_searching(mind *self, quarry wanted, const char *in_words) {
    hunt *search = &self->task.search;
    if (!search->began)
        search->began = self->memory.now;
    if (wits_profile(self->agent)->attends)
        search->seeking = wanted.name || wanted.type == NONE
                              ? wanted.name
                              : commonsense_kind(self->commons->sense, wanted.type).name;
    progress state = walks_on(self, wanted) ? WORKING : follow_best_lead(self, wanted, in_words);
    search->seeking = NULL;
    return state;
}

static progress reach_thing(mind *self, uint32_t thing) {
    atlas *memory = &self->memory;
    const thing_memory *known = &memory->things.items[thing];
    if (is_on_its_way(self, atlas_place_of(memory, thing)))
        return WORKING;
    motive why = {mind_phrase(self, "as %s was seen there", atlas_thing_name(memory, thing)),
                  {known->note}};
    progress arrival = mind_go_to(self, atlas_place_of(memory, thing), why);
    if (arrival != DONE)
        return arrival;
    uint32_t container = atlas_closed_around(memory, thing);
    if (container == NONE)
        return DONE;
    if (mind_has_just(self, "open", false) && !atlas_lock_on(memory, container)) {
        atlas_lose_track(memory, thing);
        return mind_act(self, (wits_action){.verb = "search"}, why);
    }
    return mind_open(self, container, why);
}

static bool is_unvisited(mind *self, uint32_t place) {
    return !id_list_has(&self->task.search.visited, place);
}

/* A crowd or a long hall hides whoever is not near, so in each place it also tries to walk up to
 * them. */
progress find_person(mind *self, const char *name, bool to_speak) {
    uint32_t person = atlas_person(&self->memory, name);
    const person_memory *known = &self->memory.people.items[person];
    hunt *search = &self->task.search;
    bool has_tried = self->doing.state > DEED_UNDER_WAY && text_equal(self->doing.target, name);
    if ((to_speak ? known->in_earshot : known->in_sight) ||
        (has_tried && mind_has_just(self, "go", true)))
        return DONE;
    if (has_tried && mind_has_just(self, "go", false))
        id_list_add(&search->visited, self->memory.here);
    motive why = {.text = mind_phrase(self, "to find %s", name)};
    if (known->in_sight || is_unvisited(self, self->memory.here))
        return mind_act(self, (wits_action){"go", .target = name}, why);
    uint32_t place = known->place != NONE && is_unvisited(self, known->place)
                         ? known->place
                         : mind_nearest_place(self, is_unvisited);
    if (place != NONE)
        return mind_go_to(self, place, why);
    search->visited.count = 0;
    if (++search->sweeps == SWEEPS_FOR_AN_AGENT)
        return give_up(self, "could not find %s", name);
    return mind_act(self, (wits_action){"go", .target = name}, why);
}

progress find_named(mind *self, const char *name) {
    atlas *memory = &self->memory;
    uint32_t place = names_find(&memory->place_names, name);
    uint32_t person = names_find(&memory->person_names, name);
    uint32_t thing = names_find(&memory->thing_names, name);
    if (text_equal(name, memory->own_name))
        return DONE;
    if (place != NONE)
        return mind_go_to(self, place, (motive){.causes = {memory->places.items[place].note}});
    if (person != NONE)
        return find_person(self, name, false);
    if (thing != NONE && memory->things.items[thing].place != NONE)
        return reach_thing(self, thing);
    return find_by_searching(
        self, (quarry){thing == NONE ? NONE : memory->things.items[thing].type, name}, name);
}

/* `taken` is NULL if seeing it is enough. */
static bool would_do(mind *self, uint32_t thing, kind type, const id_list *taken) {
    const atlas *memory = &self->memory;
    const thing_memory *known = &memory->things.items[thing];
    if (known->place == NONE || !commonsense_is_a(self->commons->sense, known->type, type))
        return false;
    if (atlas_holds(memory, thing))
        return true;
    uint32_t container = memory->locks.count > 0 ? atlas_closed_around(memory, thing) : NONE;
    if (container != NONE && atlas_lock_on(memory, container) && !way_may_unlock(self, container))
        return false;
    bool may_force = way_may_clear(self, known->place);
    if ((memory->places.items[known->place].unreachable && !may_force) ||
        atlas_is_with_another(memory, thing) || (taken && mind_shuns_thing(self, thing)) ||
        (memory->ignores_experience && known->seen_at < self->task.began))
        return false;
    return !taken || !(known->seen->fixed || id_list_has(taken, thing) ||
                       id_list_has(&self->task.refused, thing));
}

int64_t mind_distance_to(const mind *self, uint32_t thing, const int64_t *distances) {
    const atlas *memory = &self->memory;
    uint32_t place = atlas_place_of(memory, thing);
    if (place != memory->here && distances)
        return distances[place];
    return id_list_has(&memory->carried, thing)
               ? 0
               : point_distance(memory->position,
                                point_from_wire(memory->things.items[thing].seen->position));
}

/* What is held comes first, then what is here, and last what is barred. */
static int64_t remoteness(const mind *self, uint32_t thing, const int64_t *distances) {
    const atlas *memory = &self->memory;
    uint32_t place = atlas_place_of(memory, thing);
    if (atlas_holds(memory, thing))
        return -1;
    return mind_distance_to(self, thing, distances) + (place == memory->here ? 0 : MAX_COORDINATE) +
           (memory->places.items[place].unreachable ? 1000 * MAX_COORDINATE : 0);
}

/* `passed` may be NULL. */
static uint32_t nearest_remembered(mind *self, kind type, const id_list *taken,
                                   const id_list *passed) {
    const atlas *memory = &self->memory;
    int64_t *distances = NULL; /* Until there is a choice. */
    uint32_t nearest = NONE;
    for (uint32_t thing = 0; thing < memory->things.count; thing++) {
        if (!would_do(self, thing, type, taken) || (passed && id_list_has(passed, thing)))
            continue;
        if (nearest != NONE && !distances)
            distances = atlas_distances(memory, &self->commons->routes);
        if (nearest == NONE ||
            remoteness(self, thing, distances) < remoteness(self, nearest, distances))
            nearest = thing;
    }
    free(distances);
    return nearest;
}

/* Inspects whatever here is of a type that the agent's glance missed. */
static progress make_out_things(mind *self) {
    const atlas *memory = &self->memory;
    vec_each (near, &memory->places.items[memory->here].inside->things)
        if (memory->things.items[*near].seen->type_unseen &&
            atlas_closed_around(memory, *near) == NONE)
            return mind_act(self,
                            (wits_action){"inspect", .target = atlas_thing_name(memory, *near)},
                            (motive){.text = "to see what it is"});
    return DONE;
}

progress find_one(mind *self, const char *type) {
    atlas *memory = &self->memory;
    kind wanted = commonsense_thing(self->commons->sense, type);
    hunt *search = &self->task.search;
    if (search->unknown == wanted && search->unknown_in == memory->edition)
        return find_by_searching(self, (quarry){wanted, NULL}, type);
    uint32_t thing = nearest_remembered(self, wanted, NULL, NULL);
    if (thing == NONE) {
        if (make_out_things(self) == WORKING)
            return WORKING;
        search->unknown = wanted;
        search->unknown_in = memory->edition;
        return find_by_searching(self, (quarry){wanted, NULL}, type);
    }
    progress arrival = reach_thing(self, thing);
    if (arrival != DONE)
        return arrival;
    const char *name = atlas_thing_name(memory, thing);
    if (memory->things.items[thing].seen_at < self->task.began &&
        !id_list_has(&memory->carried, thing))
        return mind_act(
            self, (wits_action){"inspect", .target = name},
            (motive){"to see that it is still there", {memory->things.items[thing].note}});
    error_set(account_of(&self->task), "found %s in %s", name,
              atlas_place_name(memory, memory->here));
    return DONE;
}

uint32_t mind_nearest_thing(mind *self, kind type, const id_list *taken) {
    return nearest_remembered(self, type, taken, NULL);
}

/* Others who were turned away would all make for the nearest. */
static uint32_t draw_another(mind *self, kind type, const id_list *passed) {
    uint32_t chosen = NONE;
    uint64_t seen = 0;
    vec_each (thing, &self->memory.places.items[self->memory.here].inside->things)
        if (would_do(self, *thing, type, NULL) && !id_list_has(passed, *thing) &&
            wits_random_below(self->agent, ++seen) == 0)
            chosen = *thing;
    return chosen;
}

progress find_for_use(mind *self, const char *type, const char *verb, uint32_t *thing) {
    const atlas *memory = &self->memory;
    kind wanted = commonsense_thing(self->commons->sense, type);
    id_list tried = {0};
    const setback *soonest = NULL;
    vec_each (each, &self->way.setbacks) {
        uint32_t failed =
            text_equal(each->verb, verb) ? names_find(&memory->thing_names, each->target) : NONE;
        if (failed == NONE || !would_do(self, failed, wanted, NULL))
            continue;
        vec_push(&tried, failed);
        soonest = !soonest || setback_is_final(self, soonest) ||
                          (each->until < soonest->until && !setback_is_final(self, each))
                      ? each
                      : soonest;
    }
    *thing = soonest ? draw_another(self, wanted, &tried) : NONE;
    *thing = *thing == NONE ? nearest_remembered(self, wanted, NULL, &tried) : *thing;
    vec_free(&tried);
    if (*thing == NONE && !soonest)
        return make_out_things(self) == WORKING
                   ? WORKING
                   : find_by_searching(self, (quarry){wanted, NULL}, type);
    if (*thing == NONE && memory->places.items[memory->here].inside->surveyed < memory->entered)
        return mind_act(self, (wits_action){.verb = "search"},
                        (motive){.text = mind_phrase(self, "for another %s", type)});
    *thing = *thing == NONE ? names_find(&memory->thing_names, soonest->target) : *thing;
    return reach_thing(self, *thing);
}

progress find_and_take(mind *self, const char *type, uint32_t count, id_list *taken,
                       uint32_t *thing) {
    kind wanted = commonsense_thing(self->commons->sense, type);
    id_list held = {0}; /* All but the last. */
    vec_each (each, &self->memory.carried)
        if (held.count + 1 < count && atlas_holds(&self->memory, *each) &&
            would_do(self, *each, wanted, taken))
            vec_push(&held, *each);
    *thing = nearest_remembered(self, wanted, taken, &held);
    vec_each (each, &held)
        id_list_add(taken, *each);
    vec_free(&held);
    if (*thing == NONE && make_out_things(self) == WORKING)
        return WORKING;
    bool has_had_one = false;
    vec_each (earlier, taken)
        has_had_one |= commonsense_is_a(self->commons->sense,
                                        self->memory.things.items[*earlier].type, wanted);
    if (*thing == NONE)
        return find_by_searching(self, (quarry){wanted, NULL},
                                 has_had_one ? mind_phrase(self, "further %s", type) : type);
    if (atlas_holds(&self->memory, *thing)) {
        id_list_add(taken, *thing);
        return DONE;
    }
    progress arrival = reach_thing(self, *thing);
    if (arrival != DONE)
        return arrival;
    const thing_memory *known = &self->memory.things.items[*thing];
    return mind_act(self, (wits_action){"take", .target = atlas_thing_name(&self->memory, *thing)},
                    (motive){mind_phrase(self, "as the nearest %s that it knows of", type),
                             {known->note, note_is_a(self->commons->sense, &self->memory.notes,
                                                     known->type, wanted)}});
}
