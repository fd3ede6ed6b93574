#include "agents/knowledge/words.h"

#include "agents/knowledge/base.h"
#include "common/base/limits.h"
#include "common/base/text.h"

#define DIGITS "0123456789"
/* Shorter words turn up inside others by chance. */
enum { SHORTEST_JOINED_WORD = 4 };

static const char *past_gaps(const char *text) {
    while (*text == ' ' || *text == '-' || *text == '\'')
        text++;
    return text;
}

char *words_without_gaps(arena *memory, const char *name) {
    char *joined = arena_take(memory, strlen(name) + 1);
    char *end = joined;
    for (name = past_gaps(name); *name; name = past_gaps(name + 1))
        *end++ = *name;
    *end = '\0';
    return joined;
}

int words_compare_without_gaps(const char *left, const char *right) {
    for (;; left++, right++) {
        left = past_gaps(left);
        right = past_gaps(right);
        if (*left != *right || !*left)
            return COMPARE((uint8_t)*left, (uint8_t)*right);
    }
}

int words_compare(const char *left, const char *right) {
    int order = words_compare_without_gaps(left, right);
    return order ? order : strcmp(left, right);
}

typedef struct {
    const char *word;
    uint32_t flags;
} reading;

/* The first known form wins, unless a later one is physical and it is not: as a word of its own,
 * a plural is often an idiom or a brand. */
static void consider(const lexicon *known, const char *form, reading *best) {
    if (best->flags & CONCEPT_PHYSICAL)
        return;
    reading found = {0};
    found.word = known->find(known->context, form, &found.flags);
    if (found.word && (!best->word || found.flags & CONCEPT_PHYSICAL))
        *best = found;
}

static void consider_singulars(const lexicon *known, const char *name, reading *best) {
    static const char *const endings[][2] = {{"s", ""}, {"es", ""}, {"ies", "y"}, {"men", "man"}};
    const char *last_word = strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
    const char *irregular = known->irregular_singular(known->context, last_word);
    if (irregular)
        consider(known,
                 arena_format(known->scratch, "%.*s%s", (int)(last_word - name), name, irregular),
                 best);
    size_t length = strlen(name);
    if (length >= 2 && text_equal(name + length - 2, "ss"))
        return;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t ending = strlen(endings[i][0]);
        if (strlen(last_word) > ending + 1 && text_equal(name + length - ending, endings[i][0]))
            consider(
                known,
                arena_format(known->scratch, "%.*s%s", (int)(length - ending), name, endings[i][1]),
                best);
    }
}

static reading read_whole(const lexicon *known, const char *name) {
    reading best = {0};
    consider(known, name, &best);
    consider_singulars(known, name, &best);
    return best;
}

const char *words_read(const lexicon *known, const char *name) {
    return read_whole(known, name).word;
}

const char *words_singular(const lexicon *known, const char *name) {
    reading best = {0};
    consider_singulars(known, name, &best);
    return best.word;
}

static const char *next_word(const char *text) {
    const char *gap = strpbrk(text, " -");
    return gap ? gap + 1 : NULL;
}

static bool has_word_among(const char *phrase, const char *end, const char *const *words) {
    for (; phrase && phrase < end; phrase = next_word(phrase))
        for (const char *const *word = words; *word; word++)
            if (strcspn(phrase, " -") == strlen(*word) && !strncmp(phrase, *word, strlen(*word)))
                return true;
    return false;
}

/* Some words deny the head that follows them: a toy car is no car, and a wax apple no food. Returns
 * what the thing is instead, or else the head. */
static reading what_it_is(const lexicon *known, const char *phrase, const char *start,
                          reading head) {
    if (known->is_dated || !head.word ||
        text_is_among(head.word, WORDS("bag", "basket", "bin", "box", "cabinet", "chest", "closet",
                                       "crate", "cupboard", "factory", "kit", "maker", "rack",
                                       "room", "shelf", "shop", "store")))
        return head;
    bool is_creature = head.flags & CONCEPT_CREATURE;
    bool is_natural = head.flags & (CONCEPT_FOOD | CONCEPT_PLANT | CONCEPT_CREATURE);
    const char *instead = NULL;
    if (has_word_among(phrase, start, WORDS("toy", "lego")) ||
        (is_natural && has_word_among(phrase, start, WORDS("plush", "cuddly"))) ||
        (is_creature && has_word_among(phrase, start, WORDS("stuffed", "rubber", "inflatable"))))
        instead = "toy";
    else if (has_word_among(phrase, start, WORDS("model", "replica", "origami")))
        instead = "replica";
    else if (has_word_among(phrase, start, WORDS("fake", "imitation", "counterfeit", "dummy")) ||
             (is_natural && has_word_among(phrase, start,
                                           WORDS("artificial", "bronze", "ceramic", "faux", "paper",
                                                 "plastic", "porcelain", "wax", "wooden"))))
        instead = "imitation";
    reading found = instead ? read_whole(known, instead) : head;
    return found.word ? found : head;
}

/* The longest known run of words that ends the phrase. `*start` is where that run begins. */
static reading read_ending(const lexicon *known, const char *phrase, const char **start) {
    for (const char *rest = phrase; rest; rest = next_word(rest)) {
        reading found = read_whole(known, rest);
        *start = rest;
        if (found.word)
            return what_it_is(known, phrase, rest, found);
    }
    return (reading){0};
}

static const char *read_before(const lexicon *known, const char *name, const char *end) {
    char *front = arena_text_part(known->scratch, name, (size_t)(end - name));
    return read_ending(known, front, &(const char *){0}).word;
}

/* Two words written as one. */
static compound split_joined(const lexicon *known, const char *name) {
    const char *last_word = strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
    size_t length = strlen(last_word);
    for (size_t cut = SHORTEST_JOINED_WORD; cut + SHORTEST_JOINED_WORD <= length; cut++) {
        const char *front = arena_text_part(known->scratch, last_word, cut);
        const char *modifier = known->find(known->context, front, &(uint32_t){0});
        reading head = modifier ? read_whole(known, last_word + cut) : (reading){0};
        if (head.flags & (CONCEPT_PHYSICAL | CONCEPT_PLACE))
            return (compound){head.word, .modifier = modifier};
    }
    return (compound){0};
}

static const char *find_preposition(const char *name) {
    static const char *const prepositions[] = {" of ",  " with ", " without ",
                                               " for ", " in ",   " on "};
    for (const char *space = strchr(name, ' '); space; space = strchr(space + 1, ' '))
        for (size_t i = 0; i < COUNT_OF(prepositions); i++)
            if (strncmp(space, prepositions[i], strlen(prepositions[i])) == 0)
                return space;
    return NULL;
}

static bool is_portion(const char *word) {
    static const char *const portions[] = {"bar",  "block", "bunch", "pair",  "piece", "pile",
                                           "roll", "set",   "sheet", "slice", "stack"};
    return word && bsearch(&word, portions, COUNT_OF(portions), sizeof *portions, compare_texts);
}

/* A tin of X is a tin, and X too. A piece of X is no thing in itself, and only X. */
static compound split_at(const lexicon *known, const char *name, const char *preposition) {
    const char *start = NULL;
    char *front = arena_text_part(known->scratch, name, (size_t)(preposition - name));
    reading head = read_ending(known, front, &start);
    if (strncmp(preposition, " of ", strlen(" of ")) != 0)
        return (compound){.head = head.word};
    const char *rest = read_ending(known, preposition + strlen(" of "), &start).word;
    if (head.flags & CONCEPT_CONTAINER)
        return (compound){head.word, .filling = rest};
    bool is_a_thing = head.flags & (CONCEPT_PHYSICAL | CONCEPT_PLACE) && !is_portion(head.word);
    return is_a_thing || !rest ? (compound){head.word, .modifier = rest} : (compound){.head = rest};
}

static bool is_index(const char *word) {
    return !word[1] || strchr(DIGITS, *word) ||
           text_is_among(word, WORDS("ii", "iii", "iv", "vi", "vii", "viii", "ix", "no", "nr"));
}

/* The name without what only tells one copy from another, as in "box 1", "box#2" or "box b". */
static const char *without_index(arena *scratch, const char *name) {
    char *kept = arena_text(scratch, name);
    char *end = kept + strlen(kept);
    for (;;) {
        while (end > kept && strchr(DIGITS " -#.:()[]", end[-1]))
            end--;
        *end = '\0';
        char *gap = strrchr(kept, ' ');
        if (!gap || !is_index(gap + 1))
            return kept;
        end = gap;
    }
}

compound words_split(const lexicon *known, const char *name) {
    if (strlen(name) > 2 * (size_t)MAX_NAME_BYTES)
        return (compound){0};
    const char *plain = known->is_dated ? name : without_index(known->scratch, name);
    if (!*plain)
        return (compound){0};
    const char *whole = text_equal(plain, name) ? NULL : words_read(known, plain);
    if (whole)
        return (compound){.head = whole};
    name = plain;
    const char *preposition = find_preposition(name);
    if (preposition)
        return split_at(known, name, preposition);
    const char *start = NULL;
    reading head = read_ending(known, next_word(name), &start);
    if (!head.word)
        return split_joined(known, name);
    return (compound){what_it_is(known, name, start, head).word,
                      .modifier = read_before(known, name, start - 1)};
}
