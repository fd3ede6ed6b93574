#include "agents/minds/knowledge/words.h"

#include "common/text.h"

void words_list_singulars(const knowledge_base *base, arena *memory, const char *name,
                          text_list *out) {
    static const char *const endings[][2] = {{"s", ""}, {"es", ""}, {"ies", "y"}, {"men", "man"}};
    vec_push(out, name);
    const char *last_word = strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
    const char *irregular = knowledge_irregular_singular(base, last_word);
    if (irregular)
        vec_push(out, arena_format(memory, "%.*s%s", (int)(last_word - name), name, irregular));
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t ending = strlen(endings[i][0]);
        if (strlen(last_word) > ending + 1 && text_equal(name + length - ending, endings[i][0]))
            vec_push(out,
                     arena_format(memory, "%.*s%s", (int)(length - ending), name, endings[i][1]));
    }
}
