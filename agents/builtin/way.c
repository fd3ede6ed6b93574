/* Getting to a place past closed doors, locks, full rooms and harm. No task knows of them: it sees
 * its walk go on, or fail. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"

/* Within one intention. */
enum { MOST_HARMS = 3 };

/* A door that will not open, or a place that is not to be entered yet. */
typedef struct {
    uint32_t place, beyond, door; /* The last two are NONE for a place. */
    uint64_t until;
    bool is_harm, is_final;
    const char *reason;
    uint64_t note;
} obstacle;

typedef struct {
    obstacle *items;
    size_t count;
    bool heeds_only_final; /* For the search under way. */
} obstacle_list;

/* It rises with whatever could make a lock worth another try. */
static uint64_t extent_of_knowledge(const mind *self) {
    uint64_t extent = self->memory.things.count + self->heard.rumours.count +
                      (self->skills ? self->skills->revision : 0);
    vec_each (place, &self->memory.places)
        extent += place->visits > 0;
    return extent;
}

static dead_end *dead_end_at(const mind *self, uint32_t thing) {
    vec_each (each, &self->way.dead_ends)
        if (each->thing == thing)
            return each;
    return NULL;
}

void way_give_up_on_lock(mind *self, uint32_t thing, const char *reason) {
    if (!dead_end_at(self, thing))
        vec_push(&self->way.dead_ends, (dead_end){thing});
    dead_end_at(self, thing)->knowledge = extent_of_knowledge(self);
    text_replace(&dead_end_at(self, thing)->reason, reason);
}

/* Why it will not open as things are, or NULL. Someone may have opened a door since it last looked.
 */
static const char *why_shut(mind *self, uint32_t thing) {
    const thing_memory *known = &self->memory.things.items[thing];
    const lock_memory *lock = atlas_lock_on(&self->memory, thing);
    const setback *tried = setback_find(self, "open", known->seen->name, "");
    if (known->seen->lid != WITS__LID__LID_CLOSED || known->place == NONE)
        return NULL;
    if (lock && !atlas_holds_key(&self->memory, lock) &&
        known->seen_at >= MIN(intention_whole(self)->began, self->memory.entered))
        return mind_phrase(self, "%s is locked, and takes %s", known->seen->name, lock->key);
    bool is_stuck = tried && tried->cause == FAILURE_OF_CONDITION &&
                    (*known->seen->beyond || know_how_find(mind_skills(self), "open") != NONE);
    return is_stuck ? mind_phrase(self, "%s will not open: %s", known->seen->name, tried->reason)
                    : NULL;
}

static bool is_worth_trying(mind *self, uint32_t thing) {
    for (size_t depth = 0; intention_at(self, depth); depth++)
        if (intention_at(self, depth)->opens_lock && intention_at(self, depth)->lock == thing)
            return false;
    const dead_end *before = dead_end_at(self, thing);
    return !self->ongoing && (!before || before->knowledge != extent_of_knowledge(self));
}

bool way_may_unlock(mind *self, uint32_t thing) {
    const setback *tried = setback_find(self, "open", atlas_thing_name(&self->memory, thing), "");
    if (why_shut(self, thing))
        return is_worth_trying(self, thing);
    return atlas_lock_on(&self->memory, thing) && !(tried && setback_is_final(self, tried));
}

static obstacle obstacle_of_door(mind *self, uint32_t door, const char *reason) {
    const thing_memory *known = &self->memory.things.items[door];
    const dead_end *before = dead_end_at(self, door);
    const lock_memory *lock = atlas_lock_on(&self->memory, door);
    /* That it has found no such key goes without saying. */
    bool says_more =
        before && !(lock && strstr(before->reason, mind_phrase(self, "found no %s,", lock->key)));
    return (obstacle){known->place,
                      names_find(&self->memory.place_names, known->seen->beyond),
                      door,
                      .is_final = !is_worth_trying(self, door),
                      says_more ? mind_phrase(self, "%s; %s", reason, before->reason) : reason,
                      lock ? lock->note : known->note};
}

static void add_door(mind *self, obstacle_list *all, uint32_t thing) {
    const char *reason = thing != NONE && *self->memory.things.items[thing].seen->beyond
                             ? why_shut(self, thing)
                             : NULL;
    if (reason)
        arena_append(&self->commons->step_memory, all->items, all->count,
                     obstacle_of_door(self, thing, reason));
}

static obstacle_list list_obstacles(mind *self) {
    const atlas *memory = &self->memory;
    arena *scratch = &self->commons->step_memory;
    obstacle_list all = {0};
    vec_each (lock, &memory->locks)
        add_door(self, &all, lock->thing);
    vec_each (each, &self->way.setbacks) {
        if (text_equal(each->verb, "open") && each->cause != FAILURE_LOCKED)
            add_door(self, &all, names_find(&memory->thing_names, each->target));
        if (each->closed_place != NONE && setback_holds(self, each))
            arena_append(scratch, all.items, all.count,
                         (obstacle){each->closed_place, NONE, NONE, each->until,
                                    .is_final = setback_is_final(self, each),
                                    each->cause == FAILURE_FULL
                                        ? mind_phrase(self, "%s is full",
                                                      atlas_place_name(memory, each->closed_place))
                                        : each->reason});
    }
    vec_each (each, &self->way.hazards)
        if (each->place != NONE && each->place != memory->here && hazard_holds(self, each))
            arena_append(scratch, all.items, all.count,
                         (obstacle){each->place, NONE, NONE, each->until, true,
                                    self->task.harms >= MOST_HARMS,
                                    mind_phrase(self, "it keeps out of %s, because of %s",
                                                atlas_place_name(memory, each->place), each->what),
                                    each->note});
    return all;
}

static const obstacle *obstacle_at(const obstacle_list *all, const doorway *door) {
    vec_each (each, all) {
        bool is_there = each->door == NONE
                            ? each->place == door->to
                            : (each->place == door->from && each->beyond == door->to) ||
                                  (each->place == door->to && each->beyond == door->from);
        if (is_there && (each->is_final || !all->heeds_only_final))
            return each;
    }
    return NULL;
}

bool way_is_plain(mind *self, const doorway *door) {
    obstacle_list all = list_obstacles(self);
    return !obstacle_at(&all, door);
}

static bool is_barred(void *context, const doorway *door) {
    return obstacle_at(context, door) != NULL;
}

/* The route finder is shared, and must be left without obstacles. */
static void heed(mind *self, obstacle_list *all) {
    self->commons->routes.is_barred = all ? is_barred : NULL;
    self->commons->routes.context = all;
}

/* On the agent's own map. `heeded` may be NULL. */
static bool find_route(mind *self, uint32_t place, obstacle_list *heeded, id_list *out) {
    const atlas *memory = &self->memory;
    heed(self, heeded);
    bool is_found = route_find(&self->commons->routes, &memory->doors, memory->here,
                               memory->position, place, out) != UNREACHABLE;
    heed(self, NULL);
    return is_found;
}

static const obstacle *first_along(const mind *self, const obstacle_list *all,
                                   const id_list *route) {
    vec_each (door, route)
        if (obstacle_at(all, &self->memory.doors.doorways.items[*door]))
            return obstacle_at(all, &self->memory.doors.doorways.items[*door]);
    return NULL;
}

/* What stopped the last walk to a place, if it is still there. */
static const obstacle *obstacle_met(const mind *self, const obstacle_list *all, uint32_t place) {
    const setback *stop = setback_find(self, "go", atlas_place_name(&self->memory, place), "");
    vec_each (each, all)
        if (each->door == NONE ? each->place == place || (stop && each->place == stop->closed_place)
                               : stop && each->door == stop->closed_door)
            return each;
    return NULL;
}

/* For a barred place: the first on a way that may yet be cleared, or else one that is final. */
static const obstacle *obstacle_to(mind *self, uint32_t place) {
    obstacle_list all = list_obstacles(self);
    id_list route = {0};
    all.heeds_only_final = true;
    all.heeds_only_final = !find_route(self, place, &all, &route);
    if (all.heeds_only_final)
        find_route(self, place, NULL, &route);
    const obstacle *first = first_along(self, &all, &route);
    vec_free(&route);
    return first ? first : obstacle_met(self, &all, place);
}

bool way_may_clear(mind *self, uint32_t place) {
    const obstacle *first = id_list_has(&self->way.barred, place) ? obstacle_to(self, place) : NULL;
    return first && !first->is_final;
}

static int64_t *measure_routes(mind *self, obstacle_list *heeded) {
    const atlas *memory = &self->memory;
    int64_t *distances =
        arena_new(&self->commons->step_memory, memory->places.count, sizeof *distances);
    heed(self, heeded);
    route_distances(&self->commons->routes, &memory->doors, memory->here, memory->position,
                    distances, memory->places.count);
    heed(self, NULL);
    return distances;
}

void way_review(mind *self) {
    atlas *memory = &self->memory;
    obstacle_list all = list_obstacles(self);
    if (all.count == 0 && self->way.barred.count == 0)
        return;
    vec_each (place, &self->way.barred)
        memory->places.items[*place].unreachable = false;
    self->way.barred.count = 0;
    memory->edition++;
    const int64_t *if_open = measure_routes(self, NULL);
    const int64_t *as_it_is = measure_routes(self, &all);
    for (uint32_t place = 0; place < memory->places.count; place++) {
        if (memory->places.items[place].unreachable || as_it_is[place] != UNREACHABLE ||
            (if_open[place] == UNREACHABLE && !obstacle_met(self, &all, place)))
            continue;
        memory->places.items[place].unreachable = true;
        vec_push(&self->way.barred, place);
    }
}

static progress unlock(mind *self, uint32_t thing, uint32_t bars, const char *reason,
                       uint64_t cause) {
    arena *memory = &self->commons->step_memory;
    buffer name = {0};
    print_value(&name, constant_atom(atlas_thing_name(&self->memory, thing)));
    Wits__Task *task = wire_new(memory, task);
    task->kind_case = WITS__TASK__KIND_ACHIEVE;
    task->achieve = wire_new(memory, goal);
    task->achieve->query = arena_format(memory, "open(%s)", buffer_text(&name));
    task->title = arena_format(memory, "open %s", atlas_thing_name(&self->memory, thing));
    vec_free(&name);
    intention *part = mind_begin_part(self, task);
    if (!part)
        return GAVE_UP;
    Wits__Note *note = mind_remark(
        self, WITS__SOURCE__SOURCE_REASONED,
        mind_phrase(self, "%s is in its way: %s", atlas_thing_name(&self->memory, thing), reason));
    notebook_add_cause(&self->memory.notes, note, cause);
    notebook_add_cause(&self->memory.notes, note, goal_so_far(&self->task)->plan_note);
    part->note = note->id;
    part->opens_lock = true;
    part->lock = thing;
    part->lock_bars = bars;
    /* Where this task has looked, the key is not. */
    part->search.began = self->task.search.began ? self->task.search.began : self->task.began;
    return WORKING;
}

progress mind_open(mind *self, uint32_t thing, motive why) {
    const char *reason = why_shut(self, thing);
    if (!reason)
        return mind_act(
            self, (wits_action){"open", .target = atlas_thing_name(&self->memory, thing)}, why);
    obstacle shut = obstacle_of_door(self, thing, reason);
    if (shut.is_final)
        return give_up(self, "%s", shut.reason);
    return unlock(self, thing, NONE, reason, shut.note);
}

const char *way_closed_door(const mind *self, uint32_t place) {
    const atlas *memory = &self->memory;
    vec_each (thing, &memory->places.items[memory->here].inside->things) {
        const Wits__Thing *seen = memory->things.items[*thing].seen;
        if (*seen->beyond && seen->lid == WITS__LID__LID_CLOSED &&
            (place == NONE || text_equal(seen->beyond, atlas_place_name(memory, place))))
            return seen->name;
    }
    return NULL;
}

static progress act_on_the_way(mind *self, wits_action action, const char *goal, motive why) {
    progress state = mind_act(self, action, why);
    if (self->doing.state == DEED_UNDER_WAY && text_equal(self->doing.target, action.target))
        text_replace(&self->doing.clears_way_to, goal);
    return state;
}

/* One that avoids every harm that it remembers, even those that may have passed. False if it
 * remembers none. Its map may be wrong about which way the world would take. */
static bool find_safe_route(mind *self, uint32_t place, obstacle_list all, id_list *out) {
    obstacle_list wary = {0};
    arena *scratch = &self->commons->step_memory;
    vec_each (each, &self->way.hazards)
        if (each->place != NONE && each->place != self->memory.here)
            arena_append(scratch, wary.items, wary.count, (obstacle){each->place, NONE, NONE});
    if (wary.count == 0)
        return false;
    vec_each (each, &all)
        arena_append(scratch, wary.items, wary.count, *each);
    return find_route(self, place, &wary, out);
}

/* The world would take the shortest way, so a way round is walked from door to door. */
static progress walk_to(mind *self, uint32_t place, motive why) {
    const char *name = atlas_place_name(&self->memory, place);
    if (self->doing.state == DEED_UNDER_WAY && self->doing.clears_way_to &&
        text_equal(self->doing.clears_way_to, name))
        return WORKING;
    obstacle_list all = list_obstacles(self);
    id_list route = {0};
    bool is_wary = find_safe_route(self, place, all, &route);
    bool has_route = !is_wary && (all.count > 0 || way_closed_door(self, NONE)) &&
                     find_route(self, place, NULL, &route);
    bool goes_round =
        is_wary ||
        (has_route && (first_along(self, &all, &route) || obstacle_met(self, &all, place)) &&
         find_route(self, place, &all, &route));
    uint32_t next = route.count > 0 ? self->memory.doors.doorways.items[*route.items].to : place;
    const char *door = route.count > 0 ? way_closed_door(self, next) : NULL;
    vec_free(&route);
    if (door)
        return act_on_the_way(self, (wits_action){"open", .target = door}, name,
                              (motive){mind_phrase(self, "to get to %s", name), {why.causes[0]}});
    /* Even the next room may be nearer by another way, so it names the door too. */
    const char *stage = atlas_place_name(&self->memory, next);
    if (goes_round && next != place)
        return act_on_the_way(
            self, (wits_action){"go", stage, stage}, name,
            (motive){mind_phrase(self, "on a way round to %s", name), {why.causes[0]}});
    return mind_act(self, (wits_action){"go", name, goes_round ? name : ""}, why);
}

progress mind_go_to(mind *self, uint32_t place, motive why) {
    const char *name = atlas_place_name(&self->memory, place);
    /* The last step, in from the door, is worth finishing. */
    if (self->memory.here == place)
        return mind_is_going(self) && text_equal(self->doing.target, name) ? WORKING : DONE;
    const obstacle *first = id_list_has(&self->way.barred, place) ? obstacle_to(self, place) : NULL;
    if (!first && self->memory.places.items[place].unreachable)
        return give_up(self, "there is no way to %s", name);
    if (first && first->is_final)
        return give_up(self, "cannot get to %s: %s", name, first->reason);
    if (first && first->door != NONE)
        return unlock(self, first->door, place, first->reason, first->note);
    /* A reaction may well be meant to deal with the harm. */
    if (first && !(first->is_harm && self->task.purpose == FOR_A_REACTION))
        return mind_pause(self, first->until,
                          (motive){mind_phrase(self, "as %s", first->reason), {first->note}});
    return walk_to(self, place, why);
}

progress mind_stay_at(mind *self, uint32_t place) {
    bool is_open = !self->memory.places.items[place].unreachable || way_may_clear(self, place);
    return is_open && mind_go_to(self, place, (motive){.text = "to be where it was"}) == WORKING
               ? WORKING
               : DONE;
}

void way_add_excuses(mind *self, error *account) {
    enum { MOST_EXCUSES = 16 };
    obstacle_list all = list_obstacles(self);
    vec_each (each, &self->way.dead_ends)
        if (!*self->memory.things.items[each->thing].seen->beyond && why_shut(self, each->thing))
            arena_append(&self->commons->step_memory, all.items, all.count,
                         obstacle_of_door(self, each->thing, why_shut(self, each->thing)));
    unsigned count = 0;
    vec_each (each, &all)
        if (each->is_final && !self->task.opens_lock && !strstr(account->message, each->reason) &&
            count++ < MOST_EXCUSES)
            error_append(account, "; %s", each->reason);
}

static void open_door(mind *self, const char *door) {
    const char *goal = mind_phrase(
        self, "%s", self->doing.clears_way_to ? self->doing.clears_way_to : self->doing.target);
    act_on_the_way(self, (wits_action){"open", .target = door}, goal,
                   (motive){.text = mind_phrase(self, "to get to %s", goal)});
}

static void take_stop(mind *self, const Wits__Outcome *outcome) {
    const atlas *memory = &self->memory;
    setback *stop = setback_find(self, "go", self->doing.target, "");
    failure cause = self->doing.cause;
    if (cause == FAILURE_CLOSED && *outcome->obstacle) {
        stop->closed_door = names_find(&memory->thing_names, outcome->obstacle);
        if (stop->closed_door == NONE || !why_shut(self, stop->closed_door))
            open_door(self, outcome->obstacle);
    } else if (cause != FAILURE_NOT_HERE && cause != FAILURE_NO_WAY_THERE) {
        stop->closed_place = names_find(
            &memory->place_names, *outcome->obstacle ? outcome->obstacle : self->doing.target);
    }
}

void way_take_outcome(mind *self, const Wits__Outcome *outcome) {
    deed *ended = &self->doing;
    if (mind_has_just(self, "go", false)) {
        take_stop(self, outcome);
    } else if (ended->clears_way_to &&
               ended->state == DEED_FAILED) { /* To the task, its walk has. */
        text_replace(&ended->verb, "go");
        text_replace(&ended->target, ended->clears_way_to);
    } else if (ended->clears_way_to) {
        ended->state = DEED_NONE;
    }
}
