#include "runner/loading/glossary.h"

#include "agents/builtin/builtin.h"
#include "common/logic/parse.h"
#include "common/logic/scene.h"
#include "common/wire/failures.h"
#include "common/wire/fields.h"
#include "common/wire/packed.h"
#include "common/yaml/read.h"
#include "scenario/events.h"

static const char *key_of(arena *memory, used_word entry) {
    return arena_format(memory, "%c%d\n%s\n%s", entry.is_folded ? 'f' : 'e', entry.kind,
                        entry.scope ? entry.scope : "", entry.text);
}

/* Returns whether it was new. */
static bool add_key(glossary *self, used_word entry) {
    const char *key = key_of(&self->memory, entry);
    uint32_t count = names_count(&self->keys);
    bool is_new = names_add(&self->keys, key) == count;
    arena_give_back(&self->memory, key);
    return is_new;
}

static void add_within(glossary *self, word_kind kind, const char *scope, const char *text) {
    used_word entry = {kind, text, scope, false};
    if (!text || !*text || !add_key(self, entry))
        return;
    vec_push(&self->words, entry);
    add_key(self, (used_word){kind, text, NULL, false});
    add_key(self, (used_word){WORD_ANY, text, NULL, false});
    if (kind != WORD_ANY)
        add_key(self, (used_word){WORD_LABEL, text, NULL, false});
    add_key(self, (used_word){kind, text_folded(&self->memory, text), scope, true});
}

static void add(glossary *self, word_kind kind, const char *text) {
    add_within(self, kind, NULL, text);
}

static void add_all(glossary *self, word_kind kind, const char *const *texts) {
    for (; *texts; texts++)
        add(self, kind, *texts);
}

static void add_predicate(glossary *self, const char *name, size_t arity) {
    add(self, WORD_PREDICATE, arena_format(&self->memory, "%s/%zu", name, arity));
}

static void add_enum(glossary *self, word_kind kind, const ProtobufCEnumDescriptor *type) {
    for (unsigned i = 0; i < type->n_values; i++)
        add(self, kind, field_enum_words(&self->memory, type, type->values[i].value));
}

static const char *atom_or_null(constant value) {
    return value.kind == CONSTANT_ATOM ? value.atom : NULL;
}

static void add_attribute(glossary *self, const char *name, constant value) {
    add_predicate(self, name, 2);
    add_within(self, WORD_VALUE, name, atom_or_null(value));
}

static void add_attributes(glossary *self, attribute_list attributes) {
    vec_each (each, &attributes) {
        add_attribute(self, each->name, each->value);
        names_add(&self->attributes, each->name);
    }
}

static void add_place(glossary *self, const place_spec *place) {
    add(self, WORD_TYPE, place->type);
    add_attributes(self, place->attributes);
}

static void add_object(glossary *self, const object_spec *object) {
    add(self, WORD_TYPE, object->type);
    add(self, WORD_COLOR, object->color);
    add_attributes(self, object->attributes);
    for (uint32_t i = 0; object->smart && i < object->smart->state_count; i++) {
        const object_state *state = &object->smart->states[i];
        add(self, WORD_COLOR, state->color);
        if (state->name) {
            add_attribute(self, STATE_ATTRIBUTE, (constant){CONSTANT_ATOM, .atom = state->name});
            names_add(&self->attributes, STATE_ATTRIBUTE);
        }
    }
}

static void add_effect(glossary *self, const effect *what) {
    for (size_t i = 0; i < what->change_count; i++) {
        const property_change *change = &what->changes[i];
        if (change->value.variable != NONE)
            names_add(&self->open_scopes, change->name);
        if (text_is_among(change->name, WORDS("color", "type")))
            add(self, *change->name == 'c' ? WORD_COLOR : WORD_TYPE,
                atom_or_null(change->value.value));
        else
            add_attribute(self, change->name, change->value.value);
    }
}

/* A count of 0 is often one end of a sweep, and the other end needs these words. */
static void add_spare(glossary *self, const node *entry) {
    names_add(&self->spare, text_folded(&self->memory, entry->text));
    for (size_t i = 0; i < entry->count; i++) {
        add_spare(self, entry->values[i]);
        if (entry->kind == NODE_MAP)
            add_spare(self, entry->keys[i]);
    }
}

static void add_empty_entries(glossary *self, const node *entries, bool are_named) {
    for (size_t i = 0; entries && i < (are_named ? entries->count : node_item_count(entries));
         i++) {
        const node *entry = are_named ? entries->values[i] : node_item(entries, i);
        const node *copies = node_get(entry, "count");
        if (copies && (strtoul(copies->text, NULL, 10) == 0 || strchr(copies->text, ' ')))
            add_spare(self, entry);
    }
}

static void add_things(glossary *self, const scenario_spec *scenario) {
    add(self, WORD_TYPE, AGENT_TYPE);
    vec_each (place, &scenario->places)
        if (place->copy == 0)
            add_place(self, place);
    vec_each (grid, &scenario->grids)
        add_place(self, &grid->cell);
    vec_each (made, &scenario->prototypes)
        add_object(self, made);
    vec_each (network, &scenario->networks)
        add_predicate(self, network->name, 2);
    vec_each (cohort, &scenario->cohorts) {
        add(self, WORD_TYPE, cohort->type);
        add(self, WORD_COLOR, cohort->color);
        add_attributes(self, cohort->attributes);
        for (const char *const *shown = cohort->shows; *shown; shown++)
            names_add(&self->attributes, *shown);
    }
    vec_each (object, &scenario->objects)
        if (object == scenario->objects.items || object->source != object[-1].source)
            add_object(self, object);
    for (size_t i = 0; i < scenario->plan->n_types; i++)
        for (size_t k = 0; k < scenario->plan->types[i]->n_is_a; k++)
            add(self, WORD_TYPE, scenario->plan->types[i]->is_a[k]);
    vec_each (each, &scenario->sensations) {
        add(self, WORD_STREAM, each->is_given ? each->wire->stream : NULL);
        add_within(self, WORD_TOKEN, each->wire->stream, each->is_given ? each->wire->token : NULL);
    }
    if (node_get(scenario->root, "types"))
        add_spare(self, node_get(scenario->root, "types"));
    add_empty_entries(self, node_get(scenario->root, "objects"), false);
    add_empty_entries(self, node_get(scenario->root, "places"), true);
    const node *events = node_get(scenario->root, "events");
    for (size_t i = 0; i < node_item_count(events); i++)
        add_empty_entries(self, node_get(node_item(events, i), "appear"), false);
}

static void add_happenings(glossary *self, const scenario_spec *scenario) {
    add_all(self, WORD_VERB,
            WORDS("move", "change", "remove", "appear", "spawn", "tie", "untie", "join"));
    for (failure each = NO_FAILURE; each < FAILURE_OF_CONDITION; each++)
        add(self, WORD_FAILURE, failure_words(each));
    add_all(self, WORD_EVENT, WORDS("hearsay", "affordance", "faded", "remark", "plan"));
    for (size_t i = 0; event_kind_at(i); i++)
        add(self, WORD_EVENT, event_kind_at(i)->name);
    for (size_t i = 0; i < scene_predicate_count; i++)
        add_predicate(self, scene_predicates[i].name, scene_predicates[i].arity);
    for (uint32_t verb = 0; verb < scenario->actions.count; verb++) {
        const action_spec *action = &scenario->actions.items[verb];
        add(self, WORD_VERB, names_text(&scenario->verbs, verb));
        add(self, WORD_EVENT, names_text(&scenario->verbs, verb));
        add(self, WORD_FAILURE, action->otherwise);
        vec_each (each, &action->effects)
            add_effect(self, each);
    }
    vec_each (law, &scenario->laws) {
        vec_each (each, &law->effects)
            add_effect(self, each);
    }
    add_predicate(self, LEADS_TO, 2);
    for (const char *const *name = WORDS("tick", "day", "hour", "minute"); *name; name++)
        if (scene_tells_time(scenario->plan->clock, *name, 1))
            add_predicate(self, *name, 1);
    vec_each (event, &scenario->schedule)
        add_effect(self, &event->what);
    add_enum(self, WORD_ACT, &wits__act__descriptor);
    add_enum(self, WORD_BOUNCE_CAUSE, &wits__bounce_cause__descriptor);
    add_all(self, WORD_LESSON_REASON, builtin_reasons);
}

static void add_concept(glossary *self, const Wits__Literal *head) {
    add(self, WORD_CONCEPT, head->predicate);
    add_predicate(self, head->predicate, head->n_terms);
    bool states_classes = text_equal(head->predicate, "isa");
    for (size_t i = 0; i < head->n_terms; i++)
        if (head->terms[i]->kind_case == WITS__TERM__KIND_CONSTANT)
            add(self, states_classes ? WORD_TYPE : WORD_ANY,
                atom_or_null(constant_from_wire(head->terms[i]->constant)));
}

static void add_theory(glossary *self, const Wits__OwnTheory *own) {
    self->has_theories |= own != NULL;
    for (size_t i = 0; own && i < own->theory->n_rules; i++)
        add_concept(self, own->theory->rules[i]->head);
    for (size_t i = 0; own && i < own->theory->n_classes; i++) {
        add(self, WORD_TYPE, own->theory->classes[i]->type);
        add(self, WORD_TYPE, own->theory->classes[i]->kind_of);
    }
}

static void add_cohort(glossary *self, const Wits__Cohort *cohort) {
    const Wits__Profile *profile = cohort->profile;
    add_theory(self, profile->theory);
    for (size_t i = 0; i < cohort->n_topics; i++)
        add(self, WORD_TOPIC, cohort->topics[i]);
    for (size_t i = 0; i < profile->n_seen; i++)
        add(self, WORD_TYPE, profile->seen[i]->place_type);
    bool takes_requests =
        profile->obeys_all || profile->n_obeys + profile->n_obeys_groups + profile->n_offers > 0;
    for (size_t i = 0;
         i < profile->n_tasks + profile->n_reactions + profile->n_routine + takes_requests; i++)
        add(self, WORD_TASK, arena_format(&self->memory, "%zu", i + 1));
    for (uint32_t verb = 0; profile->lacks_skills && verb < names_count(&self->scenario->verbs);
         verb++)
        add(self, WORD_CONCEPT, names_text(&self->scenario->verbs, verb));
}

static void add_task(glossary *self, const Wits__Task *task) {
    add(self, WORD_TITLE, task->title);
    if (task->kind_case == WITS__TASK__KIND_REVISE)
        add_theory(self, task->revise);
    for (size_t k = 0; task->kind_case == WITS__TASK__KIND_JOB && k < task->job->n_steps; k++)
        if (text_equal(task->job->steps[k]->verb, "mail"))
            add(self, WORD_TOPIC, task->job->steps[k]->other);
}

static void add_inherited(glossary *self, const Wits__LearnedRule *inherited) {
    const char *name = arena_format(&self->memory, "%s", inherited->concept_name);
    theory read = {0};
    symbols words;
    symbols_init(&words);
    add(self, WORD_CONCEPT, name);
    if (theory_parse(&read, NULL, &words, inherited->text, &(logic_fault){0}) &&
        read.rules.count > 0)
        add_predicate(self, name, read.rules.items[0].head.count);
    theory_free(&read);
    symbols_free(&words);
}

static void add_heritages(glossary *self, const Wits__Packed *heritages) {
    arena memory = {0};
    for (packed_reader piece = {.packed = heritages}; packed_next(&piece); arena_reset(&memory)) {
        const Wits__Heritage *heritage = wire_decode(&memory, heritage, piece.bytes);
        for (size_t i = 0; i < heritage->n_rules; i++)
            add_inherited(self, heritage->rules[i]);
    }
    arena_free(&memory);
}

void glossary_init(glossary *self, scenario_spec *scenario) {
    *self = (glossary){.scenario = scenario};
    add_things(self, scenario);
    add_happenings(self, scenario);
    vec_each (cohort, &scenario->cohorts)
        add_cohort(self, cohort->seats);
    vec_each (each, &scenario->tasks)
        add_task(self, each->task);
    add_heritages(self, scenario->plan->heritages);
    vec_each (helper, &scenario->rules.rules)
        for (uint32_t i = 0; i < helper->head.count; i++)
            if (term_is_constant(helper->head.args[i]))
                add(self, WORD_ANY, symbols_text(&scenario->words, helper->head.args[i]));
}

void glossary_free(glossary *self) {
    names_free(&self->keys);
    names_free(&self->open_scopes);
    names_free(&self->spare);
    names_free(&self->attributes);
    vec_free(&self->words);
    arena_free(&self->memory);
}

/* A group's own name is in no fact, but its members' names come and go with its count. */
static bool is_name(const scenario_spec *scenario, const char *text) {
    uint32_t known = names_find(&scenario->names, text);
    if (known == NONE)
        return scenario_find(scenario, text).kind != NOWHERE || scenario_may_make(scenario, text);
    return !scenario->named.items[known].is_group || !scenario->named.items[known].count;
}

bool glossary_has(glossary *self, used_word sought) {
    arena memory = {0};
    const char *scope = sought.kind == WORD_COLOR ? "color" : sought.scope;
    const char *folded = text_folded(&memory, sought.text);
    bool is_of_things = sought.kind != WORD_NAME && sought.kind <= WORD_TOKEN;
    bool is_respelled =
        names_find(&self->keys,
                   key_of(&memory, (used_word){sought.kind, folded, sought.scope, true})) != NONE;
    bool has =
        names_find(&self->keys, key_of(&memory, sought)) != NONE ||
        ((sought.kind == WORD_NAME || sought.kind >= WORD_LABEL) &&
         is_name(self->scenario, sought.text)) ||
        (sought.kind <= WORD_VALUE && scope && names_find(&self->open_scopes, scope) != NONE) ||
        (is_of_things && !is_respelled && names_find(&self->spare, folded) != NONE);
    arena_free(&memory);
    return has;
}

suggestion glossary_suggest(const glossary *self, used_word missing) {
    suggestion hint = {.typed = missing.text};
    vec_each (each, &self->words)
        if ((missing.kind >= WORD_LABEL ||
             each->kind == (missing.kind == WORD_KEY ? WORD_TYPE : missing.kind)) &&
            !text_equal(each->text, missing.text) &&
            (!missing.scope || text_equal(missing.scope, each->scope)))
            suggestion_consider(&hint, each->text);
    if (missing.kind == WORD_NAME || missing.kind == WORD_KEY || missing.kind >= WORD_LABEL) {
        vec_each (name, &self->scenario->names.entries)
            if (is_name(self->scenario, name->text))
                suggestion_consider(&hint, name->text);
    }
    return hint;
}
