/* Opening reads the header only. Each access checks its own bounds, so a damaged file gives wrong
 * answers at worst. */
#include "agents/knowledge/base.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agents/knowledge/layout.h"
#include "agents/knowledge/words.h"

struct knowledge_base {
    const file_header *header;
    size_t size;
    const stored_concept *concepts;
    const stored_word *words;
    const stored_plural *plurals;
    const knowledge_fact *facts;
    const uint32_t *sources, *ids;
    const char *texts;
};

bool knowledge_is_base(slice start) {
    size_t length = strlen(KNOWLEDGE_MAGIC);
    return start.size >= length && memcmp(start.bytes, KNOWLEDGE_MAGIC, length) == 0;
}

static bool find_tables(knowledge_base *self, const char *path, error *err) {
    const file_header *header = self->header;
    if (self->size < sizeof *header ||
        !knowledge_is_base((slice){(const uint8_t *)header, self->size}))
        return fail(err, "%s is not a Wits knowledge base; `wits kb build` makes one", path);
    if (header->version != KNOWLEDGE_FORMAT_VERSION && header->version != DATED_KNOWLEDGE_FORMAT)
        return fail(err,
                    "%s has knowledge format %u, and this Wits reads format %d; build it again",
                    path, header->version, KNOWLEDGE_FORMAT_VERSION);
    size_t size = layout_pool_start(header) + header->text_bytes;
    if (size != self->size || header->text_bytes == 0 || ((const char *)header)[size - 1] != '\0')
        return fail(err, "%s is cut short or damaged; build it again", path);
    self->concepts = (const stored_concept *)(header + 1);
    self->words = (const stored_word *)(self->concepts + header->concept_count);
    self->plurals = (const stored_plural *)(self->words + header->word_count);
    self->facts = (const knowledge_fact *)(self->plurals + header->plural_count);
    self->sources = (const uint32_t *)(self->facts + header->fact_count);
    self->ids = self->sources + header->source_count;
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
    return (concept_entry){text_at(self, stored->name),
                           text_at(self, stored->head),
                           text_at(self, stored->gloss),
                           stored->flags,
                           stored->kinds,
                           stored->source};
}

static size_t count_facts_before(const knowledge_base *self, uint32_t subject, unsigned how) {
    size_t low = 0;
    for (size_t high = self->header->fact_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const knowledge_fact *fact = &self->facts[middle];
        if (fact->subject < subject || (fact->subject == subject && fact->how < how))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

fact_range knowledge_facts(const knowledge_base *self, uint32_t subject, fact_relation how) {
    size_t first = count_facts_before(self, subject, how);
    size_t end = first;
    while (end < self->header->fact_count && self->facts[end].subject == subject &&
           self->facts[end].how == how)
        end++;
    return (fact_range){self->facts + first, end - first};
}

fact_range knowledge_all_facts(const knowledge_base *self) {
    return (fact_range){self->facts, self->header->fact_count};
}

const char *knowledge_object_name(const knowledge_base *self, const knowledge_fact *fact) {
    return relation_takes_phrase(fact->how) ? text_at(self, fact->object)
                                            : knowledge_concept(self, fact->object).name;
}

uint32_t knowledge_source_count(const knowledge_base *self) {
    return self->header->source_count;
}

const char *knowledge_source_name(const knowledge_base *self, uint32_t source) {
    return source < self->header->source_count ? text_at(self, self->sources[source]) : "";
}

uint32_t knowledge_word_count(const knowledge_base *self) {
    return self->header->word_count;
}

word_entry knowledge_word_at(const knowledge_base *self, uint32_t index) {
    const stored_word *stored = &self->words[index];
    return (word_entry){text_at(self, stored->text), list_at(self, stored->senses),
                        stored->as_thing, stored->as_place, stored->source};
}

typedef struct {
    const knowledge_base *base;
    const char *text;
    int (*compare)(const char *, const char *);
} wanted_text;

static int compare_with_row(const void *key, const void *row) {
    const wanted_text *wanted = key;
    return wanted->compare(wanted->text, text_at(wanted->base, *(const uint32_t *)row));
}

static const stored_word *search_words(const knowledge_base *self, wanted_text wanted) {
    return bsearch(&wanted, self->words, self->header->word_count, sizeof *self->words,
                   compare_with_row);
}

bool knowledge_find_word(const knowledge_base *self, const char *word, word_entry *out) {
    const stored_word *found = search_words(self, (wanted_text){self, word, words_compare});
    if (!found) {
        wanted_text loosely = {self, word, words_compare_without_gaps};
        found = search_words(self, loosely);
        while (found && found > self->words && compare_with_row(&loosely, found - 1) == 0)
            found--;
    }
    if (found)
        *out = knowledge_word_at(self, (uint32_t)(found - self->words));
    return found != NULL;
}

const char *knowledge_irregular_singular(const knowledge_base *self, const char *word) {
    const stored_plural *found =
        bsearch(&(wanted_text){self, word, words_compare}, self->plurals,
                self->header->plural_count, sizeof *found, compare_with_row);
    return found ? text_at(self, found->singular) : NULL;
}

bool knowledge_is_dated(const knowledge_base *self) {
    return self->header->version == DATED_KNOWLEDGE_FORMAT;
}

slice knowledge_bytes(const knowledge_base *self) {
    return (slice){(const uint8_t *)self->header, self->size};
}
