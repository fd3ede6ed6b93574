#include "common/logic/facts.h"

enum { ALL_COLUMNS = MAX_ARITY, FEWEST_ROWS_TO_INDEX = 8 };

/* Terms are numbered densely, so one needs no mixing, and neighbours stay near in memory. */
static uint32_t key_of(const term *row, uint32_t arity, uint32_t column) {
    if (column != ALL_COLUMNS)
        return row[column];
    uint32_t key = 0;
    for (uint32_t i = arity; i-- > 0;)
        key = key * 0x9e3779b1 + (key >> 15) + row[i];
    return key;
}

static uint32_t *head_for(const row_index *index, uint32_t key) {
    return &index->heads.items[key & (index->heads.count - 1)];
}

static void catch_up(const relation *rows, row_index *index, uint32_t column) {
    if (index->heads.count <= rows->count) {
        uint32_t size = 8;
        /* The index on whole rows grows with every fact that is added, so it gets room to spare. */
        size_t wanted = (size_t)rows->count * (column == ALL_COLUMNS ? 2 : 1);
        while (size <= wanted)
            size *= 2;
        vec_reserve(&index->heads, size);
        index->heads.count = size;
        memset(index->heads.items, 0xff, size * sizeof(uint32_t));
        index->next.count = 0;
    }
    vec_reserve(&index->next, rows->count);
    for (uint32_t row = (uint32_t)index->next.count; row < rows->count; row++) {
        uint32_t *head = head_for(index, key_of(relation_row(rows, row), rows->arity, column));
        vec_push(&index->next, *head);
        *head = row;
    }
}

row_scan row_scan_start(relation *rows, const term *pattern, uint32_t oldest) {
    row_scan scan = {rows, pattern, NULL, rows ? rows->count - 1 : NONE, oldest};
    if (!rows || rows->count < FEWEST_ROWS_TO_INDEX)
        return scan;
    uint32_t column = NONE;
    uint32_t bound = 0;
    for (uint32_t i = rows->arity; i-- > 0;) {
        if (pattern[i] != TERM_ANY) {
            column = i;
            bound++;
        }
    }
    if (bound == 0)
        return scan;
    if (bound == rows->arity)
        column = ALL_COLUMNS;
    row_index *index = column == ALL_COLUMNS ? &rows->whole : &rows->columns[column];
    if (index->heads.count == 0 && !index->was_wanted) { /* One scan is cheaper than building it. */
        index->was_wanted = true;
        return scan;
    }
    if (index->next.count < rows->count)
        catch_up(rows, index, column);
    scan.index = index;
    scan.link = head_for(index, key_of(pattern, rows->arity, column));
    scan.row = *scan.link;
    return scan;
}

static bool fits(const term *row, const term *pattern, uint32_t arity) {
    for (uint32_t column = 0; column < arity; column++)
        if (pattern[column] != TERM_ANY && pattern[column] != row[column])
            return false;
    return true;
}

static bool is_removed(const relation *rows, uint32_t row) {
    return rows->removed > 0 && *relation_row(rows, row) == TERM_REMOVED;
}

/* A removed row leaves a chain when it is first met there, so it costs one step in all. */
const term *row_scan_next(row_scan *self, uint64_t *steps) {
    while (self->row != NONE && self->row >= self->oldest) {
        uint32_t row = self->row;
        uint32_t *next = self->index ? &self->index->next.items[row] : NULL;
        self->row = next ? *next : row - 1;
        ++*steps;
        if (is_removed(self->rows, row)) {
            if (next)
                *self->link = *next;
            continue;
        }
        self->link = next;
        if (fits(relation_row(self->rows, row), self->pattern, self->rows->arity))
            return relation_row(self->rows, row);
    }
    return NULL;
}

bool facts_has(const facts *self, uint32_t predicate, const term *args) {
    row_scan scan = row_scan_start(facts_relation(self, predicate), args, 0);
    return row_scan_next(&scan, &(uint64_t){0}) != NULL;
}

static relation *relation_for(facts *self, uint32_t predicate, uint32_t arity) {
    vec_extend(&self->relations, (size_t)predicate + 1);
    relation **rows = &self->relations.items[predicate];
    if (!*rows) {
        *rows = memory_new(1, sizeof **rows);
        /* The cells start with room, so that even a row with no arguments is not NULL. */
        **rows = (relation){arity, .cells = {memory_new(1, sizeof(term)), 0, 1},
                            .columns = memory_new(arity, sizeof(row_index))};
    }
    return *rows;
}

bool facts_add(facts *self, uint32_t predicate, const term *args, uint32_t arity) {
    relation *rows = relation_for(self, predicate, arity);
    row_index *index = &rows->whole;
    if (index->heads.count <= rows->count)
        catch_up(rows, index, ALL_COLUMNS);
    uint32_t *head = head_for(index, key_of(args, arity, ALL_COLUMNS));
    for (uint32_t *link = head; *link != NONE;) {
        if (fits(relation_row(rows, *link), args, arity))
            return false;
        if (is_removed(rows, *link))
            *link = index->next.items[*link];
        else
            link = &index->next.items[*link];
    }
    vec_push(&index->next, *head);
    *head = rows->count++;
    for (uint32_t i = 0; i < arity; i++)
        vec_push(&rows->cells, args[i]);
    self->count++;
    return true;
}

/* The indexes are made anew when they are next wanted. */
static void close_gaps(relation *rows) {
    uint32_t kept = 0;
    for (uint32_t row = 0; rows->arity > 0 && row < rows->count; row++)
        if (!is_removed(rows, row))
            memmove(rows->cells.items + (size_t)kept++ * rows->arity, relation_row(rows, row),
                    rows->arity * sizeof(term));
    rows->count = kept;
    rows->removed = 0;
    rows->cells.count = kept * rows->arity;
    rows->whole.heads.count = rows->whole.next.count = 0;
    for (uint32_t column = 0; column < rows->arity; column++)
        rows->columns[column].heads.count = rows->columns[column].next.count = 0;
}

size_t facts_remove(facts *self, uint32_t predicate, const term *pattern, id_list *taken) {
    relation *rows = facts_relation(self, predicate);
    row_scan scan = row_scan_start(rows, pattern, 0);
    size_t count = 0;
    for (const term *row; (row = row_scan_next(&scan, &(uint64_t){0})); count++) {
        for (uint32_t i = 0; taken && i < rows->arity; i++)
            vec_push(taken, row[i]);
        rows->cells.items[row - rows->cells.items] = TERM_REMOVED;
        rows->removed++;
    }
    self->count -= count;
    if (count > 0 && rows->removed > rows->count / 2)
        close_gaps(rows);
    return count;
}

void facts_add_from(facts *self, const facts *source, const id_list *subjects) {
    for (uint32_t predicate = 0; predicate < source->relations.count; predicate++) {
        const relation *rows = source->relations.items[predicate];
        for (uint32_t row = 0; rows && row < rows->count; row++)
            if (!subjects || (rows->arity > 0 && id_list_has(subjects, *relation_row(rows, row))))
                facts_add(self, predicate, relation_row(rows, row), rows->arity);
    }
}

void facts_add_classes(facts *self, const theory *source) {
    vec_each (edge, &source->classes)
        facts_add(self, PREDICATE_ISA, (term[]){edge->type, edge->category}, 2);
}

static void free_index(row_index *index) {
    vec_free(&index->heads);
    vec_free(&index->next);
}

void facts_free(facts *self) {
    vec_each (slot, &self->relations) {
        relation *rows = *slot;
        if (!rows)
            continue;
        for (uint32_t column = 0; column < rows->arity; column++)
            free_index(&rows->columns[column]);
        free_index(&rows->whole);
        vec_free(&rows->cells);
        free(rows->columns);
        free(rows);
    }
    vec_free(&self->relations);
    self->count = 0;
}
