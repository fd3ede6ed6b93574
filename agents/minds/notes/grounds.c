#include "agents/minds/notes/grounds.h"

#include "agents/knowledge/commonsense_parts.h"
#include "common/base/text.h"

#define THE_SCENARIO "the scenario"
#define THE_NAME "its name" /* As with a "coffee cup", or a "kitchen knife". */

/* NULL if no source links the two directly. */
static const char *source_of(const commonsense *self, meaning from, fact_relation how, meaning to) {
    fact_range facts = knowledge_facts(self->base, from, how);
    const knowledge_fact *strongest = NULL;
    vec_each (fact, &facts)
        if (fact->object == to && (!strongest || fact->strength > strongest->strength))
            strongest = fact;
    return strongest ? knowledge_source_name(self->base, strongest->source) : NULL;
}

static const char *source_of_parent(const commonsense *self, meaning lower, meaning upper) {
    vec_each (added, &self->added_parents)
        if (added->from == lower && added->to == upper)
            return THE_SCENARIO;
    return source_of(self, lower, RELATION_IS_A, upper);
}

/* Classes are listed breadth first, so the first with a link to one is the way back down. */
static void list_sources_up_to(const commonsense *self, const id_list *classes, size_t upper,
                               names *out) {
    const char *source = NULL;
    size_t lower = 0;
    while (lower < upper &&
           !(source = source_of_parent(self, classes->items[lower], classes->items[upper])))
        lower++;
    if (source && lower > 0)
        list_sources_up_to(self, classes, lower, out);
    names_add(out, source ? source : THE_NAME);
}

static void list_sources_of_is_a(commonsense *self, kind which, kind category, names *out) {
    const id_list *classes = commonsense_classes(self, which);
    for (size_t i = 1; i < classes->count; i++) {
        if (stands_for(self, category, classes->items[i])) {
            list_sources_up_to(self, classes, i, out);
            return;
        }
    }
    const char *source = source_of(self, classes->items[0], RELATION_PASSES_FOR,
                                   commonsense_kind(self, category).means);
    names_add(out, source ? source : THE_NAME);
}

static const char *source_of_is_a(commonsense *self, kind which, kind category) {
    names sources = {0};
    buffer joined = {0};
    list_sources_of_is_a(self, which, category, &sources);
    vec_each (source, &sources.entries)
        buffer_format(&joined, "%s%s", joined.count ? " and " : "", source->text);
    const char *text = names_text(&self->origins, names_add(&self->origins, buffer_text(&joined)));
    names_free(&sources);
    vec_free(&joined);
    return text;
}

uint64_t note_is_a(commonsense *self, const notebook *notes, kind which, kind category) {
    kind_entry lower = commonsense_kind(self, which);
    kind_entry upper = commonsense_kind(self, category);
    if (lower.means == upper.means || !commonsense_is_a(self, which, category))
        return 0;
    kinship *known = commonsense_kinship(self, which, category);
    if (!known->is_a_source)
        known->is_a_source = source_of_is_a(self, which, category);
    Wits__Note *note = NOTE(notes, IS_A, COMMON_SENSE);
    note->origin = wire_text(known->is_a_source);
    note->is_a = wire_new(notes->memory, is_a);
    note->is_a->type = wire_text(lower.name);
    note->is_a->kind_of = wire_text(upper.name);
    return note->id;
}

uint64_t note_kinship(commonsense *self, const notebook *notes, kind thing, meaning listed) {
    if (thing == NONE || commonsense_kind(self, thing).means == listed)
        return 0;
    kind other = commonsense_thing_meaning(self, listed);
    uint64_t note = note_is_a(self, notes, thing, other);
    return note ? note : note_is_a(self, notes, other, thing);
}

static const char *source_of_listing(const commonsense *self, meaning place, meaning held) {
    vec_each (added, &self->added_contents)
        if (added->from == place && added->to == held)
            return THE_SCENARIO;
    return source_of(self, place, RELATION_HOLDS, held);
}

/* In the order in which an expectation weighs them: the place, its classes, and its kinds. */
static const char *source_of_prior(commonsense *self, kind place, meaning held) {
    const char *source = NULL;
    vec_each (above, commonsense_classes(self, place))
        if (!source && inherits_contents(self, place, *above))
            source = source_of_listing(self, *above, held);
    fact_range kinds =
        knowledge_facts(self->base, commonsense_kind(self, place).means, RELATION_HAS_KIND);
    vec_each (fact, &kinds)
        if (!source)
            source = source_of_listing(self, fact->object, held);
    return source ? source : THE_NAME;
}

Wits__Note *note_prior(commonsense *self, const notebook *notes, kind place, meaning held,
                       Wits__Note *latest) {
    kinship *known = commonsense_kinship(self, place, commonsense_thing_meaning(self, held));
    if (!known->prior_source)
        known->prior_source = source_of_prior(self, place, held);
    Wits__Note *note = latest;
    if (!note || !text_equal(note->origin, known->prior_source)) {
        note = NOTE(notes, RATES, COMMON_SENSE);
        note->origin = wire_text(known->prior_source);
        note->rates = wire_new(notes->memory, rates);
        note->rates->place_type = wire_text(commonsense_kind(self, place).name);
    }
    const char *name = commonsense_meaning_name(self, held);
    for (size_t i = 0; i < note->rates->n_things; i++)
        if (text_equal(note->rates->things[i]->type, name))
            return note;
    wire_append(notes->memory, note->rates, things, notebook_score(notes, name, 1));
    return note;
}
