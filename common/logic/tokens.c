#include "common/logic/tokens.h"

#include <errno.h>
#include <math.h>
#include <utf8proc.h>

#include "common/base/c_locale.h"
#include "common/base/text.h"

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}
static bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}
static bool is_sign(char letter) {
    return letter && strchr("+-*/\\^<>=~:.?@#&$", letter);
}

/* A table, since every letter of a large file comes through here. Each row is 32 characters. */
static bool is_ascii_word(char letter) {
    static const char classes[256] = "................................"
                                     "................wwwwwwwwww......"
                                     ".wwwwwwwwwwwwwwwwwwwwwwwwww....w"
                                     ".wwwwwwwwwwwwwwwwwwwwwwwwww.....";
    return classes[(uint8_t)letter] == 'w';
}

/* The length of the letter, accent or digit beyond ASCII at `text`, or 0. */
static size_t wide_letter(const char *text, bool *upper) {
    int32_t character;
    if ((uint8_t)*text < 0x80)
        return 0;
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &character);
    if (length <= 0)
        return 0;
    utf8proc_category_t category = utf8proc_category(character);
    *upper = category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LT;
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND ? (size_t)length
                                                                                : 0;
}

static void step_over(tokenizer *self) {
    if (*self->next++ == '\n') {
        self->line++;
        self->line_start = self->next;
    }
}

static bool opens_comment(const char *text) {
    return text[0] == '/' && text[1] == '*';
}

static void skip_layout(tokenizer *self) {
    for (;;) {
        const char *at = self->next;
        const char *comment_end = opens_comment(at) ? strstr(at + 2, "*/") : NULL;
        if (is_space(*at))
            step_over(self);
        else if (*at == '%')
            self->next += strcspn(at, "\r\n");
        else if (at[0] == '\xc2' && at[1] == '\xa0')
            self->next += 2; /* A no-break space, from pasted text. */
        else if (!comment_end)
            return;
        while (comment_end && self->next < comment_end + 2)
            step_over(self);
    }
}

static token_kind complain(tokenizer *self, const char *complaint) {
    self->complaint = complaint;
    return TOKEN_BAD;
}

static term composed_atom(symbols *words, const char *text, size_t length) {
    arena memory = {0};
    term atom = symbols_atom(words, text_composed(&memory, arena_text_part(&memory, text, length)));
    arena_free(&memory);
    return atom;
}

static token_kind read_word(tokenizer *self, bool is_variable) {
    bool upper;
    for (size_t length = 1; length > 0; self->next += length)
        length = is_ascii_word(*self->next) ? 1 : wide_letter(self->next, &upper);
    self->value = composed_atom(self->words, self->start, (size_t)(self->next - self->start));
    return is_variable ? TOKEN_VARIABLE : TOKEN_ATOM;
}

static token_kind read_quoted(tokenizer *self) {
    buffer text = {0};
    token_kind kind = TOKEN_ATOM;
    for (self->next++; kind == TOKEN_ATOM && (self->next[0] != '\'' || self->next[1] == '\'');
         self->next++) {
        char letter = *self->next;
        if (letter == '\0' || letter == '\n') {
            kind = complain(self, "this quote is never closed; add the closing '");
            break;
        }
        if (letter == '\\' && self->next[1] != '\\' && self->next[1] != '\'')
            kind = complain(self, "the only escapes are '', \\' and \\\\; double this backslash");
        else if (letter == '\\' || letter == '\'')
            self->next++;
        buffer_add(&text, self->next, 1);
    }
    if (kind == TOKEN_ATOM) {
        self->next++;
        self->value = composed_atom(self->words, buffer_text(&text), text.count);
    }
    vec_free(&text);
    return kind;
}

static const char *after_digits(const char *text) {
    while (is_digit(*text))
        text++;
    return text;
}

static token_kind read_number(tokenizer *self) {
    const char *integer_end = after_digits(self->next + 1);
    const char *end = integer_end[0] == '.' && is_digit(integer_end[1])
                          ? after_digits(integer_end + 1)
                          : integer_end;
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        if (is_digit(*exponent))
            end = after_digits(exponent);
    }
    self->next = end;
    if (is_ascii_word(*end) || *end == '\'')
        return complain(
            self, "this is not a number; put a name that starts with a digit in single quotes");
    errno = 0;
    constant number =
        end == integer_end
            ? (constant){CONSTANT_INTEGER, .integer = strtoll(self->start, NULL, 10)}
            : (constant){CONSTANT_DECIMAL, .decimal = strtod_l(self->start, NULL, c_locale())};
    if (number.kind == CONSTANT_INTEGER ? errno != 0 : !isfinite(number.decimal))
        return complain(self, "this number does not fit in 64 bits; use a smaller one");
    self->value = symbols_add(self->words, number);
    return TOKEN_NUMBER;
}

static token_kind punctuation(char letter) {
    return letter == ','   ? TOKEN_COMMA
           : letter == '(' ? TOKEN_OPEN
           : letter == ')' ? TOKEN_CLOSE
                           : TOKEN_BAD;
}

static token_kind read_token(tokenizer *self) {
    const char *at = self->next;
    bool upper = (*at >= 'A' && *at <= 'Z') || *at == '_';
    /* A minus belongs to a number only where it cannot be a subtraction. */
    bool after_value =
        self->kind == TOKEN_VARIABLE || self->kind == TOKEN_NUMBER || self->kind == TOKEN_CLOSE;
    if (*at == '.' && (is_space(at[1]) || at[1] == '%' || at[1] == '\0' || opens_comment(at + 1))) {
        self->next++;
        return TOKEN_STOP;
    }
    if (is_digit(*at) || (*at == '-' && is_digit(at[1]) && !after_value))
        return read_number(self);
    if (is_ascii_word(*at) || wide_letter(at, &upper))
        return read_word(self, upper);
    if (*at == '\'')
        return read_quoted(self);
    if (*at == '\0')
        return TOKEN_END;
    self->next++;
    if (punctuation(*at) != TOKEN_BAD)
        return punctuation(*at);

    if (*at == '"')
        return complain(self, "there are no strings; put a name in single quotes");
    if (*at == '[')
        return complain(self, "there are no lists; write one fact for each member");
    if (*at == ';')
        return TOKEN_SEMICOLON;
    if (*at == '!')
        return complain(self, "there are no cuts, since the order of rules never decides truth; "
                              "remove it, and give the later rules a condition with \\+");
    if (opens_comment(at))
        return complain(self, "this comment is never closed; add */");
    if (!is_sign(*at))
        return complain(self, "this character is not part of the rule language; remove it, or put "
                              "the name in 'plain single quotes'");
    while (is_sign(*self->next) && !opens_comment(self->next))
        self->next++;
    return TOKEN_SIGN;
}

/* Kept out of line, so that the short cut below does not pay for its registers. */
__attribute__((noinline)) static void read_any_token(tokenizer *self) {
    skip_layout(self);
    self->start = self->next;
    self->kind = read_token(self);
}

/* Nearly all of a large file is punctuation and plain names, so those take a short cut. */
void tokenizer_advance(tokenizer *self) {
    if (self->kind == TOKEN_BAD)
        return;
    while (is_space(*self->next))
        step_over(self);
    const char *start = self->start = self->next;
    if (punctuation(*start) != TOKEN_BAD) {
        self->kind = punctuation(*self->next++);
        return;
    }
    const char *end = start;
    while (is_ascii_word(*end))
        end++;
    if (*start >= 'a' && *start <= 'z' && (uint8_t)*end < 0x80) {
        self->next = end;
        self->kind = TOKEN_ATOM;
        self->value = names_add_bytes(&self->words->constants, start, (size_t)(end - start));
        return;
    }
    read_any_token(self);
}

tokenizer tokenizer_start(const char *text, symbols *words) {
    tokenizer self = {
        .next = text, .line_start = text, .line = 1, .words = words, .kind = TOKEN_STOP};
    tokenizer_advance(&self);
    return self;
}

bool token_is(const tokenizer *self, const char *spelling) {
    size_t length = strlen(spelling);
    return (size_t)(self->next - self->start) == length &&
           memcmp(self->start, spelling, length) == 0;
}

uint32_t token_column(const tokenizer *self) {
    uint32_t column = 1;
    for (const char *at = self->line_start; at < self->start; at++)
        column += (*at & 0xc0) != 0x80;
    return column;
}

void tokenizer_skip_clause(tokenizer *self) {
    while (self->kind != TOKEN_STOP && self->kind != TOKEN_END) {
        if (self->kind == TOKEN_BAD && !strchr("[]|\"", *self->start))
            return;
        self->kind = TOKEN_SIGN;
        tokenizer_advance(self);
    }
}

/* Returns where the comment ends. */
static size_t mend_comment(buffer *text, size_t at, bool is_block) {
    uint8_t *bytes = text->items;
    size_t end = at;
    while (end < text->count &&
           (is_block ? bytes[end] != '*' || end + 1 == text->count || bytes[end + 1] != '/'
                     : bytes[end] != '\n' && bytes[end] != '\r'))
        end++;
    while ((at += text_valid_length(bytes + at, end - at)) < end)
        bytes[at] = ' ';
    return is_block ? end + 1 : end;
}

void tokens_mend_comments(buffer *text) {
    bool is_quoted = false;
    for (size_t at = 0; at < text->count; at++) {
        uint8_t letter = text->items[at];
        if (letter == '\'' || letter == '\n')
            is_quoted = letter == '\'' && !is_quoted;
        else if (is_quoted)
            at += letter == '\\';
        else if (letter == '%')
            at = mend_comment(text, at, false);
        else if (letter == '/' && at + 1 < text->count && text->items[at + 1] == '*')
            at = mend_comment(text, at + 2, true);
    }
}
