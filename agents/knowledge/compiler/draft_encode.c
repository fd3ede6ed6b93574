#include "agents/knowledge/compiler/draft.h"
#include "agents/knowledge/layout.h"

/* The tables are written in place, and the pool of texts grows behind them. */
typedef struct {
    const knowledge_draft *draft;
    buffer *out;
    size_t next_row, pool_start;
    uint32_t *word_texts, *phrase_texts;
} encoder;

static void add_row(encoder *self, const void *row, size_t size) {
    memcpy(self->out->items + self->next_row, row, size);
    self->next_row += size;
}

static uint32_t pool_text(encoder *self, const char *text) {
    uint32_t offset = (uint32_t)(self->out->count - self->pool_start);
    buffer_add(self->out, text, strlen(text) + 1);
    return offset;
}

/* The caller frees the offsets. */
static uint32_t *pool_names(encoder *self, const names *texts) {
    uint32_t *offsets = memory_new(names_count(texts), sizeof *offsets);
    for (uint32_t i = 0; i < names_count(texts); i++)
        offsets[i] = pool_text(self, names_text(texts, i));
    return offsets;
}

static int compare_rows(const void *left, const void *right, void *texts) {
    return words_compare((const char *)texts + *(const uint32_t *)left,
                         (const char *)texts + *(const uint32_t *)right);
}

static void sort_last_rows(encoder *self, size_t count, size_t size) {
    uint8_t *file = self->out->items;
    qsort_r(file + self->next_row - count * size, count, size, compare_rows,
            file + self->pool_start);
}

static void add_concepts(encoder *self) {
    vec_each (each, &self->draft->concepts) {
        stored_concept row = {self->word_texts[each->name],
                              self->word_texts[each->head],
                              each->gloss == NONE ? 0 : self->phrase_texts[each->gloss],
                              each->kinds,
                              each->flags,
                              each->source};
        add_row(self, &row, sizeof row);
    }
}

static void add_words(encoder *self) {
    uint32_t next_list = 1; /* The pool of ids starts with an empty list. */
    for (uint32_t i = 0; i < self->draft->words.count; i++) {
        const draft_word *word = &self->draft->words.items[i];
        uint32_t senses = (uint32_t)draft_senses(self->draft, i).count;
        stored_word row = {self->word_texts[i], senses ? next_list : 0, word->as[AS_THING],
                           word->as[AS_PLACE], word->source};
        add_row(self, &row, sizeof row);
        next_list += senses ? senses + 1 : 0;
    }
    sort_last_rows(self, self->draft->words.count, sizeof(stored_word));
}

static void add_plurals(encoder *self) {
    for (uint32_t i = 0; i < self->draft->singulars.count; i++) {
        stored_plural row;
        row.text = pool_text(self, names_text(&self->draft->plurals, i));
        row.singular = pool_text(self, self->draft->singulars.items[i]);
        add_row(self, &row, sizeof row);
    }
    sort_last_rows(self, self->draft->singulars.count, sizeof(stored_plural));
}

static void add_facts_and_sources(encoder *self) {
    vec_each (fact, &self->draft->facts) {
        knowledge_fact row = *fact;
        if (relation_takes_phrase(fact->how))
            row.object = self->phrase_texts[fact->object];
        add_row(self, &row, sizeof row);
    }
    vec_each (source, &self->draft->sources)
        add_row(self, &(uint32_t){pool_text(self, source->name)}, sizeof(uint32_t));
}

static void add_senses(encoder *self) {
    add_row(self, &(uint32_t){0}, sizeof(uint32_t));
    vec_each (senses, &self->draft->senses) {
        add_row(self, &(uint32_t){(uint32_t)senses->count}, sizeof(uint32_t));
        add_row(self, senses->items, senses->count * sizeof(uint32_t));
    }
}

void draft_encode(const knowledge_draft *self, buffer *out) {
    file_header header = {KNOWLEDGE_MAGIC,
                          KNOWLEDGE_FORMAT_VERSION,
                          .concept_count = (uint32_t)self->concepts.count,
                          .word_count = (uint32_t)self->words.count,
                          .plural_count = (uint32_t)self->singulars.count,
                          .fact_count = (uint32_t)self->facts.count,
                          .source_count = (uint32_t)self->sources.count,
                          .id_count = 1};
    vec_each (senses, &self->senses)
        header.id_count += (uint32_t)senses->count + 1;
    encoder writing = {self, out, sizeof header, .pool_start = layout_pool_start(&header)};
    out->count = 0;
    buffer_claim(out, writing.pool_start);
    pool_text(&writing, "");
    writing.word_texts = pool_names(&writing, &self->spellings);
    writing.phrase_texts = pool_names(&writing, &self->phrases);
    add_concepts(&writing);
    add_words(&writing);
    add_plurals(&writing);
    add_facts_and_sources(&writing);
    add_senses(&writing);
    header.text_bytes = (uint32_t)(out->count - writing.pool_start);
    memcpy(out->items, &header, sizeof header);
    free(writing.word_texts);
    free(writing.phrase_texts);
}
