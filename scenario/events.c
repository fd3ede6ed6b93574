#include "scenario/events.h"

#include "common/base/text.h"

#define OBJECT KIND_BIT(AN_OBJECT)
#define HANDLING "place", "object", "type", "other"

// clang-format off
const verb_spec built_in_verbs[] = {
    [VERB_GO] = {{"go", {"agent", "place"}, {"place"}, "stops walking in %p"}, .targets = ANY_KIND},
    [VERB_SAY] = {.event = {"say", {"agent", "act", "heard_by"}, .filters = {"place", "act"}}},
    [VERB_WAIT] = {.event.name = "wait"},
    {{"look", {"agent", "place"}, {"place"}, "looks round %p"}, .ticks = 1},
    {{"search", {"agent", "place"}, {"place"}, "searches %p"}, .ticks = 3},
    {{"inspect", {"agent", "object", "place"}, {HANDLING}, "inspects %o"}, 1, .targets = OBJECT},
    {{"point", {"agent", "object", "place"}, {HANDLING}, "points at %o"}, 1, .targets = OBJECT},
    {{"open", {"agent", "object", "place"}, {HANDLING}, "opens %o"}, 1, .targets = OBJECT},
    {{"close", {"agent", "object", "place"}, {HANDLING}, "closes %o"}, 1, .targets = OBJECT},
    {{"take", {"agent", "object", "place"}, {HANDLING}, "takes %o in %p"}, 1, .targets = OBJECT},
    {{"put", {"agent", "object", "other"}, {HANDLING}, "puts %o %i %x"}, 1, OBJECT,
     "in", OBJECT | KIND_BIT(A_PLACE)},
    {{"give", {"agent", "object", "other"}, {HANDLING}, "gives %o to %x"}, 1, OBJECT,
     "to", KIND_BIT(AN_AGENT)},
};

const verb_spec defined_action = {
    {"", {"agent", "object", "place"}, .filters = {HANDLING}}, 1, ANY_KIND, "with", OBJECT};

static const event_kind other_kinds[] = {
    {"enter", {"agent", "place"}, {"place"}, "enters %p"},
    {"failed", {"agent", "verb", "reason"}, {"place", "object", "verb", "reason"}, "fails to %d: %r"},
    {"mail", {"agent", "act", "recipients"}, .filters = {"act", "topic"}},
    {"bounce", {"agent", "to", "cause"}, .filters = {"cause"}},
    {"sense", {"agent", "stream", "token"}, .filters = {"place"}},
    {"appear", {"object", "other"}, {HANDLING, "law"}, "%o appears %i %x"},
    {"move", {"object", "other"}, {HANDLING, "law"}, "%o moves to %x"},
    {"remove", {"object", "place"}, {HANDLING, "law"}, "%o vanishes from %p"},
    {"change", {"object", "place"}, {HANDLING, "state", "law"}, "%o changes"},
    
    {"spawn", {"agent", "object", "place"}, {"place", "type", "law"}, "is born in %p", true},
    {"tie", {"agent", "object", "place"}, {"place", "object", "law"}, "is tied to %o in %x", true},
    {"untie", {"agent", "object", "place"}, {"place", "object", "law"}, "is untied from %o in %x", true},
    {"join", {"agent", "place"}, {"place"}, "joins in %p"},
    {"leave", {"agent", "place"}, {"place"}, "leaves from %p"},
    {"classify", {"agent", "place", "type"}, .filters = {"place", "type"}},
    {"start", {"agent", "task"}, .filters = {"task", "title"}},
    {"done", {"agent", "task"}, .filters = {"task", "title"}},
    {"give_up", {"agent", "task"}, .filters = {"task", "title"}},
    {"put_off", {"agent", "task"}, .filters = {"task", "title"}},
    {"lesson", {"agent", "concept", "status", "reason"},
     .filters = {"concept", "partner", "role", "status", "reason"}},
    {"learn", {"agent", "concept", "teacher"}, .filters = {"concept", "teacher"}},
    {"forget", {"agent", "concept"}, .filters = {"concept", "reason"}},
};
// clang-format on

const uint32_t built_in_verb_count = COUNT_OF(built_in_verbs);

const event_kind *event_kind_at(size_t index) {
    index += index >= VERB_WAIT; /* Waiting leaves no entry. */
    if (index < built_in_verb_count)
        return &built_in_verbs[index].event;
    index -= built_in_verb_count;
    return index < COUNT_OF(other_kinds) ? &other_kinds[index] : NULL;
}

const event_kind *event_kind_find(const char *name) {
    const event_kind *each;
    for (size_t i = 0; (each = event_kind_at(i)) && !text_equal(each->name, name); i++)
        continue;
    return each;
}

unsigned event_kind_arity(const event_kind *self) {
    unsigned arity = 1;
    while (self->fields[arity - 1])
        arity++;
    return arity;
}

const char *event_plain_field(const Wits__Event *event, const char *field) {
    const char *const *fields = WORDS("agent", "place", "object", "other", "verb", "reason");
    const char *values[] = {event->agent, event->place,  event->object, event->other,
                            event->verb,  event->reason, NULL};
    size_t index = 0;
    while (fields[index] && !text_equal(fields[index], field))
        index++;
    return values[index];
}

bool event_kind_is_plain(const event_kind *self) {
    for (const char *const *field = self->fields; *field; field++)
        if (!event_plain_field(&(Wits__Event)WITS__EVENT__INIT, *field))
            return false;
    return true;
}
