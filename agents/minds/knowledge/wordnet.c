/* The file formats, as wndb(5) and cntlist(5) describe them. */
#include "agents/minds/knowledge/synsets.h"

#include <ctype.h>

#include "common/text.h"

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
        *letter = (char)(*letter == '_' ? ' ' : tolower((unsigned char)*letter));
    return lemma;
}

/* Pointers hold offsets until every synset has been read. */
static bool read_synset(wordnet *self, char *line) {
    synset found = {.offset = next_number(&line, 10)};
    draft_concept entry = {0};
    next_field(&line); /* The lexicographer's file. */
    next_field(&line); /* The part of speech. */
    uint32_t word_count = next_number(&line, 16);
    for (uint32_t i = 0; line && i < word_count; i++) {
        uint32_t word = draft_add_word(self->draft, folded(next_field(&line)));
        next_field(&line); /* Its number within that file. */
        if (i == 0)
            entry.name = entry.head = word;
    }
    for (uint32_t pointers = next_number(&line, 10); line && pointers > 0; pointers--) {
        const char *symbol = next_field(&line);
        uint32_t offset = next_number(&line, 10);
        next_field(&line);
        next_field(&line);
        found.is_instance |= text_equal(symbol, "@i");
        if (symbol[0] == '@')
            vec_push(&entry.parents, offset);
        if (text_equal(symbol, "%p"))
            vec_push(&found.parts, offset);
    }
    bool whole = word_count > 0 && text_equal(next_field(&line), "|") && line;
    /* The definition ends where the examples begin. */
    size_t length = whole ? strcspn(line, "\"") : 0;
    while (length > 0 && strchr(" ;:\r", line[length - 1]))
        length--;
    entry.gloss = arena_text_part(&self->draft->memory, line, length);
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
    id_list *senses = &self->draft->words.items[word].senses;
    next_field(&line);
    uint32_t count = next_number(&line, 10);
    for (size_t skipped = (size_t)next_number(&line, 10) + 2; line && skipped > 0; skipped--)
        next_field(&line);
    for (; line && count > 0; count--)
        vec_push(senses, next_number(&line, 10));
    return senses->count > 0 && resolve_offsets(self, senses);
}

static bool read_use_count(wordnet *self, char *line) {
    char *key = next_field(&line);
    const char *lemma = folded(strsep(&key, "%"));
    uint32_t number = next_number(&line, 10);
    uint32_t uses = next_number(&line, 10);
    uint32_t sense = key && *key == '1' ? wordnet_sense(self, lemma, number) : NONE;
    if (sense == NONE)
        return true; /* Not a noun, or a sense of an older WordNet. */
    uint32_t word = names_find(&self->draft->spellings, lemma);
    vec_extend(&self->first_sense_uses, (size_t)word + 1);
    if (number == 1)
        self->first_sense_uses.items[word] = uses;
    if (uses > self->synsets.items[sense].uses) {
        self->synsets.items[sense].uses = uses;
        self->draft->concepts.items[sense].name = word;
    }
    return true;
}

static bool read_plural(wordnet *self, char *line) {
    knowledge_draft *draft = self->draft;
    if (names_add(&draft->plurals, folded(next_field(&line))) == draft->singulars.count)
        vec_push(&draft->singulars, arena_text(&draft->memory, folded(next_field(&line))));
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
    uint32_t id = names_find(&self->draft->spellings, word);
    if (id == NONE || number == 0 || number > self->draft->words.items[id].senses.count)
        return NONE;
    return self->draft->words.items[id].senses.items[number - 1];
}

static bool read_all(wordnet *self, char *const texts[WORDNET_FILES], error *err) {
    for (size_t file = 0; file < WORDNET_FILES; file++)
        if (!read_lines(self, file, texts[file], err))
            return false;
    bool whole = self->synsets.count > 0;
    for (size_t i = 0; whole && i < self->synsets.count; i++)
        whole = resolve_offsets(self, &self->draft->concepts.items[i].parents) &&
                resolve_offsets(self, &self->synsets.items[i].parts);
    vec_each (word, &self->draft->words)
        whole &= word->senses.count > 0;
    vec_extend(&self->first_sense_uses, self->draft->words.count);
    return whole || fail(err, "WordNet's files are cut short; install it again");
}

bool wordnet_read(knowledge_draft *draft, char *const texts[WORDNET_FILES], error *err) {
    wordnet self = {.draft = draft};
    bool read = read_all(&self, texts, err);
    if (read) {
        wordnet_choose_senses(&self);
        wordnet_find_priors(&self);
    }
    vec_each (each, &self.synsets)
        vec_free(&each->parts);
    vec_free(&self.synsets);
    vec_free(&self.first_sense_uses);
    return read;
}
