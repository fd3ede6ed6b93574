#include "common/logic/substitution.h"
#include "common/base/text.h"
#include "common/logic/print.h"
#include "common/logic/tokens.h"

const char *const given_variables[GIVEN_VARIABLES] = {"Agent", "Target", "Other"};

const constant *binding_find(binding_list known, const char *variable) {
    vec_each (each, &known)
        if (text_equal(each->variable, variable))
            return &each->value;
    return NULL;
}

char *query_substitute(arena *memory, const char *text, binding_list known) {
    symbols words;
    symbols_init(&words);
    buffer out = {0};
    const char *rest = text;
    for (tokenizer token = tokenizer_start(text, &words);
         token.kind != TOKEN_END && token.kind != TOKEN_BAD; tokenizer_advance(&token)) {
        const constant *value =
            token.kind == TOKEN_VARIABLE
                ? binding_find(known, arena_text_part(memory, token.start,
                                                      (size_t)(token.next - token.start)))
                : NULL;
        if (!value)
            continue;
        buffer_add(&out, rest, (size_t)(token.start - rest));
        buffer_add_text(
            &out, value->kind == CONSTANT_ATOM ? "" : " "); /* A minus must not join a sign. */
        print_value(&out, *value);
        rest = token.next;
    }
    char *whole = arena_format(memory, "%s%s", buffer_text(&out), rest);
    vec_free(&out);
    symbols_free(&words);
    return whole;
}
