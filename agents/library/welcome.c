#include "welcome.h"

#include "agents/builtin/mind.h"
#include "agents/minds/places/classify.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/base/text.h"
#include "common/logic/encoding.h"
#include "common/yaml/read.h"
#include "message_tree.h"
#include "scenario/scenario.h"

void *decode_checked(arena *memory, const ProtobufCMessageDescriptor *type, wits_bytes encoded,
                     error *err) {
    slice bytes = {encoded.data, encoded.size};
    void *message = NULL;
    if (bytes.size > FRAME_SOFT_LIMIT_BYTES)
        error_set(err, "it has more than %zu bytes", FRAME_SOFT_LIMIT_BYTES);
    else if ((bytes.size == 0 || check_given(bytes.bytes, "its data", err)) &&
             wire_check(type, bytes, err)) {
        message = wire_decode_message(memory, type, bytes);
        if (!message)
            error_set(err, "it is not protobuf of that type");
    }
    if (!message)
        error_prefix(err, "the %s is refused: ", type->short_name);
    return message;
}

static bool check_theory(const Wits__OwnTheory *own, error *err) {
    if (!own->theory)
        return fail(err, "a theory has no rules; give them under its key `theory`");
    symbols words;
    theory rules = {0};
    logic_fault fault;
    symbols_init(&words);
    bool is_sound = theory_from_wire(&rules, &words, own->theory, &fault);
    theory_free(&rules);
    symbols_free(&words);
    return is_sound || fail(err, "a theory is refused: %s", fault.cause.message);
}

static bool check_task(const Wits__Task *task, error *err) {
    return task_check(task, err) &&
           (task->kind_case != WITS__TASK__KIND_REVISE || check_theory(task->revise, err));
}

static bool check_profile(const Wits__Profile *profile, error *err) {
    for (size_t i = 0; i < profile->n_tasks; i++) {
        if (!check_task(profile->tasks[i], err)) {
            error_prefix(err, "task %zu: ", i + 1);
            return false;
        }
    }
    for (size_t i = 0; i < profile->n_skills; i++)
        if (!skill_check(profile->skills[i], err))
            return false;
    for (size_t i = 0; i < profile->n_reactions; i++)
        if (!check_task(profile->reactions[i]->task, err))
            return false;
    for (size_t i = 0; i < profile->n_routine; i++)
        if (!check_task(profile->routine[i]->task, err))
            return false;
    const double highest_rate = 1e12;
    for (size_t i = 0; i < profile->n_seen; i++) {
        for (size_t k = 0; k < profile->seen[i]->n_things; k++) {
            double rate = profile->seen[i]->things[k]->value;
            if (rate < 0 || rate > highest_rate)
                return fail(err, "a rate under `seen` must be from 0 to %g", highest_rate);
        }
    }
    if (*profile->classify && !classifier_rule_named(profile->classify, &(classifier_rule){0}))
        return fail(err, "no rule for classifying is named \"%.200s\"", profile->classify);
    return !profile->theory || check_theory(profile->theory, err);
}

static Wits__Seat **find_seat(const Wits__Welcome *welcome, const char *name, error *err) {
    for (size_t i = 0; i < welcome->n_seats; i++)
        if (name ? text_equal(welcome->seats[i]->name, name) : welcome->n_seats == 1)
            return &welcome->seats[i];
    if (name)
        error_set(err, "the Welcome has no seat named \"%.200s\"", name);
    else
        error_set(err, "the Welcome has %zu seats, and none was named", welcome->n_seats);
    return NULL;
}

const Wits__Welcome *welcome_for_seat(arena *memory, wits_bytes encoded, const char *seat,
                                      error *err) {
    Wits__Welcome *welcome = decode_checked(memory, &wits__welcome__descriptor, encoded, err);
    Wits__Seat **found = welcome ? find_seat(welcome, seat, err) : NULL;
    if (!found)
        return NULL;
    if ((*found)->profile >= welcome->n_profiles) {
        error_set(err, "the Welcome lacks the profile of %s", (*found)->name);
        return NULL;
    }
    /* The other seats' profiles would only be saved with the mind. */
    welcome->profiles += (*found)->profile;
    welcome->n_profiles = 1;
    (*found)->profile = 0;
    welcome->seats = found;
    welcome->n_seats = 1;
    Wits__Profile *profile = welcome->profiles[0];
    if (!profile->temperament)
        profile->temperament = wire_new(memory, temperament);
    return check_profile(profile, err) ? welcome : NULL;
}

static bool read_types(arena *memory, const node *types, Wits__Welcome *welcome, error *err) {
    for (size_t i = 0; i < node_item_count(types); i++) {
        Wits__TypeDefinition *type =
            message_from_tree(memory, &wits__type_definition__descriptor, node_item(types, i), err);
        if (!type)
            return false;
        wire_append(memory, welcome, types, type);
    }
    return true;
}

static bool read_profile(arena *memory, const char *text, Wits__Welcome *welcome, error *err) {
    const node *root = tree_parse(memory, "profile", text_slice(text), err);
    if (!root || !node_check_map(root, "a profile", err) ||
        !read_types(memory, node_get(root, "types"), welcome, err))
        return false;
    const node *fields = root;
    const char *const *read_apart =
        WORDS("types", "tasks", "actions", "attributes", "reacts", "routine", "rules", "clock");
    while (root->kind == NODE_MAP && *read_apart)
        fields = tree_with(memory, fields, *read_apart++, NULL);
    Wits__Profile *profile = message_from_tree(memory, &wits__profile__descriptor, fields, err);
    if (profile && !profile->temperament)
        profile->temperament = wire_new(memory, temperament);
    scenario_spec *tasks = profile ? scenario_read_tasks(root, profile, err) : NULL;
    if (!tasks)
        return false;
    wire_append(memory, welcome, profiles, wire_copy(memory, &profile->base));
    welcome->clock = tasks->plan->clock ? wire_copy(memory, &tasks->plan->clock->base) : NULL;
    scenario_destroy(tasks);
    return check_profile(welcome->profiles[0], err);
}

wits_bytes *wits_welcome_make(const char *name, uint64_t seed, const char *profile,
                              wits_error *err) {
    error cause;
    arena memory = {0};
    wits_bytes *result = NULL;
    Wits__Welcome *welcome = wire_new(&memory, welcome);
    profile = profile ? profile : "";
    if (conclude(check_name(name, "the name", &cause) &&
                     check_text(profile, "the profile", &cause) &&
                     read_profile(&memory, profile, welcome, &cause),
                 &cause, err)) {
        Wits__Seat *seat = wire_new(&memory, seat);
        seat->name = wire_text(name);
        seat->random_state = random_for(seed, name).state;
        wire_append(&memory, welcome, seats, seat);
        result = result_from_message(&welcome->base);
    }
    arena_free(&memory);
    return result;
}
