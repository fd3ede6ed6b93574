#include "cli/command.h"

#include <stdio.h>

#include "common/base/text.h"
#include "common/yaml/read.h"

static const option_spec help_option = {"help", NULL, "Show this."};

/* Unlike getopt_long, this takes no abbreviations, which a later option could make ambiguous. */
static const option_spec *find_option(const command *called, const char *word, error *err) {
    size_t length = strcspn(word, "=");
    if (text_equal(word, "-h") || text_equal(word, "--help"))
        return &help_option;
    suggestion hint = {.typed = word + strspn(word, "-")};
    for (const option_spec *option = called->options; option->name; option++) {
        if (length == strlen(option->name) + 2 && word[1] == '-' &&
            strncmp(word + 2, option->name, length - 2) == 0)
            return option;
        suggestion_consider(&hint, option->name);
    }
    error_set(err, "wits %s has no option %.*s", called->name, (int)length, word);
    if (hint.best)
        error_append(err, " (did you mean --%s?)", hint.best);
    else
        error_append(err, "; see `wits %s --help`", called->name);
    return NULL;
}

static bool parse_option(arguments *self, char ***rest, error *err) {
    const char *word = **rest;
    const option_spec *option = find_option(self->called, word, err);
    if (!option)
        return false;
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
    if (value && !option->value_name)
        return fail(err, "--%s takes no value; give it alone", option->name);
    if (!value)
        value = option->value_name ? *++*rest : "";
    if (!value || (option->value_name && !*value))
        return fail(err, "--%s needs a value; write --%s %s", option->name, option->name,
                    option->value_name);
    vec_push(&self->option_names, option->name);
    vec_push(&self->option_values, value);
    return true;
}

bool arguments_parse(arguments *self, const command *called, int argc, char **argv, error *err) {
    *self = (arguments){.called = called, .memory = memory_new(1, sizeof(arena))};
    bool options_ended = false;
    for (char **rest = argv + 1; rest < argv + argc; rest++) {
        if (options_ended || (*rest)[0] != '-' || (*rest)[1] == '\0')
            vec_push(&self->operands, *rest);
        else if (text_equal(*rest, "--"))
            options_ended = true;
        else if (!parse_option(self, &rest, err))
            return false;
    }
    size_t count = self->operands.count;
    if (argument(self, "help") ||
        (count >= called->least_operands && count <= called->most_operands))
        return true;
    return fail(err, "too %s arguments; write `wits %s %s`, as in `%.*s`",
                count < called->least_operands ? "few" : "many", called->name, called->operands,
                (int)strcspn(called->example, "\n"), called->example);
}

void arguments_free(arguments *self) {
    vec_free(&self->operands);
    vec_free(&self->option_names);
    vec_free(&self->option_values);
    arena_free(self->memory);
    free(self->memory);
}

const char *argument(const arguments *self, const char *name) {
    for (size_t i = self->option_names.count; i-- > 0;)
        if (text_equal(self->option_names.items[i], name))
            return self->option_values.items[i];
    return NULL;
}

/* An option's value as a scalar, so that it is read and explained as a scenario's would be. */
typedef struct {
    node value;
    char origin[64];
} option_scalar;

static const node *scalar_for(const arguments *self, const char *name, option_scalar *out) {
    snprintf(out->origin, sizeof out->origin, "--%s", name);
    out->value = (node){.text = argument(self, name), .file = out->origin};
    return out->value.text ? &out->value : NULL;
}

bool argument_count(const arguments *self, const char *name, uint64_t least, uint64_t most,
                    uint64_t *out, error *err) {
    return node_count(scalar_for(self, name, &(option_scalar){0}), least, most, out, err);
}

bool argument_number(const arguments *self, const char *name, double least, double most,
                     double *out, error *err) {
    return node_number(scalar_for(self, name, &(option_scalar){0}), least, most, out, err);
}

static void print_option(const option_spec *option) {
    char usage[64];
    snprintf(usage, sizeof usage, "--%s %s", option->name,
             option->value_name ? option->value_name : "");
    if (option->help)
        printf("  %-19s  %s\n", usage, option->help);
}

void command_print_help(const command *self) {
    printf("Usage: wits %s %s%s[OPTION...]\n\n%s\n\nOptions:\n", self->name, self->operands,
           *self->operands ? " " : "", self->summary);
    for (const option_spec *option = self->options; option->name; option++)
        print_option(option);
    print_option(&help_option);
    fputs("\nExample:\n  ", stdout);
    for (const char *letter = self->example; *letter; letter++)
        printf("%c%s", *letter, *letter == '\n' ? "  " : "");
    putchar('\n');
}

text_list arguments_list(const arguments *self, const char *name) {
    text_list values = {0};
    for (size_t i = 0; i < self->option_names.count; i++)
        if (text_equal(self->option_names.items[i], name))
            arena_append(self->memory, values.items, values.count, self->option_values.items[i]);
    return values;
}
