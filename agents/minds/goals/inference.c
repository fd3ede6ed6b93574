#include "agents/minds/goals/pattern.h"
#include "common/base/text.h"
#include "common/logic/scene.h"
#include "common/wire/wire.h"
#include <math.h>

/* Two types are of one kind if a class lies at most this far above both. */
enum { NEAREST_CLASSES = 4 };

typedef struct {
    player *items; /* The first have the fixed roles. */
    size_t count;
} troupe;

static const Wits__Thing *thing_named(Wits__Thing *const *things, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (text_equal(things[i]->name, name))
            return things[i];
    return NULL;
}

static player player_named(const Wits__Deed *deed, const char *name) {
    return (player){thing_named(deed->before, deed->n_before, name),
                    thing_named(deed->after, deed->n_after, name)};
}

static uint32_t role_of(const player *cast, size_t count, constant name) {
    for (uint32_t role = 0; name.kind == CONSTANT_ATOM && role < count; role++) {
        const Wits__Thing *who = cast[role].before ? cast[role].before : cast[role].after;
        if (who && text_equal(who->name, name.atom))
            return role;
    }
    return NONE;
}

static const char *place_of(const Wits__Deed *deed) {
    const Wits__Thing *doer = player_named(deed, deed->agent).before;
    return doer ? doer->place : "";
}

static troupe list_players(arena *memory, const Wits__Deed *deed) {
    troupe all = {0};
    const char *fixed[FIXED_ROLES] = {deed->agent, deed->target, deed->other, place_of(deed)};
    for (size_t i = 0; i < FIXED_ROLES + deed->n_before + deed->n_after; i++) {
        size_t k = i - FIXED_ROLES;
        const char *name =
            i < FIXED_ROLES
                ? fixed[i]
                : (k < deed->n_before ? deed->before[k] : deed->after[k - deed->n_before])->name;
        if (i < FIXED_ROLES || role_of(all.items, all.count, constant_atom(name)) == NONE)
            arena_append(memory, all.items, all.count, player_named(deed, name));
    }
    return all;
}

/* The aspects of a player, one by one. NULL past the last. Some may come twice. */
static const char *aspect_at(player who, size_t index) {
    static const char *const plain[] = {ASPECT_GONE, ASPECT_IN, ASPECT_ON,
                                        "type",      "color",   ASPECT_LID};
    if (index < COUNT_OF(plain))
        return plain[index];
    index -= COUNT_OF(plain);
    size_t earlier = who.before ? who.before->n_attributes : 0;
    if (index < earlier)
        return who.before->attributes[index]->name;
    return who.after && index - earlier < who.after->n_attributes
               ? who.after->attributes[index - earlier]->name
               : NULL;
}

static bool is_nothing(constant value) {
    return constant_equal(value, constant_atom(""));
}

static bool has_changed(player who, const char *aspect) {
    if (!who.after || text_equal(aspect, ASPECT_GONE))
        return who.before && !who.after && text_equal(aspect, ASPECT_GONE);
    constant now = aspect_of(who.after, aspect);
    /* Of `in` and `on`, the one that it has come to says it all. */
    return !constant_equal(aspect_of(who.before, aspect), now) &&
           !(*aspect == ' ' && is_nothing(now));
}

static size_t count_changes(troupe all) {
    size_t count = 0;
    vec_each (who, &all)
        for (size_t i = 0; aspect_at(*who, i); i++)
            count += has_changed(*who, aspect_at(*who, i));
    return count;
}

static uint32_t find_feature(const pattern *self, uint32_t role, const char *aspect,
                             bool is_effect) {
    for (uint32_t i = 0; i < self->features.count; i++)
        if (self->features.items[i].role == role &&
            self->features.items[i].is_effect == is_effect &&
            text_equal(self->features.items[i].aspect, aspect))
            return i;
    return NONE;
}

static feature *add_feature(pattern *self, uint32_t role, const char *aspect, constant value) {
    bool is_a_word = text_is_among(aspect, WORDS("type", "color", ASPECT_LID, ASPECT_GONE));
    feature added = {role,
                     aspect,
                     value,
                     is_a_word ? NONE : role_of(self->roles, self->role_count, value),
                     .is_constant = true,
                     .is_present = true,
                     .copies = NONE,
                     .shifts = NONE};
    number_of(value, &added.least);
    added.most = added.least;
    arena_append(self->memory, self->features.items, self->features.count, added);
    return &self->features.items[self->features.count - 1];
}

static void add_conditions(pattern *self, uint32_t role) {
    player who = self->roles[role];
    const char *aspect;
    for (size_t i = 0; who.before && (aspect = aspect_at(who, i)); i++) {
        bool is_own_looks =
            role == VARIABLE_AGENT && text_is_among(aspect, WORDS("type", "color", ASPECT_IN));
        constant value = aspect_of(who.before, aspect);
        if (!is_own_looks && !is_nothing(value) && find_feature(self, role, aspect, false) == NONE)
            add_feature(self, role, aspect, value);
    }
}

static void add_effects(pattern *self, uint32_t role) {
    player who = self->roles[role];
    const char *aspect;
    for (size_t i = 0; (aspect = aspect_at(who, i)); i++) {
        if (!has_changed(who, aspect) || find_feature(self, role, aspect, true) != NONE)
            continue;
        feature *effect = add_feature(self, role, aspect, aspect_of(who.after, aspect));
        effect->is_effect = true;
        double before;
        if (number_of(aspect_of(who.before, aspect), &before) &&
            effect->value.kind != CONSTANT_ATOM) {
            effect->shifts = find_feature(self, role, aspect, false);
            effect->step = effect->least - before;
        }
        for (uint32_t k = 0;
             *aspect != ' ' && effect->copies == NONE && !self->features.items[k].is_effect; k++)
            if (constant_equal(self->features.items[k].value, effect->value) &&
                *self->features.items[k].aspect != ' ')
                effect->copies = k;
    }
}

static unsigned likeness(const pattern *self, uint32_t role, const player *cast) {
    enum { OF_AN_EFFECT = 100, OF_A_PLACING = 5, OF_A_TYPE = 3 };
    unsigned score = 0;
    vec_each (each, &self->features) {
        if (each->role != role || each->is_denied)
            continue;
        bool fits = feature_fits(self, each, cast);
        if (each->is_effect)
            score += (fits || has_changed(cast[role], each->aspect)) && cast[VARIABLE_AGENT].after
                         ? OF_AN_EFFECT
                         : 0;
        else if (fits && each->is_constant)
            score += each->names < ROLE_HERE            ? OF_A_PLACING
                     : text_equal(each->aspect, "type") ? OF_A_TYPE
                                                        : 1;
    }
    return score;
}

/* Gives each role its player in another deed, the likeliest pair first. */
static player *cast_deed(const pattern *self, const Wits__Deed *deed) {
    troupe all = list_players(self->memory, deed);
    player *cast = arena_new(self->memory, self->role_count, sizeof *cast);
    assert(all.items);
    memcpy(cast, all.items, FIXED_ROLES * sizeof *cast);
    for (;;) {
        unsigned best = 0;
        uint32_t best_role = NONE;
        player *best_player = NULL;
        for (uint32_t role = FIXED_ROLES; role < self->role_count; role++) {
            for (player *who = all.items + FIXED_ROLES;
                 who < all.items + all.count && !cast[role].before && !cast[role].after; who++) {
                cast[role] = *who;
                unsigned score =
                    !who->before == !self->roles[role].before ? likeness(self, role, cast) : 0;
                cast[role] = (player){0};
                best_role = score > best ? role : best_role;
                best_player = score > best ? who : best_player;
                best = MAX(best, score);
            }
        }
        if (!best_player)
            return cast;
        cast[best_role] = *best_player;
        *best_player = (player){0};
    }
}

/* NULL if the two are not of one kind. */
static const char *common_class(const pattern *self, const char *one, const char *other) {
    taxonomy sense = self->common_sense;
    text_list classes[2] = {{0}};
    const char *found = NULL;
    if (!sense.is_a || !*other)
        return NULL;
    if (sense.is_a(sense.context, one, other))
        return other;
    sense.list_classes(sense.context, one, &classes[0]);
    sense.list_classes(sense.context, other, &classes[1]);
    for (size_t i = 0; !found && i < MIN(classes[0].count, NEAREST_CLASSES); i++)
        for (size_t k = 0; k < MIN(classes[1].count, NEAREST_CLASSES); k++)
            if (text_equal(classes[0].items[i], classes[1].items[k]) &&
                sense.is_a(sense.context, one, classes[0].items[i]) &&
                sense.is_a(sense.context, other, classes[0].items[i]))
                found = classes[0].items[i];
    vec_free(&classes[0]);
    vec_free(&classes[1]);
    return found;
}

static void widen_condition(pattern *self, feature *each, const player *cast) {
    constant seen = aspect_of(cast[each->role].before, each->aspect);
    double number;
    each->is_present &= !is_nothing(seen) && *each->aspect != ' ';
    if (number_of(seen, &number)) {
        each->least = MIN(each->least, number);
        each->most = MAX(each->most, number);
    }
    if (!each->is_constant || feature_fits(self, each, cast))
        return;
    const char *wider = text_equal(each->aspect, "type") && feature_is_stated(self, each)
                            ? common_class(self, each->value.atom, seen.atom)
                            : NULL;
    each->is_constant = wider != NULL;
    each->value = wider ? constant_atom(wider) : each->value;
}

static void widen_effect(const pattern *self, feature *each, const player *cast) {
    constant seen = aspect_of(cast[each->role].after, each->aspect);
    const feature *source = each->copies == NONE ? NULL : &self->features.items[each->copies];
    double before;
    double after;
    each->is_constant &= feature_fits(self, each, cast);
    if (source && (is_nothing(seen) ||
                   !constant_equal(seen, aspect_of(cast[source->role].before, source->aspect))))
        each->copies = NONE;
    if (!number_of(aspect_of(cast[each->role].before, each->aspect), &before) ||
        !number_of(seen, &after) || fabs(after - before - each->step) > 1e-9)
        each->shifts = NONE;
}

static bool is_explained(const pattern *self, const player *cast) {
    vec_each (each, &self->features)
        if (feature_is_stated(self, each) && each->is_constant && !feature_fits(self, each, cast))
            return true;
    return false;
}

/* Brings in what the failure lacked, and every success had. */
static void find_missed_conditions(pattern *self, const player *cast) {
    vec_each (each, &self->features) {
        double number;
        bool is_a_number = !each->is_effect && !each->is_constant && each->is_present &&
                           each->value.kind != CONSTANT_ATOM &&
                           number_of(aspect_of(cast[each->role].before, each->aspect), &number);
        bool is_missing = !each->is_effect && each->is_constant && each->names != ROLE_HERE &&
                          !feature_fits(self, each, cast);
        each->has_floor |= is_a_number && number < each->least;
        each->has_ceiling |= is_a_number && number > each->most;
        each->is_needed |= is_missing;
    }
}

/* Denies what the failure had, and no success. */
static void find_hindrances(pattern *self, const player *cast, player *const *successes,
                            size_t count) {
    const char *aspect;
    for (uint32_t role = 0; role < self->role_count; role++) {
        for (size_t i = 0;
             cast[role].before && self->roles[role].before && (aspect = aspect_at(cast[role], i));
             i++) {
            constant value = aspect_of(cast[role].before, aspect);
            bool is_new = value.kind == CONSTANT_ATOM && *value.atom &&
                          !text_is_among(aspect, WORDS("type", ASPECT_IN, ASPECT_ON));
            for (size_t k = 0; k < count; k++)
                is_new &= successes[k][role].before &&
                          !constant_equal(aspect_of(successes[k][role].before, aspect), value);
            if (is_new) {
                feature *denied = add_feature(self, role, aspect, value);
                denied->is_denied = denied->is_needed = true;
                denied->names = NONE;
            }
        }
    }
}

static const Wits__Deed *choose_pattern(pattern *self, Wits__Deed *const *deeds, size_t count) {
    const Wits__Deed *chosen = NULL;
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        troupe all = list_players(self->memory, deeds[i]);
        if (!deeds[i]->succeeded || (chosen && count_changes(all) <= most))
            continue;
        chosen = deeds[i];
        most = count_changes(all);
        self->roles = all.items;
        self->role_count = all.count;
    }
    for (uint32_t role = 0; role < self->role_count; role++)
        add_conditions(self, role);
    for (uint32_t role = 0; role < self->role_count; role++)
        add_effects(self, role);
    return chosen;
}

Wits__Skill *skill_infer(arena *memory, taxonomy common_sense, Wits__Deed *const *deeds,
                         size_t count) {
    pattern found = {memory, common_sense};
    const Wits__Deed *first = choose_pattern(&found, deeds, count);
    if (!first)
        return NULL;
    player **successes = NULL;
    player **failures = NULL;
    size_t success_count = 0;
    size_t failure_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!deeds[i]->succeeded)
            continue;
        player *cast = deeds[i] == first ? found.roles : cast_deed(&found, deeds[i]);
        arena_append(memory, successes, success_count, cast);
        vec_each (each, &found.features) {
            if (each->is_effect)
                widen_effect(&found, each, cast);
            else
                widen_condition(&found, each, cast);
        }
    }
    for (size_t i = 0; i < count; i++)
        found.has_moved |= deeds[i]->succeeded && !text_equal(place_of(deeds[i]), place_of(first));
    for (size_t i = 0; i < count; i++) {
        if (deeds[i]->succeeded)
            continue;
        player *cast = cast_deed(&found, deeds[i]);
        arena_append(memory, failures, failure_count, cast);
        if (is_explained(&found, cast))
            continue;
        find_missed_conditions(&found, cast);
        find_hindrances(&found, cast, successes, success_count);
    }
    Wits__Skill *skill = wire_new(memory, skill);
    skill->verb = first->verb;
    skill->ticks = first->ticks;
    skill->successes = (uint32_t)success_count;
    pattern_describe(&found, failures, failure_count, skill);
    return skill;
}
