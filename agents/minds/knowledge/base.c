/* The file is a header, three tables, a pool of id lists and a pool of texts, all in 32-bit words
 * of the writer's byte order. Opening reads the header only; each access checks its own bounds,
 * so a damaged file gives wrong answers at worst. */
#include "agents/minds/knowledge/base.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agents/minds/knowledge/draft.h"

#define MAGIC "WITSKNOW"
enum { FORMAT_VERSION = 1 };

typedef struct {
    char magic[sizeof MAGIC - 1];
    uint32_t version, concept_count, word_count, plural_count, id_count, text_bytes;
} file_header;

/* Texts are offsets into their pool. A list is an offset to its length, which its ids follow. */
typedef struct {
    uint32_t name, head, gloss, flags, parents, contents, found_in;
} stored_concept;

/* Both of these tables are sorted by the text that comes first. */
typedef struct {
    uint32_t text, senses, as_thing, as_place;
} stored_word;

typedef struct {
    uint32_t text, singular;
} stored_plural;

struct knowledge_base {
    const file_header *header;
    size_t size;
    const stored_concept *concepts;
    const stored_word *words;
    const stored_plural *plurals;
    const uint32_t *ids;
    const char *texts;
};

static bool find_tables(knowledge_base *self, const char *path, error *err) {
    const file_header *header = self->header;
    if (self->size < sizeof *header || memcmp(header->magic, MAGIC, sizeof header->magic) != 0)
        return fail(err, "%s is not a Wits knowledge base", path);
    if (header->version != FORMAT_VERSION)
        return fail(err, "%s has knowledge format %u, and this Wits reads format %d", path,
                    header->version, FORMAT_VERSION);
    size_t size = sizeof *header + header->concept_count * sizeof(stored_concept) +
                  header->word_count * sizeof(stored_word) +
                  header->plural_count * sizeof(stored_plural) +
                  header->id_count * sizeof(uint32_t) + header->text_bytes;
    if (size != self->size || header->text_bytes == 0 || ((const char *)header)[size - 1] != '\0')
        return fail(err, "%s is cut short or damaged", path);
    self->concepts = (const stored_concept *)(header + 1);
    self->words = (const stored_word *)(self->concepts + header->concept_count);
    self->plurals = (const stored_plural *)(self->words + header->word_count);
    self->ids = (const uint32_t *)(self->plurals + header->plural_count);
    self->texts = (const char *)(self->ids + header->id_count);
    return true;
}

knowledge_base *knowledge_open(const char *path, error *err) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        error_set(err, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, descriptor, 0);
    close(descriptor);
    knowledge_base *self = memory_new(1, sizeof *self);
    if (bytes != MAP_FAILED)
        *self = (knowledge_base){bytes, .size = (size_t)status.st_size};
    if (find_tables(self, path, err))
        return self;
    knowledge_close(self);
    return NULL;
}

void knowledge_close(knowledge_base *self) {
    if (self && self->header)
        munmap((void *)self->header, self->size);
    free(self);
}

static const char *text_at(const knowledge_base *self, uint32_t offset) {
    return offset < self->header->text_bytes ? self->texts + offset : "";
}

static concept_ids list_at(const knowledge_base *self, uint32_t offset) {
    bool fits =
        offset < self->header->id_count && self->ids[offset] < self->header->id_count - offset;
    return fits ? (concept_ids){self->ids + offset + 1, self->ids[offset]} : (concept_ids){0};
}

uint32_t knowledge_concept_count(const knowledge_base *self) {
    return self->header->concept_count;
}

concept_entry knowledge_concept(const knowledge_base *self, uint32_t id) {
    if (id >= self->header->concept_count)
        return (concept_entry){"", "", .gloss = ""};
    const stored_concept *stored = &self->concepts[id];
    return (concept_entry){text_at(self, stored->name),    text_at(self, stored->head),
                           text_at(self, stored->gloss),   stored->flags,
                           list_at(self, stored->parents), list_at(self, stored->contents),
                           list_at(self, stored->found_in)};
}

uint32_t knowledge_word_count(const knowledge_base *self) {
    return self->header->word_count;
}

const char *knowledge_word_at(const knowledge_base *self, uint32_t index, word_entry *out) {
    const stored_word *stored = &self->words[index];
    *out = (word_entry){list_at(self, stored->senses), stored->as_thing, stored->as_place};
    return text_at(self, stored->text);
}

typedef struct {
    const knowledge_base *base;
    const char *text;
} wanted_text;

static int compare_with_row(const void *key, const void *row) {
    const wanted_text *wanted = key;
    return strcmp(wanted->text, text_at(wanted->base, *(const uint32_t *)row));
}

bool knowledge_find_word(const knowledge_base *self, const char *word, word_entry *out) {
    const stored_word *found = bsearch(&(wanted_text){self, word}, self->words,
                                       self->header->word_count, sizeof *found, compare_with_row);
    if (found)
        knowledge_word_at(self, (uint32_t)(found - self->words), out);
    return found != NULL;
}

const char *knowledge_irregular_singular(const knowledge_base *self, const char *word) {
    const stored_plural *found =
        bsearch(&(wanted_text){self, word}, self->plurals, self->header->plural_count,
                sizeof *found, compare_with_row);
    return found ? text_at(self, found->singular) : NULL;
}

typedef struct {
    id_list ids;
    buffer texts;
} pools;

static uint32_t pool_text(pools *self, const char *text) {
    uint32_t offset = (uint32_t)self->texts.count;
    buffer_add(&self->texts, text, strlen(text) + 1);
    return offset;
}

static uint32_t pool_list(pools *self, const id_list *list) {
    if (list->count == 0)
        return 0; /* The pool starts with an empty list. */
    uint32_t offset = (uint32_t)self->ids.count;
    vec_push(&self->ids, (uint32_t)list->count);
    vec_each (id, list)
        vec_push(&self->ids, *id);
    return offset;
}

static int compare_rows(const void *left, const void *right, void *texts) {
    return strcmp((const char *)texts + *(const uint32_t *)left,
                  (const char *)texts + *(const uint32_t *)right);
}

void knowledge_encode(const knowledge_draft *draft, buffer *out) {
    pools pool = {0};
    vec_push(&pool.ids, 0);
    pool_text(&pool, "");
    stored_word *words = memory_new(draft->words.count, sizeof *words);
    stored_concept *concepts = memory_new(draft->concepts.count, sizeof *concepts);
    stored_plural *plurals = memory_new(draft->singulars.count, sizeof *plurals);
    for (uint32_t i = 0; i < draft->words.count; i++) {
        const draft_word *word = &draft->words.items[i];
        words[i] = (stored_word){pool_text(&pool, names_text(&draft->spellings, i)),
                                 pool_list(&pool, &word->senses), word->as_thing, word->as_place};
    }
    for (size_t i = 0; i < draft->concepts.count; i++) {
        const draft_concept *each = &draft->concepts.items[i];
        concepts[i] = (stored_concept){words[each->name].text, words[each->head].text,
                                       pool_text(&pool, each->gloss), .flags = each->flags};
        concepts[i].parents = pool_list(&pool, &each->parents);
        concepts[i].contents = pool_list(&pool, &each->contents);
        concepts[i].found_in = pool_list(&pool, &each->found_in);
    }
    for (uint32_t i = 0; i < draft->singulars.count; i++) {
        plurals[i].text = pool_text(&pool, names_text(&draft->plurals, i));
        plurals[i].singular = pool_text(&pool, draft->singulars.items[i]);
    }
    qsort_r(words, draft->words.count, sizeof *words, compare_rows, pool.texts.items);
    qsort_r(plurals, draft->singulars.count, sizeof *plurals, compare_rows, pool.texts.items);

    file_header header = {MAGIC,
                          FORMAT_VERSION,
                          (uint32_t)draft->concepts.count,
                          (uint32_t)draft->words.count,
                          (uint32_t)draft->singulars.count,
                          (uint32_t)pool.ids.count,
                          (uint32_t)pool.texts.count};
    buffer_add(out, &header, sizeof header);
    buffer_add(out, concepts, header.concept_count * sizeof *concepts);
    buffer_add(out, words, header.word_count * sizeof *words);
    buffer_add(out, plurals, header.plural_count * sizeof *plurals);
    buffer_add(out, pool.ids.items, pool.ids.count * sizeof(uint32_t));
    buffer_add(out, pool.texts.items, pool.texts.count);
    free(words);
    free(concepts);
    free(plurals);
    vec_free(&pool.ids);
    vec_free(&pool.texts);
}
