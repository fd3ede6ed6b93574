#include "analysis/minds/heritage_report.h"

#include "analysis/story/story.h"
#include "common/base/output.h"
#include "common/base/text.h"

enum { MOST_NAMES_SHOWN = 6, MOST_RULES_SHOWN = 20 };

static void add_dormant(heritage_report *self, const char *agent,
                        const Wits__LearnedRule *learned) {
    buffer words = {0};
    add_dormancy(&words, learned);
    buffer_format(&words, ": %s", learned->text);
    uint32_t index = names_add(&self->dormant, buffer_text(&words));
    vec_extend(&self->holders, (size_t)index + 1);
    vec_push(&self->holders.items[index], agent);
    vec_free(&words);
}

void heritage_report_add_heir(heritage_report *self, const char *agent,
                              const Wits__Heritage *heritage) {
    vec_push(&self->heirs, agent);
    for (size_t i = 0; i < heritage->n_rates; i++)
        self->rates += heritage->rates[i]->n_things;
    self->rules += heritage->n_rules;
    self->concepts += heritage->concepts ? heritage->concepts->n_fluents : 0;
    self->affordances += heritage->n_affordances;
    self->skills += heritage->n_skills;
    for (size_t i = 0; i < heritage->n_rules; i++)
        if (heritage->rules[i]->n_absent_places > 0)
            add_dormant(self, agent, heritage->rules[i]);
}

static const char *listed(arena *memory, const text_list *agents) {
    const char *text = agents->count > 0 ? agents->items[0] : "nobody";
    for (size_t i = 1; i < MIN(agents->count, MOST_NAMES_SHOWN); i++)
        text = arena_format(memory, "%s, %s", text, agents->items[i]);
    return agents->count > MOST_NAMES_SHOWN
               ? arena_format(memory, "%s and %u more", text, agents->count - MOST_NAMES_SHOWN)
               : text;
}

static void print_heritage_report(const heritage_report *self, const char *path, arena *memory) {
    const char *skills = self->skills == 0 ? ""
                                           : arena_format(memory, ", %zu action%s", self->skills,
                                                          text_plural(self->skills));
    if (self->heirs.count > 0)
        print_line(
            stderr,
            "Minds from %s for %s: %zu rate%s, %zu rule%s, %zu concept%s, %zu affordance%s%s.",
            path, listed(memory, &self->heirs), self->rates, text_plural(self->rates), self->rules,
            text_plural(self->rules), self->concepts, text_plural(self->concepts),
            self->affordances, text_plural(self->affordances), skills);
    if (self->empty_handed.count > 0)
        print_line(stderr, "warning: %s holds no general knowledge of %s", path,
                   listed(memory, &self->empty_handed));
    if (self->newcomers.count > 0)
        print_line(stderr, "warning: %s has no mind for %s, who will start afresh", path,
                   listed(memory, &self->newcomers));
    if (self->left_behind.count > 0)
        print_line(stderr, "warning: this scenario has no agent for the mind%s of %s",
                   text_plural(self->left_behind.count), listed(memory, &self->left_behind));
    for (uint32_t i = 0; i < MIN(self->holders.count, MOST_RULES_SHOWN); i++)
        print_line(stderr, "A rule of %s is %s", listed(memory, &self->holders.items[i]),
                   names_text(&self->dormant, i));
    if (self->holders.count > MOST_RULES_SHOWN)
        print_line(stderr, "Further dormant rules: %u; `wits mind` will show them.",
                   self->holders.count - MOST_RULES_SHOWN);
}

bool heritage_report_tell(const heritage_report *self, const char *path, error *err) {
    arena memory = {0};
    bool has_match = self->heirs.count + self->empty_handed.count > 0;
    if (has_match)
        print_heritage_report(self, path, &memory);
    else
        error_set(err,
                  "%s has the minds of %s, but this scenario has %s; give an agent the name of the "
                  "one whose mind it should have",
                  path, listed(&memory, &self->left_behind), listed(&memory, &self->newcomers));
    arena_free(&memory);
    return has_match;
}

void heritage_report_free(heritage_report *self) {
    vec_free(&self->heirs);
    vec_free(&self->empty_handed);
    vec_free(&self->newcomers);
    vec_free(&self->left_behind);
    vec_each (agents, &self->holders)
        vec_free(agents);
    vec_free(&self->holders);
    names_free(&self->dormant);
}
