#include "agents/knowledge/expectation.h"

#include <math.h>

#include "agents/knowledge/commonsense_parts.h"

/* What a fact is worth when it is passed on. */
#define FROM_A_CLASS 0.7
#define FROM_A_CLASS_OF_A_LISTED_THING 0.15 /* A place with a table need have no desk. */
#define FROM_A_KIND 0.5
#define FROM_A_SIBLING 0.3
#define FROM_A_COMPANION 0.5
#define FROM_A_MODIFIER 0.3
#define FROM_A_NAMESAKE 0.4
#define FROM_A_RELATED_PLACE 0.5
#define FROM_ANOTHER_SENSE 0.7
#define FROM_A_SCENARIO 0.95

/* A class with this many kinds says half as much of each as a narrow one does. */
#define KINDS_OF_A_BROAD_CLASS 100.0
#define CHANCE_OF_AN_ESSENTIAL 0.96
/* Weaker clues are mostly noise. */
#define WEAKEST_CLUE 0.05

static double either(double one, double other) {
    return 1 - (1 - one) * (1 - other);
}

static double strength_of(const knowledge_fact *fact) {
    return MIN(fact->strength, FULL_STRENGTH) / (double)FULL_STRENGTH;
}

static void add_clue(kind_state *thing, meaning sign, double if_listed, double if_kind_listed) {
    vec_each (known, &thing->clues)
        if (known->sign == sign)
            return;
    if (if_listed >= WEAKEST_CLUE)
        vec_push(&thing->clues, (clue){sign, (float)if_listed,
                                       if_kind_listed >= WEAKEST_CLUE ? (float)if_kind_listed : 0});
}

static void add_class_clue(commonsense *self, kind_state *thing, meaning category, bool guesses) {
    double breadth = knowledge_concept(self->base, category).kinds / KINDS_OF_A_BROAD_CLASS;
    double worth = FROM_A_CLASS / sqrt(1 + 3 * breadth);
    if (guesses)
        add_clue(thing, category, worth, worth * worth * FROM_A_SIBLING);
    else
        add_clue(thing, category, fmin(worth, FROM_A_CLASS_OF_A_LISTED_THING), 0);
}

/* A thing is where the things are that it is in, on, near or part of. */
static void add_companions(commonsense *self, kind_state *thing, meaning of, double worth) {
    for (fact_relation how = RELATION_FOUND_IN; how <= RELATION_PART_OF; how++) {
        fact_range facts =
            how == RELATION_HOLDS ? (fact_range){0} : knowledge_facts(self->base, of, how);
        vec_each (fact, &facts)
            if (!(knowledge_concept(self->base, fact->object).flags & CONCEPT_PLACE))
                add_clue(thing, fact->object, worth * strength_of(fact), 0);
    }
}

static void add_modifier(commonsense *self, kind_state *thing) {
    lexicon known = commonsense_lexicon(self);
    const char *modifier = words_split(&known, thing->entry.name).modifier;
    thing->namesake = NONE;
    if (!modifier)
        return;
    meaning as_thing = commonsense_kind(self, commonsense_thing(self, modifier)).means;
    if (knowledge_concept(self->base, as_thing).flags & CONCEPT_PHYSICAL)
        add_clue(thing, as_thing, FROM_A_MODIFIER, 0);
    meaning as_place = commonsense_kind(self, commonsense_place(self, modifier)).means;
    if (concept_is_specific_place(knowledge_concept(self->base, as_place).flags))
        thing->namesake = as_place;
}

/* Until its sense is pinned, a mace is as much at home in an armory as in a kitchen. */
static void add_other_senses(commonsense *self, kind_state *thing) {
    word_entry word;
    if (thing->pinned || !knowledge_find_word(self->base, thing->entry.word, &word) ||
        !id_list_has(&thing->classes, word.as_thing))
        return;
    double worth = thing->entry.origin == KIND_KNOWN ? 1 : FROM_A_CLASS;
    vec_each (sense, &word.senses)
        if (senses_is_rival(self, &word, *sense) && senses_is_listed(self, *sense))
            add_clue(thing, *sense, worth * FROM_ANOTHER_SENSE, 0);
}

static double count_places(const commonsense *self, const kind_state *thing) {
    double count = 0;
    vec_each (each, &thing->clues) {
        fact_range places = knowledge_facts(self->base, each->sign, RELATION_FOUND_IN);
        vec_each (fact, &places)
            count += each->if_listed * strength_of(fact);
    }
    return count;
}

static const kind_state *with_clues(commonsense *self, kind which) {
    kind_state *thing = self->kinds.items[which];
    if (thing->clues.count > 0)
        return thing;
    add_clue(thing, thing->entry.means, 1, FROM_A_KIND);
    /* Guesswork would only blur what is said of the thing itself. */
    bool is_dated = commonsense_is_dated(self);
    bool guesses = is_dated || !senses_is_listed(self, thing->entry.means);
    vec_each (category, commonsense_classes(self, which))
        add_class_clue(self, thing, *category, guesses);
    if (guesses)
        add_companions(self, thing, thing->entry.means, FROM_A_COMPANION);
    add_modifier(self, thing);
    if (!is_dated)
        add_other_senses(self, thing);
    thing->commonness = count_places(self, thing);
    return thing;
}

/* Holdings while they are gathered: in order of first mention, which no other agent can alter. */
typedef struct {
    kind_state *place;
    names index;
} inventory;

static holding *holding_for(inventory *self, meaning thing) {
    uint32_t at = names_add_pair(&self->index, thing, 0);
    if (at == self->place->holdings.count)
        vec_push(&self->place->holdings, (holding){thing, .likeliest_kind = NONE});
    return &self->place->holdings.items[at];
}

/* Sources that agree add up. Returns whether anything is said of that place. */
static bool add_listed(commonsense *self, inventory *stock, meaning place, double worth) {
    fact_range facts = knowledge_facts(self->base, place, RELATION_HOLDS);
    bool any = facts.count > 0;
    vec_each (fact, &facts) {
        holding *held = holding_for(stock, fact->object);
        held->listed = (float)either(held->listed, worth * strength_of(fact));
    }
    vec_each (added, &self->added_contents) {
        if (added->from != place)
            continue;
        holding *held = holding_for(stock, added->to);
        held->listed = (float)either(held->listed, worth * FROM_A_SCENARIO);
        any = true;
    }
    return any;
}

static void add_related_places(commonsense *self, inventory *stock, kind place) {
    double worth = 1;
    vec_each (category, commonsense_classes(self, place))
        if (inherits_contents(self, place, *category) && add_listed(self, stock, *category, worth))
            worth *= FROM_A_RELATED_PLACE;
    fact_range kinds = knowledge_facts(self->base, stock->place->entry.means, RELATION_HAS_KIND);
    vec_each (fact, &kinds)
        add_listed(self, stock, fact->object, FROM_A_RELATED_PLACE / sqrt((double)kinds.count));
}

static void add_to_classes(commonsense *self, inventory *stock, holding listed) {
    id_list classes = {0};
    vec_push(&classes, listed.held);
    commonsense_add_classes_above(self, &classes);
    for (size_t i = 1; i < classes.count; i++) {
        holding *above = holding_for(stock, classes.items[i]);
        if (listed.listed > above->kind_listed) {
            above->kind_listed = listed.listed;
            above->likeliest_kind = listed.held;
        }
    }
    vec_free(&classes);
}

static const kind_state *with_holdings(commonsense *self, kind which) {
    kind_state *place = self->kinds.items[which];
    if (place->has_holdings)
        return place;
    place->has_holdings = true;
    inventory stock = {.place = place};
    add_related_places(self, &stock, which);
    for (size_t i = 0, listed = place->holdings.count; i < listed; i++) {
        holding each = place->holdings.items[i];
        place->mass += each.listed;
        bool is_essential = each.listed >= CHANCE_OF_AN_ESSENTIAL;
        if (is_essential || knowledge_concept(self->base, each.held).flags & CONCEPT_FIXTURE)
            vec_push(&place->fixtures, (fixture){commonsense_thing_meaning(self, each.held),
                                                 each.listed, is_essential});
        add_to_classes(self, &stock, each);
    }
    vec_sort(&place->holdings, compare_ids);
    names_free(&stock.index);
    return place;
}

static void weigh(expectation *so_far, double *strongest, double chance, meaning listed) {
    so_far->chance = either(so_far->chance, chance);
    if (chance > *strongest) {
        *strongest = chance;
        so_far->listed = listed;
    }
}

static expectation weigh_clues(commonsense *self, kind place, kind thing) {
    const kind_state *stocked = with_holdings(self, place);
    const kind_state *sought = with_clues(self, thing);
    expectation found = {0, NONE};
    double strongest = 0;
    for (size_t i = 0; stocked->holdings.count > 0 && i < sought->clues.count; i++) {
        clue each = sought->clues.items[i];
        const holding *held = bsearch(&each.sign, stocked->holdings.items, stocked->holdings.count,
                                      sizeof *held, compare_ids);
        if (!held)
            continue;
        double itself = (double)each.if_listed * held->listed;
        double by_kind = (double)each.if_kind_listed * held->kind_listed;
        weigh(&found, &strongest, MAX(itself, by_kind),
              itself >= by_kind ? held->held : held->likeliest_kind);
    }
    if (sought->namesake != NONE && id_list_has(commonsense_classes(self, place), sought->namesake))
        weigh(&found, &strongest, FROM_A_NAMESAKE, sought->entry.means);
    return found;
}

expectation expectation_of(commonsense *self, kind place, kind thing) {
    kinship *known = commonsense_kinship(self, place, thing);
    if (!known->has_expected)
        known->expected = weigh_clues(self, place, thing);
    known->has_expected = true;
    return known->expected;
}

static bool is_a_clue(commonsense *self, const kind_state *thing, meaning held, id_list *scratch) {
    vec_each (each, &thing->clues)
        if (each->sign == held)
            return true;
    scratch->count = 0;
    vec_push(scratch, held);
    commonsense_add_classes_above(self, scratch);
    return id_list_has(scratch, thing->entry.means);
}

void expectation_list_places(commonsense *self, kind thing, id_list *out) {
    const kind_state *sought = with_clues(self, thing);
    fact_range facts = knowledge_all_facts(self->base);
    id_list scratch = {0};
    meaning last = NONE; /* Facts are in order of their subjects. */
    vec_each (fact, &facts) {
        if (fact->how == RELATION_HOLDS && fact->subject != last &&
            is_a_clue(self, sought, fact->object, &scratch)) {
            last = fact->subject;
            vec_push(out, commonsense_place_meaning(self, last));
        }
    }
    vec_free(&scratch);
}

double expectation_mass(commonsense *self, kind place) {
    return with_holdings(self, place)->mass;
}

double expectation_commonness(commonsense *self, kind thing) {
    return with_clues(self, thing)->commonness;
}

double expectation_in_any_room(commonsense *self, kind thing) {
    return expectation_of(self, commonsense_place(self, "room"), thing).chance;
}

bool expectation_is_fixture(commonsense *self, kind thing) {
    vec_each (category, commonsense_classes(self, thing))
        if (knowledge_concept(self->base, *category).flags & CONCEPT_FIXTURE)
            return true;
    return false;
}

const fixture_list *expectation_fixtures(commonsense *self, kind place) {
    return &with_holdings(self, place)->fixtures;
}

static double strongest_clue(commonsense *self, kind seen, kind thing) {
    const id_list *classes = commonsense_classes(self, seen);
    const kind_state *sought = with_clues(self, thing);
    double best = 0;
    vec_each (each, &sought->clues) {
        if (each->sign == classes->items[0])
            best = MAX(best, each->if_listed);
        else if (each->if_kind_listed > best && id_list_has(classes, each->sign))
            best = each->if_kind_listed;
    }
    return best;
}

double expectation_from(commonsense *self, kind seen, kind thing) {
    kinship *known = commonsense_kinship(self, seen, thing);
    if (!known->has_likeness)
        known->likeness = strongest_clue(self, seen, thing);
    known->has_likeness = true;
    return known->likeness;
}
