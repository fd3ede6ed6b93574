/* The parts of PDDL that are refused. Many domains require more than they use, so a feature is
 * refused where it is used. */
#include "analysis/pddl/reader.h"

typedef struct {
    const char *const *words;
    const char *name, *requirement, *remedy;
} feature;

#define ONE_FOR_EACH_CASE "write an action for each case"
#define LEAVE_OUT "leave them out, or use a planner that has them"

static const feature features[] = {
    {WORDS("forall"), "universal quantifiers", ":universal-preconditions, :conditional-effects",
     "write it out for each object"},
    {WORDS("exists"), "existential quantifiers", ":existential-preconditions",
     "make the variable a parameter of an action"},
    {WORDS("or", "imply", "not (and ...)"), "disjunctions", ":disjunctive-preconditions",
     ONE_FOR_EACH_CASE},
    {WORDS("when"), "conditional effects", ":conditional-effects", ONE_FOR_EACH_CASE},
    {WORDS(":derived", ":axiom"), "derived predicates", ":derived-predicates",
     "let the actions add and delete those facts"},
    {WORDS("increase", "decrease", "assign", "scale-up", "scale-down", "<", "<=", "=", ">=", ">",
           "+", "-", "*", "/", "total-cost"),
     "numeric fluents", ":numeric-fluents",
     "use numbers only to increase (total-cost), by a number or a function that never changes"},
    {WORDS("- TYPE"), "object fluents", ":object-fluents", "use a predicate"},
    {WORDS(":durative-action", ":duration"), "durative actions", ":durative-actions",
     "write an :action, with its duration as its cost"},
    {WORDS("at TIME"), "timed initial literals", ":timed-initial-literals", LEAVE_OUT},
    {WORDS(":process", ":event"), "processes and events", ":time", LEAVE_OUT},
    {WORDS(":constraints"), "constraints", ":constraints", LEAVE_OUT},
    {WORDS("preference"), "preferences", ":preferences", LEAVE_OUT},
    {WORDS("oneof", "unknown", ":observe"), "uncertain facts", ":non-deterministic", LEAVE_OUT},
    {WORDS("probabilistic"), "probabilistic effects", ":probabilistic-effects", LEAVE_OUT},
    {WORDS(":task", ":method", ":htn"), "task hierarchies", ":hierarchy", LEAVE_OUT},
};

static const char *const *const requirements = WORDS(
    ":strips", ":typing", ":equality", ":negative-preconditions", ":action-costs", ":adl",
    ":disjunctive-preconditions", ":existential-preconditions", ":universal-preconditions",
    ":quantified-preconditions", ":conditional-effects", ":derived-predicates", ":domain-axioms",
    ":fluents", ":numeric-fluents", ":object-fluents", ":durative-actions",
    ":duration-inequalities", ":continuous-effects", ":timed-initial-literals", ":time",
    ":constraints", ":preferences", ":non-deterministic", ":probabilistic-effects", ":hierarchy");

static const feature *feature_of(const char *word) {
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (text_is_among(word, features[i].words))
            return &features[i];
    return NULL;
}

bool pddl_blame_feature(pddl_reader *self, const pddl_node *at, const char *word) {
    const feature *used = feature_of(word);
    if (used)
        pddl_blame(&self->source, at, "this `%s` needs %s (%s), which Wits does not support; %s",
                   word, used->name, used->requirement, used->remedy);
    return used != NULL;
}

void pddl_blame_keyword(pddl_reader *self, const pddl_node *at, const char *word,
                        const char *const *allowed, const char *remedy) {
    if (*word == ':' && pddl_blame_feature(self, at, word))
        return;
    suggestion nearest = {word};
    for (; *allowed; allowed++)
        suggestion_consider(&nearest, *allowed);
    pddl_blame(&self->source, at, "%s is not understood here", *word ? word : "this");
    suggestion_explain(&nearest, self->source.err, remedy);
}

bool pddl_read_requirements(pddl_reader *self, const pddl_node *section) {
    pddl_node listed = pddl_rest(section, 1);
    vec_each (each, &listed) {
        if (each->word && text_is_among(each->word, requirements))
            continue;
        pddl_blame_keyword(self, each, each->word ? each->word : "", requirements,
                           "Wits supports :strips, :typing, :equality, :negative-preconditions "
                           "and :action-costs");
        return false;
    }
    return true;
}
