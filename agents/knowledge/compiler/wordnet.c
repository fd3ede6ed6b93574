/* The file formats, as wndb(5) and cntlist(5) describe them. */
#include "agents/knowledge/compiler/synsets.h"

#include <ctype.h>

#include "common/base/c_locale.h"
#include "common/base/text.h"

const char *const wordnet_file_names[WORDNET_FILES] = {"data.noun", "index.noun", "cntlist.rev",
                                                       "noun.exc"};

static char *next_field(char **line) {
    static char nothing[1];
    char *field = strsep(line, " ");
    return field ? field : nothing;
}

static uint32_t next_number(char **line, int base) {
    return (uint32_t)strtoul(next_field(line), NULL, base);
}

static const char *folded(char *lemma) {
    for (char *letter = lemma; *letter; letter++)
        *letter = (char)(*letter == '_' ? ' ' : tolower_l((unsigned char)*letter, c_locale()));
    return lemma;
}

/* What a sense key says of a word: the lexicographer's file, and the word's number within it. */
static uint32_t key_number(uint32_t domain, uint32_t number) {
    return domain << 8 | number;
}

/* Pointers hold offsets until every synset has been read. */
static bool read_synset(wordnet *self, char *line) {
    synset found = {.offset = next_number(&line, 10)};
    draft_concept entry = {0};
    draft_synset links = {.domain = next_number(&line, 10)};
    next_field(&line); /* The part of speech. */
    uint32_t word_count = next_number(&line, 16);
    for (uint32_t i = 0; line && i < word_count; i++) {
        uint32_t word = draft_add_word(self->draft, folded(next_field(&line)));
        uint32_t key = key_number(links.domain, next_number(&line, 16));
        if (names_add_pair(&self->sense_keys, word, key) == self->keyed_senses.count)
            vec_push(&self->keyed_senses, (uint32_t)self->synsets.count);
        if (i == 0)
            entry.name = entry.head = word;
    }
    for (uint32_t pointers = next_number(&line, 10); line && pointers > 0; pointers--) {
        const char *symbol = next_field(&line);
        uint32_t offset = next_number(&line, 10);
        next_field(&line);
        next_field(&line);
        found.is_instance |= text_equal(symbol, "@i");
        found.is_part |= text_equal(symbol, "#p");
        if (symbol[0] == '@')
            vec_push(&links.parents, offset);
        if (text_equal(symbol, "%p"))
            vec_push(&found.parts, offset);
    }
    bool whole = word_count > 0 && text_equal(next_field(&line), "|") && line;
    /* The definition ends where the examples begin. */
    size_t length = whole ? strcspn(line, "\"") : 0;
    while (length > 0 && strchr(" ;:\r", line[length - 1]))
        length--;
    entry.gloss = names_add_bytes(&self->draft->phrases, whole ? line : "", length);
    vec_push(&self->draft->synsets, links);
    vec_push(&self->synsets, found);
    vec_push(&self->draft->concepts, entry);
    return whole;
}

static uint32_t synset_at(const wordnet *self, uint32_t offset) {
    if (self->synsets.count == 0)
        return NONE;
    const synset *found =
        bsearch(&offset, self->synsets.items, self->synsets.count, sizeof *found, compare_ids);
    return found ? (uint32_t)(found - self->synsets.items) : NONE;
}

static bool resolve_offsets(const wordnet *self, id_list *offsets) {
    vec_each (id, offsets) {
        *id = synset_at(self, *id);
        if (*id == NONE)
            return false;
    }
    return true;
}

static bool read_senses(wordnet *self, char *line) {
    uint32_t word = draft_add_word(self->draft, folded(next_field(&line)));
    vec_extend(&self->draft->senses, self->draft->words.count);
    id_list *senses = &self->draft->senses.items[word];
    next_field(&line);
    uint32_t count = next_number(&line, 10);
    for (size_t skipped = (size_t)next_number(&line, 10) + 2; line && skipped > 0; skipped--)
        next_field(&line);
    for (; line && count > 0; count--)
        vec_push(senses, next_number(&line, 10));
    return senses->count > 0 && resolve_offsets(self, senses);
}

static uint32_t next_key_part(char **key) {
    const char *part = strsep(key, ":");
    return part ? (uint32_t)strtoul(part, NULL, 10) : 0;
}

/* The sense numbers in this file are an older WordNet's, so only its keys can be trusted. */
static bool read_use_count(wordnet *self, char *line) {
    enum { NOUN = 1 };
    char *key = next_field(&line);
    uint32_t word = names_find(&self->draft->spellings, folded(strsep(&key, "%")));
    next_field(&line);
    uint32_t uses = next_number(&line, 10);
    if (word == NONE)
        return true;
    if (next_key_part(&key) != NOUN) {
        vec_extend(&self->other_uses, (size_t)word + 1);
        self->other_uses.items[word] += uses;
        return true;
    }
    uint32_t domain = next_key_part(&key);
    uint32_t keyed =
        names_find_pair(&self->sense_keys, word, key_number(domain, next_key_part(&key)));
    if (keyed >= self->keyed_senses.count)
        return true; /* The sense has been dropped since. */
    uint32_t sense = self->keyed_senses.items[keyed];
    if (names_add_pair(&self->counted_senses, word, sense) == self->sense_uses.count)
        vec_push(&self->sense_uses, uses);
    if (uses > self->synsets.items[sense].uses) {
        self->synsets.items[sense].uses = uses;
        self->draft->concepts.items[sense].name = word;
    }
    return true;
}

static bool read_plural(wordnet *self, char *line) {
    const char *plural = folded(next_field(&line));
    draft_add_plural(self->draft, plural, folded(next_field(&line)));
    return true;
}

static bool read_lines(wordnet *self, size_t file, char *text, error *err) {
    static bool (*const readers[WORDNET_FILES])(wordnet *, char *) = {read_synset, read_senses,
                                                                      read_use_count, read_plural};
    for (size_t number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        bool is_licence = *line == ' ';
        if (*line && !is_licence && !readers[file](self, line))
            return fail(err, "%s:%zu: this line is damaged; install WordNet again",
                        wordnet_file_names[file], number);
    }
    return true;
}

uint32_t wordnet_sense(const wordnet *self, const char *word, size_t number) {
    concept_ids senses = draft_senses(self->draft, names_find(&self->draft->spellings, word));
    return number == 0 || number > senses.count ? NONE : senses.items[number - 1];
}

uint32_t wordnet_uses(const wordnet *self, uint32_t word, uint32_t sense) {
    uint32_t counted = names_find_pair(&self->counted_senses, word, sense);
    return counted == NONE ? 0 : self->sense_uses.items[counted];
}

uint32_t wordnet_domain_named(const char *name) {
    enum { FIRST_DOMAIN = 4 };
    static const char *const domains[] = {
        "act",    "animal",     "artifact",  "attribute",  "body",     "cognition", "communication",
        "event",  "feeling",    "food",      "group",      "location", "motive",    "object",
        "person", "phenomenon", "plant",     "possession", "process",  "quantity",  "relation",
        "shape",  "state",      "substance", "time"};
    const char *const *found =
        bsearch(&name, domains, COUNT_OF(domains), sizeof *domains, compare_texts);
    return found ? FIRST_DOMAIN + (uint32_t)(found - domains) : NONE;
}

static bool read_all(wordnet *self, char *const texts[WORDNET_FILES], error *err) {
    for (size_t file = 0; file < WORDNET_FILES; file++)
        if (!read_lines(self, file, texts[file], err))
            return false;
    bool whole = self->synsets.count > 0;
    for (size_t i = 0; whole && i < self->synsets.count; i++)
        whole = resolve_offsets(self, &self->draft->synsets.items[i].parents) &&
                resolve_offsets(self, &self->synsets.items[i].parts);
    for (uint32_t word = 0; word < self->draft->words.count; word++)
        whole &= draft_senses(self->draft, word).count > 0;
    return whole || fail(err, "%s: WordNet's files are cut short; install it again",
                         wordnet_file_names[WORDNET_SYNSETS]);
}

/* The classes above a synset are walked without a record of those seen, so the steps of each such
 * walk are bounded here. A cycle has no end of them. */
static bool walk_ends(const wordnet *self, uint32_t id, size_t *steps) {
    enum { MOST_STEPS_UP = 500 };
    vec_each (parent, &self->draft->synsets.items[id].parents)
        if (++*steps > MOST_STEPS_UP || !walk_ends(self, *parent, steps))
            return false;
    return true;
}

static bool check_classes(const wordnet *self, error *err) {
    for (uint32_t id = 0; id < self->synsets.count; id++)
        if (!walk_ends(self, id, &(size_t){0}))
            return fail(err,
                        "%s: the classes above \"%.80s\" go in a circle, or are far too many; "
                        "install WordNet again",
                        wordnet_file_names[WORDNET_SYNSETS], draft_concept_name(self->draft, id));
    return true;
}

static void add_links(wordnet *self) {
    for (uint32_t id = 0; id < self->synsets.count; id++) {
        vec_each (parent, &self->draft->synsets.items[id].parents)
            draft_add_fact(self->draft, id, RELATION_IS_A, *parent, FULL_STRENGTH);
        vec_each (part, &self->synsets.items[id].parts)
            if (self->synsets.items[*part].classes & CLASS_THING)
                draft_add_fact(self->draft, *part, RELATION_PART_OF, id, STRENGTH_OF_A_PART);
    }
}

bool wordnet_read(knowledge_draft *draft, char *const texts[WORDNET_FILES], error *err) {
    wordnet self = {.draft = draft};
    draft_begin_source(draft, SOURCE_WORDNET, "WordNet");
    bool read = read_all(&self, texts, err) && check_classes(&self, err);
    if (read) {
        wordnet_choose_senses(&self);
        add_links(&self);
        wordnet_find_priors(&self);
    }
    vec_each (each, &self.synsets)
        vec_free(&each->parts);
    vec_free(&self.synsets);
    vec_free(&self.sense_uses);
    vec_free(&self.keyed_senses);
    vec_free(&self.other_uses);
    names_free(&self.sense_keys);
    names_free(&self.counted_senses);
    return read;
}
