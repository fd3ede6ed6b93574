/* `wits kb place` and `wits kb where`. */
#include <unistd.h>

#include "agents/knowledge/expectation.h"
#include "cli/kb/actions.h"
#include "common/base/names.h"
#include "common/base/output.h"
#include "common/base/text.h"

/* A terminal gets this many of a class's kinds. A pipe gets them all. */
enum { KINDS_ON_A_TERMINAL = 10 };
/* A place that does not list the thing or a class of it is shown only with this chance or more. */
#define LEAST_INDIRECT_CHANCE 0.15

/* A thing in a place. `title` is the one that was not asked about. */
typedef struct {
    const char *title;
    kind place;
    meaning listed;
    double chance;
    text_list words;
} finding;

typedef VEC(finding) finding_list;

static int likeliest_first(const void *left, const void *right) {
    const finding *a = left;
    const finding *b = right;
    if (a->chance != b->chance)
        return COMPARE(b->chance, a->chance);
    int order = strcmp(a->title, b->title);
    return order                    ? order
           : a->listed != b->listed ? COMPARE(a->listed, b->listed)
                                    : COMPARE(a->place, b->place);
}

/* Every source that puts the thing in that place, or in a class of it. */
static void add_chance_and_sources(const open_knowledge *knowledge, const finding *found,
                                   buffer *line) {
    id_list sources = {0};
    fact_range facts = knowledge_facts(knowledge->base, found->listed, RELATION_FOUND_IN);
    vec_each (fact, &facts)
        if (id_list_has(commonsense_classes(knowledge->sense, found->place), fact->object))
            id_list_add(&sources, fact->source);
    vec_sort(&sources, compare_ids);
    buffer_format(line, " [%.0f%%", 100 * found->chance);
    vec_each (source, &sources)
        buffer_format(line, "; %s", knowledge_source_name(knowledge->base, *source));
    buffer_add_text(line, "]");
    vec_free(&sources);
}

/* Gives each finding the words whose physical sense is its class, or lies below it. */
static void list_words_below(const open_knowledge *knowledge, const id_list *classes,
                             finding_list *findings) {
    names index = {0};
    id_list above = {0};
    vec_each (category, classes)
        names_add_pair(&index, *category, 0);
    for (uint32_t i = 0; classes->count > 0 && i < knowledge_word_count(knowledge->base); i++) {
        word_entry word = knowledge_word_at(knowledge->base, i);
        above.count = 0;
        vec_push(&above, word.as_thing);
        commonsense_add_classes_above(knowledge->sense, &above);
        vec_each (category, &above) {
            uint32_t at = names_find_pair(&index, *category, 0);
            if (at < findings->count && !text_equal(word.spelling, findings->items[at].title))
                vec_push(&findings->items[at].words, word.spelling);
        }
    }
    vec_free(&above);
    names_free(&index);
}

static void print_class(const open_knowledge *knowledge, const finding *found) {
    size_t count = found->words.count;
    size_t shown = isatty(STDOUT_FILENO) ? MIN(count, KINDS_ON_A_TERMINAL) : count;
    buffer line = {0};
    add_chance_and_sources(knowledge, found, &line);
    for (size_t i = 0; i < shown; i++)
        buffer_format(&line, "%s%s", i ? ", " : ": ", found->words.items[i]);
    if (shown < count)
        buffer_format(&line, " and %zu more", count - shown);
    print_line(stdout, "%s%s", found->title, buffer_text(&line));
    vec_free(&line);
}

exit_status kb_place(const open_knowledge *knowledge, const arguments *given, error *err) {
    commonsense *sense = knowledge->sense;
    kind place = commonsense_place(sense, given->operands.items[1]);
    kb_warn_if_unknown(sense, place);
    const id_list *classes = commonsense_contents(sense, place);
    finding_list findings = {0};
    vec_each (category, classes) {
        double chance =
            expectation_of(sense, place, commonsense_thing_meaning(sense, *category)).chance;
        vec_push(&findings, (finding){commonsense_meaning_name(sense, *category), place, *category,
                                      .chance = chance});
    }
    list_words_below(knowledge, classes, &findings);
    vec_sort(&findings, likeliest_first);
    vec_each (found, &findings) {
        print_class(knowledge, found);
        vec_free(&found->words);
    }
    vec_free(&findings);
    if (classes->count == 0)
        error_set(
            err, "common sense expects nothing in \"%s\"; a scenario can add to it with `found in`",
            given->operands.items[1]);
    return classes->count > 0 ? STATUS_DONE : STATUS_FAILED;
}

/* The class of the thing that a place lists, or NONE. */
static meaning listed_class(commonsense *sense, kind place, kind thing) {
    const id_list *classes = commonsense_classes(sense, thing);
    vec_each (category, classes)
        if (id_list_has(commonsense_contents(sense, place), *category))
            return *category;
    return NONE;
}

static void find_places(commonsense *sense, kind thing, finding_list *out) {
    id_list listing = {0};
    id_list places = {0};
    commonsense_places_for(sense, thing, &listing);
    expectation_list_places(sense, thing, &places);
    vec_each (place, &places) {
        expectation expected = expectation_of(sense, *place, thing);
        bool is_direct = id_list_has(&listing, *place);
        meaning listed = is_direct ? listed_class(sense, *place, thing) : expected.listed;
        if (listed != NONE && (is_direct || expected.chance >= LEAST_INDIRECT_CHANCE))
            vec_push(out, (finding){commonsense_kind(sense, *place).name, *place, listed,
                                    .chance = expected.chance});
    }
    vec_free(&listing);
    vec_free(&places);
}

exit_status kb_where(const open_knowledge *knowledge, const arguments *given, error *err) {
    commonsense *sense = knowledge->sense;
    kind thing = commonsense_thing(sense, given->operands.items[1]);
    kb_warn_if_unknown(sense, thing);
    finding_list findings = {0};
    find_places(sense, thing, &findings);
    vec_sort(&findings, likeliest_first);
    vec_each (found, &findings) {
        buffer line = {0};
        add_chance_and_sources(knowledge, found, &line);
        bool is_class = id_list_has(commonsense_classes(sense, thing), found->listed);
        print_line(stdout, "%s: %s %s%s", found->title, is_class ? "as" : "by way of",
                   commonsense_meaning_name(sense, found->listed), buffer_text(&line));
        vec_free(&line);
    }
    bool any =
        findings.count > 0 ||
        fail(err, "common sense knows no place for \"%s\"; a scenario can add one with `found in`",
             given->operands.items[1]);
    vec_free(&findings);
    return any ? STATUS_DONE : STATUS_FAILED;
}
