/* Usage: logic-match FACTS QUERY. Prints the seconds to load, the seconds for the first full match
 * (indexes included), and the number of distinct matches. */
#include <stdio.h>

#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/logic/model.h"
#include "common/logic/parse.h"

static bool measure(const char *path, const char *question, error *err) {
    static symbols words; /* Static, as the process ends with the measurement. */
    static theory rules;
    static facts stated, matches;
    static buffer text;
    logic_fault fault;
    rule query;
    symbols_init(&words);
    double began_at = clock_seconds();
    if (!file_read_text(path, SIZE_MAX / 2, &text, err))
        return false;
    if (!theory_parse(&rules, &stated, &words, buffer_text(&text), &fault) ||
        !theory_check(&rules, &words, &fault) ||
        !query_parse(&query, &rules.memory, &words, question, NULL, 0, &fault))
        return fail(err, "%s", fault.cause.message);
    double loaded_at = clock_seconds();
    model *truth = model_new(&(model_options){&words, &stated, .rules = &rules});
    term *bindings = rule_new_bindings(&query);
    model_collect(truth, &query, bindings, &matches);
    printf("%f %f %zu\n", loaded_at - began_at, clock_seconds() - loaded_at, matches.count);
    bool sound = model_is_sound(truth, err);
    free(bindings);
    model_destroy(truth);
    return sound;
}

int main(int argc, char **argv) {
    error err = {"usage: logic-match FACTS QUERY"};
    if (argc == 3 && measure(argv[1], argv[2], &err))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", err.message);
    return EXIT_FAILURE;
}
