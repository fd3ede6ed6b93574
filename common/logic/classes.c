#include "common/logic/classes.h"

typedef struct class_list {
    id_list stated; /* The type, and what `isa` facts lead to. */
    id_list all;    /* With the classes that common sense adds; empty until asked for. */
    term last_class;
    bool last_answer;
} class_list;

static bool sensed(const classes *self, term type, term category) {
    return self->common_sense.is_a &&
           self->common_sense.is_a(self->common_sense.context, symbols_text(self->words, type),
                                   symbols_text(self->words, category));
}

static void add_once(id_list *list, names *seen, term category) {
    if (names_add_bytes(seen, &category, sizeof category) == list->count)
        vec_push(list, category);
}

static void follow_facts(classes *self, term type, id_list *reached, uint64_t *steps) {
    names seen = {0};
    add_once(reached, &seen, type);
    for (size_t i = 0; i < reached->count; i++) {
        term from = reached->items[i];
        /* With common sense, a fact about any class above this one applies too. */
        term pattern[] = {self->common_sense.is_a ? TERM_ANY : from, TERM_ANY};
        row_scan scan = row_scan_start(facts_relation(self->stated, PREDICATE_ISA), pattern, 0);
        for (const term *row; (row = row_scan_next(&scan, steps));)
            if (row[0] == from || sensed(self, from, row[0]))
                add_once(reached, &seen, row[1]);
    }
    names_free(&seen);
}

static class_list *list_for(classes *self, term type, uint64_t *steps) {
    uint32_t index = names_add_bytes(&self->asked, &type, sizeof type);
    if (index == self->answers.count) {
        class_list *list = memory_new(1, sizeof *list);
        list->last_class = TERM_ANY;
        follow_facts(self, type, &list->stated, steps);
        vec_push(&self->answers, list);
    }
    return self->answers.items[index];
}

bool classes_include(classes *self, term type, term category, uint64_t *steps) {
    if (type == category)
        return true;
    class_list *list = list_for(self, type, steps);
    if (list->last_class != category) {
        list->last_class = category;
        list->last_answer = false;
        *steps += list->stated.count;
        vec_each (above, &list->stated)
            list->last_answer =
                list->last_answer || *above == category || sensed(self, *above, category);
    }
    return list->last_answer;
}

const id_list *classes_of(classes *self, term type, uint64_t *steps) {
    class_list *list = list_for(self, type, steps);
    if (!self->common_sense.list_classes)
        return &list->stated;
    if (list->all.count > 0)
        return &list->all;
    names seen = {0};
    text_list sensed_classes = {0};
    vec_each (above, &list->stated) {
        add_once(&list->all, &seen, *above);
        self->common_sense.list_classes(self->common_sense.context,
                                        symbols_text(self->words, *above), &sensed_classes);
    }
    vec_each (name, &sensed_classes)
        add_once(&list->all, &seen, symbols_atom(self->words, *name));
    vec_free(&sensed_classes);
    names_free(&seen);
    return &list->all;
}

void classes_free(classes *self) {
    vec_each (list, &self->answers) {
        vec_free(&(*list)->stated);
        vec_free(&(*list)->all);
        free(*list);
    }
    vec_free(&self->answers);
    names_free(&self->asked);
}
