#include "common/wire/sensations.h"

#include "common/base/text.h"

const char *const passive_sense_names[] = {"look", "listen", "smell", NULL};

passive_sense passive_sense_named(const char *action) {
    passive_sense sense = SENSE_LOOK;
    while (sense < PASSIVE_SENSES && !text_equal(action, passive_sense_names[sense]))
        sense++;
    return sense;
}

int compare_wire_sensations(const void *left, const void *right) {
    const Wits__Sensation *a = *(Wits__Sensation *const *)left;
    const Wits__Sensation *b = *(Wits__Sensation *const *)right;
    int order = strcmp(a->stream, b->stream);
    return order ? order : strcmp(a->token, b->token);
}

void sensations_add_words(buffer *out, Wits__Sensation *const *sorted, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && text_equal(sorted[i - 1]->stream, sorted[i]->stream))
            buffer_format(out, " and %s", sorted[i]->token);
        else
            buffer_format(out, "%s%s %s", i ? ", " : "", sorted[i]->stream, sorted[i]->token);
    }
    if (count == 0)
        buffer_add_text(out, "nothing");
}
