#include "head.h"

#include "check.h"

static Wits__Note *add_note(void *context) {
    Wits__Note *note = wire_new(&test_memory, note);
    note->id = ++((head *)context)->notes;
    return note;
}

void head_open(head *self) {
    *self = (head){.sense = commonsense_new(test_knowledge())};
    stock_init(&self->common);
    atlas_init(&self->memory, "me", self->sense, &self->common,
               (notebook){self, add_note, &test_memory});
}

void head_close(head *self) {
    atlas_free(&self->memory);
    stock_free(&self->common);
    commonsense_destroy(self->sense);
}

Wits__Percept *percept_of_room(const char *place, const char *type, const char *things,
                               Wits__Survey survey) {
    Wits__Percept *percept = wire_new(&test_memory, percept);
    percept->survey = survey;
    percept->entered = wire_new(&test_memory, place);
    percept->entered->name = wire_text(place);
    percept->entered->type = wire_text(type);
    char *rest = arena_text(&test_memory, things);
    for (char *word; (word = strtok_r(NULL, ",", &rest));) {
        Wits__Thing *thing = wire_new(&test_memory, thing);
        thing->name = arena_format(&test_memory, "%s_%zu", place, percept->n_things + 1);
        thing->type = word + strspn(word, " ");
        thing->place = wire_text(place);
        wire_append(&test_memory, percept, things, thing);
    }
    return percept;
}

void head_perceive(head *self, const Wits__Percept *percept) {
    atlas_perceive(&self->memory, self->tick++, percept);
}
