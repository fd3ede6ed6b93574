#include <unistd.h>

#include "cli/command.h"
#include "cli/knowledge_cache.h"
#include "cli/output.h"
#include "common/text.h"

/* A terminal gets this many of a class's kinds. A pipe gets them all. */
enum { KINDS_ON_A_TERMINAL = 10 };

static void warn_if_unknown(const commonsense *sense, kind type) {
    kind_entry known = commonsense_kind(sense, type);
    if (known.standing == KIND_UNKNOWN)
        print_line(stderr, "common sense has no \"%s\"", known.name);
    if (known.standing == KIND_BY_HEAD_WORD)
        print_line(stderr, "common sense has no \"%s\", and takes it for a kind of \"%s\"",
                   known.name, known.word);
}

static bool is_below(const knowledge_base *base, uint32_t id, uint32_t category, unsigned depth) {
    enum { DEEPEST_TAXONOMY = 32 };
    concept_ids parents = knowledge_concept(base, id).parents;
    for (size_t i = 0; id != category && depth < DEEPEST_TAXONOMY && i < parents.count; i++)
        if (is_below(base, parents.ids[i], category, depth + 1))
            return true;
    return id == category;
}

/* Every word whose physical sense is one of these classes, or lies below one. */
static void list_words_below(const knowledge_base *base, const id_list *classes,
                             text_list *words_by_class) {
    for (uint32_t index = 0; index < knowledge_word_count(base); index++) {
        word_entry word;
        const char *spelling = knowledge_word_at(base, index, &word);
        for (size_t i = 0; i < classes->count; i++)
            if (is_below(base, word.as_thing, classes->items[i], 0) &&
                !text_equal(spelling, knowledge_concept(base, classes->items[i]).name))
                vec_push(&words_by_class[i], spelling);
    }
}

static exit_status show_place(const open_knowledge *knowledge, const char *const *operands,
                              error *err) {
    kind place = commonsense_place(knowledge->sense, operands[0]);
    warn_if_unknown(knowledge->sense, place);
    const id_list *classes = commonsense_contents(knowledge->sense, place);
    text_list *kinds = memory_new(classes->count, sizeof *kinds);
    list_words_below(knowledge->base, classes, kinds);
    for (size_t i = 0; i < classes->count; i++) {
        size_t shown =
            isatty(STDOUT_FILENO) ? MIN(kinds[i].count, KINDS_ON_A_TERMINAL) : kinds[i].count;
        buffer line = {0};
        for (size_t k = 0; k < shown; k++)
            buffer_format(&line, "%s%s", k ? ", " : ": ", kinds[i].items[k]);
        if (shown < kinds[i].count)
            buffer_format(&line, " and %zu more", kinds[i].count - shown);
        print_line(stdout, "%s%s", commonsense_meaning_name(knowledge->sense, classes->items[i]),
                   buffer_text(&line));
        vec_free(&line);
        vec_free(&kinds[i]);
    }
    free(kinds);
    if (classes->count == 0)
        error_set(
            err, "common sense expects nothing in \"%s\"; a scenario can add to it with `found in`",
            operands[0]);
    return classes->count > 0 ? STATUS_DONE : STATUS_FAILED;
}

static exit_status show_where(const open_knowledge *knowledge, const char *const *operands,
                              error *err) {
    commonsense *sense = knowledge->sense;
    kind thing = commonsense_thing(sense, operands[0]);
    warn_if_unknown(sense, thing);
    id_list places = {0};
    commonsense_places_for(sense, thing, &places);
    vec_each (place, &places) {
        const id_list *classes = commonsense_classes(sense, thing);
        const meaning *listed = classes->items;
        while (listed + 1 < classes->items + classes->count &&
               !id_list_has(commonsense_contents(sense, *place), *listed))
            listed++;
        print_line(stdout, "%s: as %s", commonsense_kind(sense, *place).name,
                   commonsense_meaning_name(sense, *listed));
    }
    bool found =
        places.count > 0 ||
        fail(err, "common sense knows no place for \"%s\"; a scenario can add one with `found in`",
             operands[0]);
    vec_free(&places);
    return found ? STATUS_DONE : STATUS_FAILED;
}

static exit_status answer_isa(const open_knowledge *knowledge, const char *const *operands,
                              error *err) {
    (void)err;
    for (size_t i = 0; i < 2; i++)
        warn_if_unknown(knowledge->sense, commonsense_thing(knowledge->sense, operands[i]));
    taxonomy types = commonsense_taxonomy(knowledge->sense);
    bool yes = types.is_a(types.context, operands[0], operands[1]);
    puts(yes ? "yes" : "no");
    return yes ? STATUS_DONE : STATUS_FAILED;
}

static exit_status show_senses(const open_knowledge *knowledge, const char *const *operands,
                               error *err) {
    kind_entry known =
        commonsense_kind(knowledge->sense, commonsense_thing(knowledge->sense, operands[0]));
    word_entry word;
    if (known.standing != KIND_KNOWN || !knowledge_find_word(knowledge->base, known.word, &word)) {
        error_set(err, "common sense has no \"%s\"", operands[0]);
        return STATUS_FAILED;
    }
    for (size_t i = 0; i < word.senses.count; i++) {
        concept_entry sense = knowledge_concept(knowledge->base, word.senses.ids[i]);
        bool is_the_place = word.senses.ids[i] == word.as_place && sense.flags & CONCEPT_PLACE;
        print_line(stdout, "%zu. %s%s(%s) %s", i + 1,
                   word.senses.ids[i] == word.as_thing ? "[as a thing] " : "",
                   is_the_place ? "[as a place] " : "",
                   sense.parents.count
                       ? knowledge_concept(knowledge->base, sense.parents.ids[0]).name
                       : "",
                   sense.gloss);
    }
    return STATUS_DONE;
}

static const struct {
    const char *name;
    size_t operand_count;
    exit_status (*answer)(const open_knowledge *knowledge, const char *const *operands, error *err);
} questions[] = {{"place", 1, show_place},
                 {"where", 1, show_where},
                 {"isa", 2, answer_isa},
                 {"senses", 1, show_senses}};

static exit_status run(const arguments *given, error *err) {
    size_t asked = 0;
    while (asked < COUNT_OF(questions) &&
           !text_equal(questions[asked].name, given->operands.items[0]))
        asked++;
    if (asked == COUNT_OF(questions) ||
        given->operands.count != questions[asked].operand_count + 1) {
        error_set(err, "ask one of: place TYPE, where TYPE, isa TYPE CLASS, senses WORD; quote a "
                       "type that has spaces");
        return STATUS_BAD_INPUT;
    }
    open_knowledge knowledge;
    if (!knowledge_load(&knowledge, argument(given, "kb"), err))
        return STATUS_BAD_INPUT;
    exit_status status = questions[asked].answer(&knowledge, given->operands.items + 1, err);
    knowledge_unload(&knowledge);
    return status;
}

static const option_spec options[] = {{"kb", "FILE", "Ask this commonsense base, not the default."},
                                      {0}};

const command kb_command = {
    .name = "kb",
    .operands = "QUESTION WORD...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Ask the commonsense base.\n\n"
               "  place TYPE       What a type of place suggests: each class, and its kinds.\n"
               "  where TYPE       The types of place that suggest a thing.\n"
               "  isa TYPE CLASS   Exits 0 for yes and 1 for no.\n"
               "  senses WORD      A word's senses, numbered for a scenario's `sense`.",
    .example = "wits kb isa oak tree",
    .options = options,
    .run = run,
};
