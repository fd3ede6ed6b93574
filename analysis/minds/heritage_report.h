/* What a person is told of `--minds` before the run starts. */
#pragma once

#include "common/base/names.h"
#include "common/wire/wire.h"

/* All zeroes is empty. The agents' names are borrowed. */
typedef struct {
    text_list heirs;
    text_list empty_handed; /* They were there, but learned nothing that moves. */
    text_list newcomers;    /* Only in this scenario. */
    text_list left_behind;  /* Only in the earlier run. */
    size_t rates, rules, concepts, affordances, skills;
    names dormant;          /* Each rule in words, with the places that it lacks. */
    VEC(text_list) holders; /* Numbered like those. */
} heritage_report;

void heritage_report_add_heir(heritage_report *self, const char *agent,
                              const Wits__Heritage *heritage);

/* Prints them on stderr, or fails if no name matched. */
bool heritage_report_tell(const heritage_report *self, const char *path, error *err);
void heritage_report_free(heritage_report *self);
