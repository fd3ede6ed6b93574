#include "sensations.h"

#include "agents/minds/concepts/experience.h"

enum { MAX_SENSATIONS_AT_ONCE = 1000 };

static bool list_new_ones(const names *known, wits_sensations list, names *fresh, error *err) {
    if (list.count > MAX_SENSATIONS_AT_ONCE)
        return fail(err, "a list has at most %d sensations; leave out some streams",
                    MAX_SENSATIONS_AT_ONCE);
    buffer key = {0};
    bool well = list.count == 0 || check_given(list.items, "a list of sensations", err);
    for (size_t i = 0; well && i < list.count; i++) {
        const wits_sensation *each = &list.items[i];
        well = check_name(each->stream, "a sensation's stream", err) &&
               check_name(each->token, "a sensation's token", err);
        if (!well)
            break;
        key.count = 0;
        buffer_format(&key, "%s\n%s", each->stream, each->token);
        if (names_find(known, buffer_text(&key)) == NONE)
            names_add(fresh, buffer_text(&key));
    }
    vec_free(&key);
    return well;
}

bool admit_sensations(names *known, wits_sensations first, wits_sensations second, error *err) {
    names fresh = {0};
    bool well = list_new_ones(known, first, &fresh, err) &&
                list_new_ones(known, second, &fresh, err) &&
                (names_count(known) + names_count(&fresh) <= MAX_SENSATIONS ||
                 fail(err,
                      "a learner meets at most %d different sensations; put measurements into "
                      "classes, such as \"warm\"",
                      MAX_SENSATIONS));
    for (uint32_t i = 0; well && i < names_count(&fresh); i++)
        names_add(known, names_text(&fresh, i));
    names_free(&fresh);
    return well;
}
