#include "common/logic/parse.h"

#include <ctype.h>

#include "common/base/text.h"
#include "common/logic/tokens.h"

enum { MAX_NESTING = 64 };

/* Conditions with `;` between them. A rule is read once for each way of choosing among those. */
typedef struct {
    uint32_t taken, count;
} choice;

typedef struct {
    tokenizer token;
    symbols *words;
    arena *memory;
    logic_fault *fault;
    /* Facts come in runs, so the last predicate is usually the next one too. */
    term last_name;
    uint32_t last_arity, last_predicate;
    id_list args;      /* Of the literal being read. */
    id_list variables; /* Of the clause being read: their names, as atoms. */
    VEC(literal) body;
    bool negated;
    size_t conditions_read; /* In every alternative. */
    VEC(choice) choices;    /* Those on the way that is being read, in order. */
    size_t choices_met;
    bool may_branch, is_passing_over;
    id_list postponed; /* The places in `body` of each dif/2. */
} parser;

static error *blame_token(parser *self) {
    *self->fault =
        (logic_fault){FAULT_SYNTAX, self->token.line, .column = token_column(&self->token)};
    return &self->fault->cause;
}

static bool expected(parser *self, const char *what) {
    if (self->token.kind == TOKEN_BAD)
        return fail(blame_token(self), "%s", self->token.complaint);
    if (self->token.kind == TOKEN_END)
        return fail(blame_token(self), "the text ends too soon; add %s", what);
    return fail(blame_token(self), "`%.*s` does not belong here; write %s",
                (int)MIN(self->token.next - self->token.start, 60), self->token.start, what);
}

static bool accept(parser *self, token_kind kind) {
    if (self->token.kind != kind)
        return false;
    tokenizer_advance(&self->token);
    return true;
}

static bool accept_sign(parser *self, const char *sign) {
    return token_is(&self->token, sign) && accept(self, self->token.kind);
}

static bool parse_variable(parser *self) {
    bool anonymous = token_is(&self->token, "_");
    if (anonymous && self->negated) {
        vec_push(&self->args, TERM_ANY);
        return true;
    }
    uint32_t index = 0;
    while (index < self->variables.count &&
           (anonymous || self->variables.items[index] != self->token.value))
        index++;
    if (index == MAX_RULE_VARIABLES)
        return fail(blame_token(self), "a rule has at most %d variables; split it",
                    MAX_RULE_VARIABLES);
    if (index == self->variables.count)
        vec_push(&self->variables, self->token.value);
    vec_push(&self->args, term_variable(index));
    return true;
}

static bool parse_argument(parser *self) {
    token_kind kind = self->token.kind;
    if (kind == TOKEN_ATOM && *self->token.next == '(')
        return fail(blame_token(self),
                    "terms cannot be nested; give the inner one a name and facts of its own");
    if (kind == TOKEN_ATOM || kind == TOKEN_NUMBER)
        vec_push(&self->args, self->token.value);
    else if (kind != TOKEN_VARIABLE)
        return expected(self, "a name, a number or a variable");
    else if (!parse_variable(self))
        return false;
    return accept(self, kind);
}

bool predicate_is_allowed(const char *name, uint32_t arity) {
    static const struct {
        const char *name;
        uint32_t arity;
    } reserved[] = {{"true", 0}, {"fail", 0},        {"false", 0},
                    {"goal", 1}, {"operational", 1}, {"is", 2}};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (arity == reserved[i].arity && text_equal(name, reserved[i].name))
            return false;
    return isalpha((unsigned char)*name) || (uint8_t)*name >= 0x80;
}

static bool find_predicate(parser *self, const tokenizer *name, uint32_t arity) {
    if (name->value == self->last_name && arity == self->last_arity)
        return true;
    const char *text = symbols_text(self->words, name->value);
    if (!predicate_is_allowed(text, arity)) {
        self->token = *name;
        return fail(blame_token(self), "\"%s\" cannot name a predicate here; choose another name",
                    text);
    }
    self->last_name = name->value;
    self->last_arity = arity;
    self->last_predicate = symbols_predicate(self->words, name->value, arity);
    return true;
}

/* The literal borrows `args`, until the next one is read. */
static bool parse_predicate(parser *self, literal *out) {
    tokenizer name = self->token;
    self->args.count = 0;
    if (!accept(self, TOKEN_ATOM))
        return expected(self, "a predicate in lower case, such as color(X, red)");
    if (*name.next == '(') {
        accept(self, TOKEN_OPEN);
        do {
            if (self->args.count == MAX_ARITY)
                return fail(blame_token(self), "a predicate has at most %d arguments; split it",
                            MAX_ARITY);
            if (!parse_argument(self))
                return false;
        } while (accept(self, TOKEN_COMMA));
        if (!accept(self, TOKEN_CLOSE))
            return expected(self, "a comma or `)`, and put a name with spaces in single quotes");
    }
    uint32_t arity = (uint32_t)self->args.count;
    bool allowed = find_predicate(self, &name, arity);
    *out = (literal){LITERAL_POSITIVE, self->last_predicate, arity, self->args.items, false};
    return allowed;
}

static bool check_nesting(parser *self, unsigned depth) {
    return depth < MAX_NESTING ||
           fail(blame_token(self), "brackets are nested more than %d deep; flatten them",
                MAX_NESTING);
}

static bool parse_operations(parser *self, const char *signs, unsigned depth);

static bool parse_operand(parser *self, const char *signs, unsigned depth) {
    if (*signs == '+')
        return parse_operations(self, "*/", depth);
    if (self->args.count >= MAX_EXPRESSION_TERMS)
        return fail(blame_token(self), "a calculation has at most %d terms; split it with `is`",
                    MAX_EXPRESSION_TERMS);
    if (accept(self, TOKEN_OPEN))
        return check_nesting(self, depth) && parse_operations(self, "+-", depth + 1) &&
               (accept(self, TOKEN_CLOSE) || expected(self, "`)`"));
    return self->token.kind == TOKEN_ATOM ? expected(self, "a number or a variable")
                                          : parse_argument(self);
}

/* One level of precedence: operands joined by either of two signs. */
static bool parse_operations(parser *self, const char *signs, unsigned depth) {
    if (!parse_operand(self, signs, depth))
        return false;
    for (;;) {
        char sign = *self->token.start;
        if ((sign != signs[0] && sign != signs[1]) || !accept_sign(self, (char[]){sign, '\0'}))
            return true;
        if (!parse_operand(self, signs, depth))
            return false;
        vec_push(&self->args, term_operator(sign));
    }
}

/* Without nested terms, == is = once both sides are bound. */
static literal_kind sign_at(const tokenizer *token) {
    if (token_is(token, "==") || token_is(token, "\\=="))
        return *token->start == '=' ? LITERAL_EQUAL : LITERAL_DIFFERENT;
    literal_kind kind = LITERAL_EQUAL;
    while (kind < LITERAL_AGGREGATE && !token_is(token, literal_signs[kind]))
        kind++;
    return kind;
}

static bool parse_built_in(parser *self, literal *out) {
    self->args.count = 0;
    bool atom_first = self->token.kind == TOKEN_ATOM;
    if (!(atom_first ? parse_argument(self) : parse_operations(self, "+-", 0)))
        return false;
    literal_kind kind = sign_at(&self->token);
    if (kind == LITERAL_AGGREGATE)
        return expected(self, "one of = \\= < =< > >= is");
    if (atom_first && kind >= LITERAL_IS)
        return expected(self, "= or \\= after a name");
    if (self->args.count > 1 && kind <= LITERAL_IS)
        return expected(self, "one of < =< > >= after a calculation");
    accept(self, self->token.kind);
    if (!(kind < LITERAL_IS ? parse_argument(self) : parse_operations(self, "+-", 0)))
        return false;
    *out = (literal){kind, NONE, (uint32_t)self->args.count, self->args.items, false};
    return true;
}

static tokenizer token_after(const parser *self) {
    tokenizer after = self->token;
    tokenizer_advance(&after);
    return after;
}

static bool starts_predicate(const parser *self) {
    return self->token.kind == TOKEN_ATOM && token_after(self).kind != TOKEN_SIGN;
}

/* Prolog's own not/1 and dif/2 give way to a theory's. */
static bool is_prologs(const parser *self, const char *name, uint32_t arity) {
    return token_is(&self->token, name) &&
           names_find_pair(&self->words->predicates, self->token.value, arity) == NONE;
}

/* Of the term that starts at this name. */
static uint32_t count_arguments(tokenizer ahead) {
    if (*ahead.next != '(')
        return 0;
    uint32_t count = 1;
    tokenizer_advance(&ahead);
    for (int depth = 1; depth > 0 && ahead.kind < TOKEN_STOP;
         depth += (ahead.kind == TOKEN_OPEN) - (ahead.kind == TOKEN_CLOSE)) {
        tokenizer_advance(&ahead);
        count += depth == 1 && ahead.kind == TOKEN_COMMA;
    }
    return count;
}

static bool accept_negation(parser *self) {
    if (!is_prologs(self, "not", 1))
        return accept_sign(self, "\\+");
    token_kind next = token_after(self).kind;
    return (next == TOKEN_ATOM || (next == TOKEN_OPEN && count_arguments(self->token) <= 1)) &&
           accept(self, TOKEN_ATOM);
}

static bool add_condition(parser *self, const literal *condition) {
    if (++self->conditions_read > MAX_BODY_LITERALS && self->may_branch)
        return fail(blame_token(self), "a rule has at most %d conditions; split it",
                    MAX_BODY_LITERALS);
    vec_push(&self->body, literal_copy(self->memory, condition));
    return true;
}

/* To deny each of several alternatives is to deny them all. */
static bool parse_negation(parser *self, unsigned depth) {
    if (accept(self, TOKEN_OPEN)) {
        do {
            if (!check_nesting(self, depth) || !parse_negation(self, depth + 1))
                return false;
        } while (self->body.count < MAX_BODY_LITERALS && accept(self, TOKEN_SEMICOLON));
        return accept(self, TOKEN_CLOSE) ||
               expected(
                   self,
                   "`)`: \\+ takes one predicate, so name a conjunction with a rule of its own");
    }
    tokenizer start = self->token;
    literal denied = {0};
    if (start.kind == TOKEN_VARIABLE || (start.kind == TOKEN_ATOM && !starts_predicate(self))) {
        if (!parse_built_in(self, &denied))
            return false;
        if (denied.kind > LITERAL_DIFFERENT) {
            self->token = start;
            return fail(blame_token(self),
                        "a comparison cannot be negated; write the opposite one");
        }
        denied.kind = denied.kind == LITERAL_EQUAL ? LITERAL_DIFFERENT : LITERAL_EQUAL;
        return add_condition(self, &denied);
    }
    self->negated = true;
    bool parsed = parse_predicate(self, &denied);
    self->negated = false;
    denied.kind = LITERAL_NEGATIVE;
    return parsed && add_condition(self, &denied);
}

static bool parse_dif(parser *self) {
    accept(self, TOKEN_ATOM);
    accept(self, TOKEN_OPEN);
    self->args.count = 0;
    if (!parse_argument(self) || !(accept(self, TOKEN_COMMA) || expected(self, "a comma")) ||
        !parse_argument(self) || !(accept(self, TOKEN_CLOSE) || expected(self, "`)`")))
        return false;
    vec_push(&self->postponed, (uint32_t)self->body.count);
    return add_condition(self, &(literal){LITERAL_DIFFERENT, NONE, 2, self->args.items, false});
}

/* dif/2 waits until both its sides are bound, so it goes last among the conditions from `first`. */
static void postpone_difs(parser *self, size_t first) {
    while (self->postponed.count > 0 && *vec_last(&self->postponed) >= first) {
        literal *dif = &self->body.items[self->postponed.items[--self->postponed.count]];
        literal moved = *dif;
        memmove(dif, dif + 1, (size_t)(vec_last(&self->body) - dif) * sizeof *dif);
        *vec_last(&self->body) = moved;
    }
}

static bool parse_condition(parser *self, unsigned depth);
static bool parse_conditions(parser *self, unsigned depth);

/* Leaves a place for the result in `args`, and then the calculation. */
static bool parse_function(parser *self, aggregate_kind *out) {
    for (*out = AGGREGATE_COUNT; !token_is(&self->token, aggregate_names[*out]); ++*out)
        if (*out == AGGREGATE_MAX)
            return expected(self, "count, sum(X), min(X) or max(X)");
    accept(self, TOKEN_ATOM);
    self->args.count = 0;
    vec_push(&self->args, TERM_ANY);
    return *out == AGGREGATE_COUNT ||
           ((accept(self, TOKEN_OPEN) || expected(self, "`(` and what to add up or compare")) &&
            parse_operations(self, "+-", 0) &&
            (accept(self, TOKEN_CLOSE) || expected(self, "`)`")));
}

/* As in Prolog, the same name after the goal is another variable. */
static void hide_variables(parser *self, uint32_t first) {
    for (uint32_t i = first; i < self->variables.count; i++) {
        const char *name = symbols_text(self->words, self->variables.items[i]);
        if (strncmp(name, LOCAL_MARK, strlen(LOCAL_MARK)) != 0)
            self->variables.items[i] =
                symbols_atom(self->words, arena_format(self->memory, LOCAL_MARK "%s", name));
    }
}

static bool parse_aggregate(parser *self, unsigned depth) {
    literal whole = {LITERAL_AGGREGATE, NONE, .first_local = (uint32_t)self->variables.count};
    accept(self, TOKEN_ATOM);
    accept(self, TOKEN_OPEN);
    if (!parse_function(self, &whole.function))
        return false;
    whole.count = (uint32_t)self->args.count;
    whole.args = arena_copy(self->memory, self->args.items, whole.count * sizeof(term));
    size_t at = self->body.count;
    vec_push(&self->body, whole);
    bool may_branch = self->may_branch;
    self->may_branch = false;
    if (!(accept(self, TOKEN_COMMA) || expected(self, "a comma, and then the goal")) ||
        !parse_condition(self, depth) ||
        !(accept(self, TOKEN_COMMA) || expected(self, "a comma, and then the result")))
        return false;
    self->may_branch = may_branch;
    postpone_difs(self, at);
    self->body.items[at].span = (uint32_t)(self->body.count - at - 1);
    self->body.items[at].local_count = (uint32_t)self->variables.count - whole.first_local;
    hide_variables(self, whole.first_local);
    if (self->token.kind == TOKEN_ATOM)
        return expected(self,
                        "a variable or a number, and put a goal of several conditions in brackets");
    if (!parse_argument(self))
        return false;
    whole.args[0] = *vec_last(&self->args);
    return accept(self, TOKEN_CLOSE) || expected(self, "`)`");
}

static bool parse_condition(parser *self, unsigned depth) {
    if (self->body.count == MAX_BODY_LITERALS)
        return fail(blame_token(self), "a rule has at most %d conditions; split it",
                    MAX_BODY_LITERALS);
    if (token_is(&self->token, "aggregate_all") && *self->token.next == '(')
        return check_nesting(self, depth) && parse_aggregate(self, depth + 1);
    if (accept_negation(self))
        return parse_negation(self, depth);
    if (is_prologs(self, "dif", 2) && count_arguments(self->token) == 2)
        return parse_dif(self);
    if (self->may_branch && token_is(&self->token, "true") && starts_predicate(self) &&
        *self->token.next != '(')
        return accept(self, TOKEN_ATOM);
    tokenizer start = self->token;
    uint32_t variable_count = self->variables.count;
    literal condition;
    if (starts_predicate(self) ? parse_predicate(self, &condition)
                               : parse_built_in(self, &condition))
        return add_condition(self, &condition);
    if (start.kind != TOKEN_OPEN)
        return false;

    /* The bracket did not open a calculation, so it must group conditions. */
    self->token = start;
    self->variables.count = variable_count;
    accept(self, TOKEN_OPEN);
    return check_nesting(self, depth) && parse_conditions(self, depth + 1) &&
           (accept(self, TOKEN_CLOSE) || expected(self, "`)`"));
}

static bool parse_conjunction(parser *self, unsigned depth) {
    do {
        if (!parse_condition(self, depth))
            return false;
    } while (accept(self, TOKEN_COMMA));
    return !token_is(&self->token, "->") ||
           fail(blame_token(self), "there is no `->`; write `(If, Then ; \\+ If, Else)`");
}

/* Reads an alternative that is not taken this time, and keeps nothing of it. */
static bool pass_over_conjunction(parser *self, unsigned depth) {
    parser before = *self;
    self->is_passing_over = true;
    bool parsed = parse_conjunction(self, depth);
    self->is_passing_over = before.is_passing_over;
    self->body.count = before.body.count;
    self->variables.count = before.variables.count;
    self->postponed.count = before.postponed.count;
    return parsed;
}

static bool parse_conditions(parser *self, unsigned depth) {
    bool chooses = self->may_branch && !self->is_passing_over;
    size_t at = chooses ? self->choices_met++ : 0;
    if (chooses && at == self->choices.count)
        vec_push(&self->choices, (choice){0});
    uint32_t taken = chooses ? self->choices.items[at].taken : 0;
    uint32_t count = 0;
    do {
        if (!(count++ == taken ? parse_conjunction : pass_over_conjunction)(self, depth))
            return false;
    } while (self->may_branch && accept(self, TOKEN_SEMICOLON));
    if (chooses)
        self->choices.items[at].count = count;
    return self->token.kind != TOKEN_SEMICOLON ||
           fail(blame_token(self),
                "a query or a count has no `;`; name the alternatives with a rule");
}

/* Moves on to the next way through a rule's alternatives. Returns whether there is one. */
static bool choose_again(parser *self) {
    while (self->choices.count > 0 &&
           ++vec_last(&self->choices)->taken == vec_last(&self->choices)->count)
        self->choices.count--;
    return self->choices.count > 0;
}

static rule finished_rule(parser *self, literal head, const tokenizer *start) {
    const char **variable_names =
        arena_new(self->memory, self->variables.count, sizeof *variable_names);
    for (size_t i = 0; i < self->variables.count; i++)
        variable_names[i] = symbols_text(self->words, self->variables.items[i]);
    literal *body = arena_copy(self->memory, self->body.items, self->body.count * sizeof *body);
    return (rule){
        head,           body,        (uint32_t)self->body.count, (uint32_t)self->variables.count,
        variable_names, start->line, token_column(start)};
}

/* With any other number of arguments than one, its name is an ordinary predicate's. */
static bool accept_directive(parser *self, const char *name) {
    return *self->token.next == '(' && token_is(&self->token, name) &&
           count_arguments(self->token) == 1 && accept(self, TOKEN_ATOM) &&
           accept(self, TOKEN_OPEN);
}

static bool parse_goal(parser *self, theory *rules) {
    literal goal;
    if (!parse_predicate(self, &goal))
        return false;
    if (self->variables.count > 0)
        return fail(blame_token(self), "a goal cannot hold a variable; name the example");
    vec_push(&rules->goals, literal_copy(self->memory, &goal));
    return accept(self, TOKEN_CLOSE) || expected(self, "`)`");
}

static bool parse_indicator(parser *self, uint32_t *predicate) {
    term name = self->token.value;
    if (!accept(self, TOKEN_ATOM) || !accept_sign(self, "/") || self->token.kind != TOKEN_NUMBER)
        return expected(self, "name/arity");
    constant arity = symbols_value(self->words, self->token.value);
    if (arity.kind != CONSTANT_INTEGER || arity.integer < 0 || arity.integer > MAX_ARITY)
        return expected(self, "a count of arguments");
    *predicate = symbols_predicate(self->words, name, (uint32_t)arity.integer);
    return accept(self, TOKEN_NUMBER);
}

/* As in `weight(_, _)`. A test such as `_ < _` is operational anyway, and gives NONE. */
static bool parse_pattern(parser *self, uint32_t *predicate) {
    tokenizer start = self->token;
    literal pattern = {0};
    if (!(starts_predicate(self) ? parse_predicate : parse_built_in)(self, &pattern))
        return false;
    *predicate = pattern.predicate;
    if (pattern.predicate == NONE || self->variables.count == pattern.count)
        return true;
    self->token = start;
    return fail(blame_token(self),
                "a whole predicate is operational or not; write _ for each argument");
}

static bool parse_declaration(parser *self, theory *rules) {
    uint32_t predicate = NONE;
    bool is_indicator = self->token.kind == TOKEN_ATOM && !starts_predicate(self);
    if (!(is_indicator ? parse_indicator : parse_pattern)(self, &predicate))
        return false;
    if (rules->operational.count == MAX_RULES)
        return fail(blame_token(self), "a theory has at most %d declarations; split it", MAX_RULES);
    if (predicate != NONE)
        id_list_add(&rules->operational, predicate);
    return accept(self, TOKEN_CLOSE) || expected(self, "`)`");
}

/* These only prepare a Prolog system for the text, and change no answer. */
static bool skip_directive(parser *self) {
    bool is_harmless = false;
    for (const char *const *name =
             WORDS("discontiguous", "dynamic", "encoding", "module", "multifile", "op",
                   "set_prolog_flag", "style_check", "table");
         *name; name++)
        is_harmless |= token_is(&self->token, *name);
    if (token_is(&self->token, "use_module") || token_is(&self->token, "ensure_loaded"))
        is_harmless = strncmp(self->token.next, "(library(", strlen("(library(")) == 0;
    if (!is_harmless)
        return fail(blame_token(self),
                    "a theory is data, so this directive cannot be run; remove it");
    tokenizer_skip_clause(&self->token);
    return true;
}

static bool parse_body(parser *self, theory *rules, literal head, const tokenizer *start) {
    tokenizer body_start = self->token;
    uint32_t head_variables = self->variables.count;
    self->may_branch = true;
    unsigned ways = 0;
    do {
        if (++ways > MAX_ALTERNATIVES || rules->rules.count == MAX_RULES) {
            self->token = *start;
            return fail(blame_token(self),
                        "`;` makes at most %d rules of one, and a theory has at most %d; split it",
                        MAX_ALTERNATIVES, MAX_RULES);
        }
        self->token = body_start;
        self->variables.count = head_variables;
        self->conditions_read = self->choices_met = self->body.count = 0;
        if (!parse_conditions(self, 0))
            return false;
        postpone_difs(self, 0);
        vec_push(&rules->rules, finished_rule(self, literal_copy(self->memory, &head), start));
    } while (choose_again(self));
    return true;
}

static bool parse_clause(parser *self, theory *rules, facts *stated) {
    tokenizer start = self->token;
    literal head;
    if (!parse_predicate(self, &head))
        return false;
    bool has_body = self->token.kind == TOKEN_SIGN && accept_sign(self, ":-");
    if (!has_body && stated && self->variables.count == 0) {
        facts_add(stated, head.predicate, head.args, head.count);
        return true;
    }
    if (!has_body && head.predicate == PREDICATE_ISA && self->variables.count == 0) {
        vec_push(&rules->classes, (class_edge){head.args[0], head.args[1]});
        return true;
    }
    bool taxonomic = head.predicate == PREDICATE_TYPE || head.predicate == PREDICATE_ISA;
    if (taxonomic && (has_body || !stated)) {
        self->token = start;
        return fail(blame_token(self),
                    has_body
                        ? "no rule may define type/2 or isa/2; give the predicate another name"
                        : "a thing's type is perceived, and cannot be stated here; remove this");
    }
    if (rules->rules.count == MAX_RULES)
        return fail(blame_token(self), "a theory has at most %d rules; split it", MAX_RULES);
    head = literal_copy(self->memory, &head);
    if (has_body)
        return parse_body(self, rules, head, &start);
    vec_push(&rules->rules, finished_rule(self, head, &start));
    return true;
}

static bool parse_item(parser *self, theory *rules, facts *stated) {
    self->variables.count = self->body.count = 0;
    bool parsed;
    if (self->token.kind == TOKEN_SIGN && accept_sign(self, ":-"))
        parsed = skip_directive(self);
    else if (accept_directive(self, "goal"))
        parsed = parse_goal(self, rules);
    else if (accept_directive(self, "operational"))
        parsed = parse_declaration(self, rules);
    else
        parsed = parse_clause(self, rules, stated);
    return parsed && (accept(self, TOKEN_STOP) ||
                      expected(self, "a full stop and a space, or a comma between conditions"));
}

static void parser_free(parser *self) {
    vec_free(&self->args);
    vec_free(&self->variables);
    vec_free(&self->body);
    vec_free(&self->choices);
    vec_free(&self->postponed);
}

/* A theory may define not/1 or dif/2 after it has used them. */
static void find_own_definitions(symbols *words, const char *text) {
    if (!strstr(text, "not(") && !strstr(text, "dif("))
        return;
    for (tokenizer at = tokenizer_start(text, words); at.kind < TOKEN_END; tokenizer_advance(&at)) {
        if (token_is(&at, "not") || token_is(&at, "dif"))
            symbols_predicate(words, at.value, count_arguments(at));
        tokenizer_skip_clause(&at);
    }
}

bool theory_parse(theory *rules, facts *stated, symbols *words, const char *text,
                  logic_fault *fault) {
    find_own_definitions(words, text);
    parser self = {tokenizer_start(text, words), words, &rules->memory, fault,
                   .last_name = TERM_ANY};
    bool parsed = true;
    while (parsed && self.token.kind != TOKEN_END)
        parsed = parse_item(&self, rules, stated);
    parser_free(&self);
    return parsed;
}

static bool parse_query(parser *self, rule *query, uint32_t given_count) {
    tokenizer start = self->token;
    /* A stand-in condition binds the given variables for the check, and is then cut off. */
    for (uint32_t i = 0; i < given_count; i++)
        vec_push(&self->args, term_variable(i));
    vec_push(&self->body, literal_copy(self->memory, &(literal){LITERAL_POSITIVE, NONE, given_count,
                                                                self->args.items, false}));
    if (!parse_conditions(self, 0))
        return false;
    postpone_difs(self, 0);
    accept(self, TOKEN_STOP);
    if (self->token.kind != TOKEN_END)
        return expected(self, "a comma between conditions");
    self->args.count = 0;
    for (uint32_t i = 0; i < self->variables.count; i++)
        if (*symbols_text(self->words, self->variables.items[i]) != '_')
            vec_push(&self->args, term_variable(i));
    literal head = {LITERAL_POSITIVE, NONE, (uint32_t)self->args.count, self->args.items, false};
    *query = finished_rule(self, literal_copy(self->memory, &head), &start);
    bool safe = rule_check(query, self->fault);
    query->body++;
    query->body_count--;
    return safe;
}

bool query_parse(rule *query, arena *memory, symbols *words, const char *text,
                 const char *const *given, uint32_t given_count, logic_fault *fault) {
    parser self = {tokenizer_start(text, words), words, memory, fault, .last_name = TERM_ANY};
    for (uint32_t i = 0; i < given_count; i++)
        vec_push(&self.variables, symbols_atom(words, given[i]));
    bool parsed = parse_query(&self, query, given_count);
    parser_free(&self);
    return parsed;
}

uint32_t query_variable(const rule *query, const char *name) {
    for (uint32_t i = 0; i < query->variable_count; i++)
        if (text_equal(query->variable_names[i], name))
            return i;
    return NONE;
}

void rule_fold_argument(rule *self, symbols *words, uint32_t predicate, uint32_t position) {
    arena memory = {0};
    for (uint32_t i = 0; i < self->body_count; i++) {
        if (self->body[i].predicate != predicate)
            continue;
        term *arg = &self->body[i].args[position];
        if (term_is_constant(*arg) && *symbols_text(words, *arg))
            *arg = symbols_atom(words, text_folded(&memory, symbols_text(words, *arg)));
    }
    arena_free(&memory);
}
