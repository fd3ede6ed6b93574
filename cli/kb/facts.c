/* The questions that show what a base says of a word, and who said it. */
#include "cli/kb/actions.h"
#include "common/base/output.h"
#include "common/base/text.h"

void kb_warn_if_unknown(const commonsense *sense, kind type) {
    kind_entry known = commonsense_kind(sense, type);
    if (known.origin == KIND_UNKNOWN)
        print_line(stderr, "common sense has no \"%s\"", known.name);
    if (known.origin == KIND_BY_HEAD_WORD)
        print_line(stderr, "no source says what \"%s\" is, so it is taken for a kind of \"%s\"",
                   known.name, known.word);
}

exit_status kb_isa(const open_knowledge *knowledge, const arguments *given, error *err) {
    (void)err;
    const char *const *operands = given->operands.items + 1;
    for (size_t i = 0; i < 2; i++)
        kb_warn_if_unknown(knowledge->sense, commonsense_thing(knowledge->sense, operands[i]));
    taxonomy types = commonsense_taxonomy(knowledge->sense);
    bool yes = types.is_a(types.context, operands[0], operands[1]);
    puts(yes ? "yes" : "no");
    return yes ? STATUS_DONE : STATUS_FAILED;
}

static void print_sense(const knowledge_base *base, const word_entry *word, uint32_t id,
                        size_t number) {
    concept_entry sense = knowledge_concept(base, id);
    fact_range parents = knowledge_facts(base, id, RELATION_IS_A);
    bool is_the_place = id == word->as_place && sense.flags & CONCEPT_PLACE;
    buffer label = {0};
    if (number > 0)
        buffer_format(&label, "%zu. ", number);
    print_line(stdout, "%s%s%s(%s) %s%s[%s]", buffer_text(&label),
               id == word->as_thing ? "[as a thing] " : "", is_the_place ? "[as a place] " : "",
               parents.count ? knowledge_object_name(base, parents.items) : "", sense.gloss,
               *sense.gloss ? " " : "", knowledge_source_name(base, sense.source));
    vec_free(&label);
}

static bool find_word(const open_knowledge *knowledge, const char *name, word_entry *out,
                      error *err) {
    kind_entry known =
        commonsense_kind(knowledge->sense, commonsense_thing(knowledge->sense, name));
    return knowledge_find_word(knowledge->base,
                               known.origin == KIND_KNOWN ? known.word : known.name, out) ||
           fail(err, "common sense has no \"%s\"", name);
}

exit_status kb_senses(const open_knowledge *knowledge, const arguments *given, error *err) {
    word_entry word;
    if (!find_word(knowledge, given->operands.items[1], &word, err))
        return STATUS_FAILED;
    id_list shown = {0};
    vec_each (sense, &word.senses) {
        vec_push(&shown, *sense);
        print_sense(knowledge->base, &word, *sense, shown.count);
    }
    /* Only WordNet's senses have numbers that a scenario can pin. */
    if (id_list_add(&shown, word.as_thing))
        print_sense(knowledge->base, &word, word.as_thing, 0);
    if (id_list_add(&shown, word.as_place))
        print_sense(knowledge->base, &word, word.as_place, 0);
    vec_free(&shown);
    return STATUS_DONE;
}

static void print_concept(const knowledge_base *base, uint32_t id, word_role as) {
    static const char *const labels[RELATION_SAME_AS] = {
        [RELATION_IS_A] = "is a",         [RELATION_PASSES_FOR] = "passes for",
        [RELATION_HAS_KIND] = "has kind", [RELATION_FOUND_IN] = "found in",
        [RELATION_HOLDS] = "holds",       [RELATION_ON] = "on",
        [RELATION_UNDER] = "under",       [RELATION_NEAR] = "near",
        [RELATION_PART_OF] = "part of",   [RELATION_COLOR] = "color",
        [RELATION_USED_FOR] = "used for"};
    concept_entry entry = knowledge_concept(base, id);
    print_line(stdout, "%s%s%s [%s]", entry.name, *entry.gloss ? ": " : "", entry.gloss,
               knowledge_source_name(base, entry.source));
    for (uint32_t i = 0; i < knowledge_word_count(base); i++) {
        word_entry word = knowledge_word_at(base, i);
        if ((as == AS_THING ? word.as_thing : word.as_place) == id &&
            !text_equal(word.spelling, entry.name))
            print_line(stdout, "  synonym: %s [%s]", word.spelling,
                       knowledge_source_name(base, word.source));
    }
    for (fact_relation how = 0; how < COUNT_OF(labels); how++) {
        fact_range facts = knowledge_facts(base, id, how);
        vec_each (fact, &facts)
            print_line(stdout, "  %s: %s [%s]", labels[how], knowledge_object_name(base, fact),
                       knowledge_source_name(base, fact->source));
    }
}

exit_status kb_about(const open_knowledge *knowledge, const arguments *given, error *err) {
    word_entry word;
    if (!find_word(knowledge, given->operands.items[1], &word, err))
        return STATUS_FAILED;
    print_concept(knowledge->base, word.as_thing, AS_THING);
    if (word.as_place != word.as_thing)
        print_concept(knowledge->base, word.as_place, AS_PLACE);
    return STATUS_DONE;
}

exit_status kb_sources(const open_knowledge *knowledge, const arguments *given, error *err) {
    (void)given;
    (void)err;
    const knowledge_base *base = knowledge->base;
    uint32_t count = knowledge_source_count(base);
    struct {
        size_t words, facts, of_places;
    } *tallies = memory_new((size_t)count + 1, sizeof *tallies);
    for (uint32_t i = 0; i < knowledge_word_count(base); i++) {
        uint32_t source = knowledge_word_at(base, i).source;
        tallies[MIN(source, count)].words++;
    }
    fact_range facts = knowledge_all_facts(base);
    vec_each (fact, &facts) {
        tallies[MIN(fact->source, count)].facts +=
            fact->how != RELATION_HOLDS && fact->how != RELATION_HAS_KIND;
        tallies[MIN(fact->source, count)].of_places += fact->how == RELATION_FOUND_IN;
    }
    printf("%9s %9s %9s  source\n", "words", "facts", "found in");
    for (uint32_t i = 0; i < count; i++)
        print_line(stdout, "%9zu %9zu %9zu  %s", tallies[i].words, tallies[i].facts,
                   tallies[i].of_places, knowledge_source_name(base, i));
    free(tallies);
    return STATUS_DONE;
}
