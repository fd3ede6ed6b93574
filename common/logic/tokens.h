/* Cuts the rule language into tokens, the way that Prolog does. */
#pragma once

#include "common/base/buffer.h"
#include "common/logic/theory.h"

typedef enum {
    TOKEN_ATOM,
    TOKEN_VARIABLE,
    TOKEN_NUMBER,
    TOKEN_SIGN, /* A run such as `:-` or `=<`. */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_STOP,
    TOKEN_END,
    TOKEN_BAD, /* `complaint` says why. */
} token_kind;

/* Copying a tokenizer saves its position. */
typedef struct {
    const char *next; /* The text ends in a NUL. */
    const char *line_start;
    uint32_t line;
    symbols *words;

    token_kind kind;
    const char *start;
    term value; /* Of an atom or a number. */
    const char *complaint;
} tokenizer;

tokenizer tokenizer_start(const char *text, symbols *words);
void tokenizer_advance(tokenizer *self);
bool token_is(const tokenizer *self, const char *spelling);
uint32_t token_column(const tokenizer *self);

/* Passes over the rest of a clause, whatever it holds, up to its full stop. */
void tokenizer_skip_clause(tokenizer *self);

/* Turns into spaces the bytes of comments that are not UTF-8, as in a file from an old book. */
void tokens_mend_comments(buffer *text);
