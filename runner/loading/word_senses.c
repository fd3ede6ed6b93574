#include "runner/loading/word_senses.h"

#include "agents/knowledge/senses.h"
#include "agents/minds/places/classify.h"
#include "common/base/text.h"
#include "common/wire/wire.h"
#include "common/yaml/read.h"
#include "scenario/map.h"

/* A place whose own type says nothing is taken for what it looks like, if that is this sure. */
#define LEAST_CONFIDENCE 0.5
enum { MOST_PLACES_ASKED = 32 };

typedef struct {
    const node *source; /* Of its first thing. */
    id_list places;
} used_noun;

typedef struct {
    const scenario_spec *scenario;
    const knowledge_base *base;
    commonsense *sense; /* Its own, since a sense cannot be pinned once it has been asked about. */
    names words;
    VEC(used_noun) uses;   /* Numbered like those. */
    VEC(id_list) contents; /* Kinds, by place, for the places that have things. */
    pair_index places;     /* Numbers those. */
    names spoken_for;      /* Words that the scenario defines, or gives to a place. */
} survey;

static uint32_t place_of(const scenario_spec *scenario, const object_spec *object) {
    entity around = object->start.parent;
    for (size_t depth = 0; around.kind == AN_OBJECT && depth < scenario->objects.count; depth++)
        around = scenario->objects.items[around.index].start.parent;
    return around.kind == A_PLACE ? around.index : NONE;
}

static void add_object(survey *self, const object_spec *object) {
    kind thing = commonsense_thing(self->sense, object->type);
    uint32_t word = names_add(&self->words, commonsense_kind(self->sense, thing).word);
    if (word == self->uses.count)
        vec_push(&self->uses, (used_noun){.source = object->source});
    uint32_t place = place_of(self->scenario, object);
    if (place == NONE)
        return;
    id_list *places = &self->uses.items[word].places;
    if (places->count < MOST_PLACES_ASKED)
        id_list_add(places, place);
    uint32_t index = pair_index_add(&self->places, place, 0);
    vec_extend(&self->contents, (size_t)index + 1);
    if (self->contents.items[index].count < MOST_PLACES_ASKED)
        id_list_add(&self->contents.items[index], thing);
}

static survey survey_take(const scenario_spec *scenario, const knowledge_base *base) {
    survey self = {scenario, base, .sense = commonsense_new(base)};
    const Wits__Plan *plan = scenario->plan;
    if (knowledge_is_dated(base) ||
        !commonsense_define(self.sense, plan->types, plan->n_types, &(size_t){0}, &(error){{0}}))
        return self;
    for (size_t i = 0; i < plan->n_types; i++)
        if (plan->types[i]->n_is_a > 0 || plan->types[i]->sense_number ||
            *plan->types[i]->sense_class)
            names_add(&self.spoken_for, plan->types[i]->name);
    vec_each (place, &scenario->places)
        if (place->copy == 0)
            names_add(
                &self.spoken_for,
                commonsense_kind(self.sense, commonsense_place(self.sense, place->type)).word);
    vec_each (object, &scenario->objects)
        if (object == scenario->objects.items || object->source != object[-1].source ||
            object->type != object[-1].type)
            add_object(&self, object);
    return self;
}

static void survey_free(survey *self) {
    vec_each (use, &self->uses)
        vec_free(&use->places);
    vec_each (things, &self->contents)
        vec_free(things);
    vec_free(&self->uses);
    vec_free(&self->contents);
    pair_index_free(&self->places);
    names_free(&self->words);
    names_free(&self->spoken_for);
    commonsense_destroy(self->sense);
}

/* The word in question is no witness to its own setting. */
static kind type_of_place(survey *self, uint32_t place, const char *word) {
    kind type = commonsense_place(self->sense, map_place(self->scenario, place)->type);
    if (commonsense_contents(self->sense, type)->count > 0)
        return type;
    id_list others = {0};
    vec_each (thing, &self->contents.items[pair_index_find(&self->places, place, 0)])
        if (!text_equal(commonsense_kind(self->sense, *thing).word, word))
            vec_push(&others, *thing);
    classification verdict =
        classify(&(rate_table){.sense = self->sense}, (room_view){&others, false}, NULL);
    vec_free(&others);
    vec_free(&verdict.scores);
    return verdict.place != NONE && verdict.confidence >= LEAST_CONFIDENCE ? verdict.place : type;
}

static sense_choice choose(survey *self, uint32_t index) {
    const char *word = names_text(&self->words, index);
    word_entry entry;
    if (names_find(&self->spoken_for, word) != NONE ||
        !knowledge_find_word(self->base, word, &entry) || entry.senses.count < 2)
        return (sense_choice){NONE, 0, NONE};
    id_list types = {0};
    vec_each (place, &self->uses.items[index].places)
        id_list_add(&types, type_of_place(self, *place, word));
    sense_choice choice = senses_choose(self->sense, commonsense_thing(self->sense, word), &types);
    vec_free(&types);
    return choice;
}

static Wits__TypeDefinition *definition_of(scenario_spec *scenario, const char *word) {
    Wits__Plan *plan = scenario->plan;
    for (size_t i = 0; i < plan->n_types; i++)
        if (text_equal(plan->types[i]->name, word))
            return plan->types[i];
    Wits__TypeDefinition *added = wire_new(&scenario->memory, type_definition);
    added->name = arena_text(&scenario->memory, word);
    wire_append(&scenario->memory, plan, types, added);
    return added;
}

void word_senses_pin(scenario_spec *scenario, const knowledge_base *base) {
    survey found = survey_take(scenario, base);
    for (uint32_t i = 0; i < found.uses.count; i++) {
        uint32_t number = choose(&found, i).number;
        if (number > 0)
            definition_of(scenario, names_text(&found.words, i))->sense_number = number;
    }
    survey_free(&found);
}

static const char *class_of(const survey *self, meaning sense) {
    fact_range classes = knowledge_facts(self->base, sense, RELATION_IS_A);
    return classes.count > 0 ? knowledge_object_name(self->base, classes.items) : "thing";
}

void word_senses_list_open(const scenario_spec *scenario, const knowledge_base *base,
                           names *lines) {
    survey found = survey_take(scenario, base);
    for (uint32_t i = 0; i < found.uses.count; i++) {
        sense_choice choice = choose(&found, i);
        if (choice.rival == NONE)
            continue;
        const node *entry = found.uses.items[i].source;
        error line;
        node_explain(node_get(entry, "type") ? node_get(entry, "type") : entry, &line,
                     "note: \"%s\" is taken for a kind of %s, and not of %s; to choose, give it a "
                     "`sense` under `types`",
                     names_text(&found.words, i), class_of(&found, choice.taken),
                     class_of(&found, choice.rival));
        names_add(lines, line.message);
    }
    survey_free(&found);
}
