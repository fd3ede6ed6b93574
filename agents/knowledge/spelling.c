#include "agents/knowledge/spelling.h"

#include "common/logic/scene.h"

#define DIGITS "0123456789"
/* Two different names of this length are seldom one letter apart. */
enum { LONG_NAME_BYTES = 10 };

bool spelling_is_known_type(commonsense *sense, const char *word) {
    return commonsense_kind(sense, commonsense_thing(sense, word)).origin < KIND_BY_HEAD_WORD;
}

/* Numbers and single letters tell apart things that are alike. */
static bool is_index(const char *part) {
    return !part[1] || !part[strspn(part, DIGITS)];
}

static const char *without_indices(arena *memory, const char *name) {
    char *rest = text_folded(memory, name);
    char *kept = arena_new(memory, strlen(rest) + 1, 1);
    char *end = kept;
    for (const char *part; (part = strtok_r(NULL, " " DIGITS, &rest));)
        end = is_index(part) ? end : stpcpy(end, part);
    return kept;
}

static bool is_spelled_rightly(commonsense *sense, arena *memory, const char *name) {
    char *rest = text_folded(memory, name);
    for (const char *part; (part = strtok_r(NULL, " ", &rest));)
        if (!is_index(part) && !spelling_is_known_type(sense, part))
            return false;
    return true;
}

bool spelling_is_slip(commonsense *sense, const suggestion *hint) {
    if (!hint->best)
        return false;
    arena memory = {0};
    bool is_respelled =
        text_equal(text_folded(&memory, hint->typed), text_folded(&memory, hint->best));
    bool is_sibling =
        text_equal(without_indices(&memory, hint->typed), without_indices(&memory, hint->best));
    bool is_slip =
        is_respelled || scene_has_predicate(hint->best, 1) || scene_has_predicate(hint->best, 2) ||
        (!is_sibling && ((hint->best_distance == 1 && strlen(hint->typed) >= LONG_NAME_BYTES) ||
                         !is_spelled_rightly(sense, &memory, hint->typed)));
    arena_free(&memory);
    return is_slip;
}
