#include "analysis/why/decision_pages.h"

#include <zstd.h>

#include "common/base/limits.h"
#include "common/wire/packed.h"

/* Small, as each of 100,000 agents may have one half full. */
enum { PAGE_BYTES = 4096, COMPRESSION_LEVEL = -1 };
#define MOST_OPEN_BYTES (64 * MIB)

typedef struct {
    VEC(slice) pages; /* Compressed. */
    buffer last_page;
    decision_log *opened; /* NULL, or as far as the agent had got when it was last asked for. */
} volume;

struct decision_pages {
    names agents;
    VEC(volume) by_agent; /* Numbered like those. */
    id_list holders;      /* By number in the run, which is used again. */

    id_list open_agents;
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
    buffer scratch;
    arena pages;
};

decision_pages *decision_pages_new(const names *first_agents) {
    decision_pages *self = memory_new(1, sizeof *self);
    vec_each (agent, &first_agents->entries)
        vec_push(&self->holders, names_add(&self->agents, agent->text));
    vec_extend(&self->by_agent, names_count(&self->agents));
    self->compressor = ZSTD_createCCtx();
    self->decompressor = ZSTD_createDCtx();
    return self;
}

static void close_all(decision_pages *self) {
    vec_each (agent, &self->open_agents) {
        decision_log_destroy(self->by_agent.items[*agent].opened);
        self->by_agent.items[*agent].opened = NULL;
    }
    self->open_agents.count = 0;
}

void decision_pages_destroy(decision_pages *self) {
    if (!self)
        return;
    close_all(self);
    vec_each (kept, &self->by_agent) {
        vec_free(&kept->pages);
        vec_free(&kept->last_page);
    }
    names_free(&self->agents);
    vec_free(&self->by_agent);
    vec_free(&self->holders);
    vec_free(&self->open_agents);
    vec_free(&self->scratch);
    ZSTD_freeCCtx(self->compressor);
    ZSTD_freeDCtx(self->decompressor);
    arena_free(&self->pages);
    free(self);
}

static void turn_page(decision_pages *self, volume *kept) {
    vec_reserve(&self->scratch, ZSTD_compressBound(kept->last_page.count));
    size_t size =
        ZSTD_compressCCtx(self->compressor, self->scratch.items, self->scratch.capacity,
                          kept->last_page.items, kept->last_page.count, COMPRESSION_LEVEL);
    if (ZSTD_isError(size))
        return; /* Then the page grows instead. */
    vec_push(&kept->pages, slice_copy(&self->pages, self->scratch.items, size));
    vec_free(&kept->last_page);
}

void decision_pages_add_births(decision_pages *self, const Wits__Batch *chunk) {
    for (size_t i = 0; i < chunk->n_born; i++) {
        const Wits__Birth *birth = chunk->born[i];
        if (birth->agent > self->holders.count)
            continue;
        vec_extend(&self->holders, (size_t)birth->agent + 1);
        self->holders.items[birth->agent] = names_add(&self->agents, birth->name);
    }
    vec_extend(&self->by_agent, names_count(&self->agents));
}

void decision_pages_add_round(decision_pages *self, const Wits__Round *round) {
    if (!packed_is_sound(round->decisions))
        return;
    for (packed_reader piece = {.packed = round->decisions}; packed_next(&piece);) {
        if (piece.agent >= self->holders.count)
            continue;
        volume *kept = &self->by_agent.items[self->holders.items[piece.agent]];
        decision_log_write(&kept->last_page, round->tick, piece.bytes);
        if (kept->last_page.count >= PAGE_BYTES)
            turn_page(self, kept);
    }
}

static void unpack(decision_pages *self, slice page, buffer *out) {
    size_t size = ZSTD_getFrameContentSize(page.bytes, page.size);
    ZSTD_decompressDCtx(self->decompressor, buffer_claim(out, size), size, page.bytes, page.size);
}

static const decision_log *open_book(decision_pages *self, uint32_t agent) {
    volume *kept = &self->by_agent.items[agent];
    if (!kept->opened) {
        kept->opened = memory_new(1, sizeof *kept->opened);
        vec_push(&self->open_agents, agent);
    }
    decision_log *book = kept->opened;
    if (book->pages == kept->pages.count &&
        book->text.count == book->paged_bytes + kept->last_page.count)
        return book;
    book->text.count = book->paged_bytes;
    for (; book->pages < kept->pages.count; book->pages++)
        unpack(self, kept->pages.items[book->pages], &book->text);
    book->paged_bytes = book->text.count;
    buffer_add(&book->text, kept->last_page.items, kept->last_page.count);
    decision_log_index(book);
    return book;
}

const names *decision_pages_agents(const decision_pages *self) {
    return &self->agents;
}

witness decision_pages_open(decision_pages *self, const char *name) {
    static const decision_log empty;
    uint32_t agent = names_find(&self->agents, name);
    return agent == NONE ? (witness){name, &empty}
                         : (witness){names_text(&self->agents, agent), open_book(self, agent)};
}

void decision_pages_tidy(decision_pages *self) {
    size_t bytes = 0;
    vec_each (agent, &self->open_agents)
        bytes += self->by_agent.items[*agent].opened->text.count;
    if (bytes > MOST_OPEN_BYTES && self->open_agents.count > 1)
        close_all(self);
}
