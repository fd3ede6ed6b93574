#include "scenario/events.h"

#include "common/base/text.h"

const event_predicate event_predicates[] = {
    {"enter", {"agent", "place"}},
    {"go", {"agent", "place"}},
    {"look", {"agent", "place"}},
    {"search", {"agent", "place"}},
    {"inspect", {"agent", "object", "place"}},
    {"point", {"agent", "object", "place"}},
    {"open", {"agent", "object", "place"}},
    {"close", {"agent", "object", "place"}},
    {"take", {"agent", "object", "place"}},
    {"put", {"agent", "object", "other"}},
    {"give", {"agent", "object", "other"}},
    {"failed", {"agent", "verb", "reason"}},
    {"say", {"agent", "act", "heard_by"}},
    {"mail", {"agent", "act", "recipients"}},
    {"bounce", {"agent", "to", "cause"}},
    {"sense", {"agent", "stream", "token"}},
    {"appear", {"object", "other"}},
    {"move", {"object", "other"}},
    {"remove", {"object", "place"}},
    {"change", {"object", "place"}},
    {"join", {"agent", "place"}},
    {"leave", {"agent", "place"}},
    {"classify", {"agent", "place", "type"}},
    {"start", {"agent", "task"}},
    {"done", {"agent", "task"}},
    {"give_up", {"agent", "task"}},
    {"put_off", {"agent", "task"}},
    {"lesson", {"agent", "concept", "status", "reason"}},
    {"learn", {"agent", "concept", "teacher"}},
    {"forget", {"agent", "concept"}},
};

const size_t event_predicate_count = COUNT_OF(event_predicates);

const event_predicate defined_action_predicate = {"", {"agent", "object", "place"}};

const event_predicate *event_predicate_find(const char *name) {
    for (size_t i = 0; i < event_predicate_count; i++)
        if (text_equal(event_predicates[i].name, name))
            return &event_predicates[i];
    return NULL;
}

unsigned event_predicate_arity(const event_predicate *self) {
    unsigned arity = 1;
    while (self->fields[arity - 1])
        arity++;
    return arity;
}
