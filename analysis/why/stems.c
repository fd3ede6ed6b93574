#include "analysis/why/stems.h"

#include <ctype.h>

#include "common/base/text.h"

static const char *const other_forms[][2] = {
    {"went", "go"},      {"goes", "go"},       {"going", "go"},      {"took", "take"},
    {"gave", "give"},    {"ate", "eat"},       {"drank", "drink"},   {"seen", "see"},
    {"said", "say"},     {"told", "tell"},     {"heard", "hear"},    {"taught", "teach"},
    {"learnt", "learn"}, {"found", "find"},    {"forgot", "forget"}, {"brought", "bring"},
    {"knew", "know"},    {"thought", "think"}, {"shun", "avoid"}};

static bool cut_ending(char *word, const char *ending) {
    enum { SHORTEST_STEM = 3 };
    size_t length = strlen(word);
    size_t cut = strlen(ending);
    if (length < cut + SHORTEST_STEM || !text_equal(word + length - cut, ending))
        return false;
    word[length - cut] = '\0';
    return true;
}

/* It need not be a word, so long as a word's forms agree on it. */
static const char *stem_of(arena *memory, const char *start, size_t length) {
    char *word = arena_text_part(memory, start, length);
    for (size_t i = 0; i < COUNT_OF(other_forms); i++)
        if (*word == *other_forms[i][0] && text_equal(word, other_forms[i][0]))
            word = arena_text(memory, other_forms[i][1]);
    if (!cut_ending(word, "ing") && !cut_ending(word, "ed"))
        cut_ending(word, "s");
    cut_ending(word, "e");
    size_t end = strlen(word);
    while (end > 3 && isalpha((uint8_t)word[end - 1]) && word[end - 1] == word[end - 2])
        word[--end] = '\0';
    return word;
}

static bool is_in_a_word(char letter) {
    return (uint8_t)letter > INT8_MAX || isalnum((uint8_t)letter);
}

stems stems_of(arena *memory, const char *text) {
    stems found = {0};
    char *valid = arena_text(memory, text);
    text_repair(valid);
    for (const char *rest = text_folded(memory, valid); *rest;) {
        size_t length = 0;
        while (is_in_a_word(rest[length]))
            length++;
        if (length > 0)
            arena_append(memory, found.items, found.count, stem_of(memory, rest, length));
        rest += MAX(length, 1);
    }
    return found;
}

bool stems_have(stems self, const char *stem) {
    return stems_find(self, (stems){&stem, 1}) != SIZE_MAX;
}

size_t stems_find(stems self, stems part) {
    for (size_t start = 0; start + part.count <= self.count; start++) {
        size_t same = 0;
        while (same < part.count && text_equal(self.items[start + same], part.items[same]))
            same++;
        if (same == part.count)
            return start;
    }
    return SIZE_MAX;
}
