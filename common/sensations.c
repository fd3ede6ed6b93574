#include "common/sensations.h"

#include "common/text.h"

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
