/* Times learning alone: reads a trace, then learns from its steps over and over until it has lived
 * as many as asked, and reports once. Prints the seconds. */
#include <stdio.h>

#include "agents/minds/concepts/concepts.h"
#include "analysis/samples/trace.h"
#include "common/base/clock.h"

typedef struct {
    id_list sensed; /* Every step's, one after another. */
    id_list ends;
} recording;

static recording replay_log(const experience *lived) {
    recording steps = {0};
    id_list active = {0};
    size_t next = 0;
    for (uint32_t step = 0; step < lived->steps; step++) {
        for (; next < lived->log.count && lived->log.items[next].step == step; next++)
            if (!id_list_remove(&active, lived->log.items[next].which))
                vec_push(&active, lived->log.items[next].which);
        vec_each (id, &active)
            vec_push(&steps.sensed, *id);
        vec_push(&steps.ends, (uint32_t)steps.sensed.count);
    }
    vec_free(&active);
    return steps;
}

static bool learn(const experience *read, const recording *steps, concept_method method,
                  size_t count, error *err) {
    experience lived = {.method = method};
    vec_each (each, &read->sensations)
        experience_sensation(&lived, names_text(&read->stream_names, each->stream), each->token);
    for (size_t step = 0; step < count && steps->ends.count > 0; step++) {
        size_t at = step % steps->ends.count;
        uint32_t from = at > 0 ? steps->ends.items[at - 1] : 0;
        experience_add_step(&lived, steps->sensed.items + from, steps->ends.items[at] - from);
    }
    concept_settings settings = concept_default_settings();
    concept_report report = {0};
    bool found = concepts_find(&lived, &settings, &report, err);
    concept_report_free(&report);
    experience_free(&lived);
    return found;
}

int main(int argc, char **argv) {
    error err = {"usage: concept-learner TRACE paper|tolerant STEPS"};
    experience read = {0};
    bool learned = argc == 4 && trace_read(argv[1], &read, &err);
    recording steps = replay_log(&read);
    double began = clock_seconds();
    learned =
        learned && learn(&read, &steps, strcmp(argv[2], "paper") ? METHOD_TOLERANT : METHOD_PAPER,
                         strtoul(argv[3], NULL, 10), &err);
    if (learned)
        printf("%.9f\n", clock_seconds() - began);
    else
        fprintf(stderr, "%s\n", err.message);
    vec_free(&steps.sensed);
    vec_free(&steps.ends);
    experience_free(&read);
    return !learned;
}
