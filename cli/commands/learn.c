#include "agents/minds/teaching/diagnosis.h"
#include "agents/minds/teaching/generalise.h"
#include "cli/command.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"
#include "common/logic/tokens.h"

#define MAX_CASE_BYTES (512 * MIB)

typedef struct {
    const char *path;
    bool tells_why;
    symbols words;
    theory rules;
    facts stated;
    model *truth;
    VEC(learned_rule) learned;
    bool some_goal_failed;
} case_file;

static bool refuse(const case_file *self, const logic_fault *fault, error *err) {
    printf("refused: %s\n", fault_kind_name(fault->kind));
    return fail(err, "%s:%u:%u: %s", self->path, fault->line, fault->column, fault->cause.message);
}

static bool read_case(case_file *self, error *err) {
    buffer text = {0};
    logic_fault fault;
    bool is_text =
        file_read_mended_text(self->path, MAX_CASE_BYTES, tokens_mend_comments, &text, err);
    if (!is_text && text.count > 0)
        printf("refused: %s\n", fault_kind_name(FAULT_SYNTAX));
    bool parsed = is_text && theory_parse(&self->rules, &self->stated, &self->words,
                                          buffer_text(&text), &fault);
    vec_free(&text);
    if (!is_text)
        return false;
    if (!parsed || !theory_check(&self->rules, &self->words, &fault))
        return refuse(self, &fault, err);
    return self->rules.goals.count > 0 ||
           refuse(self,
                  &(logic_fault){
                      FAULT_SYNTAX, 1, 1,
                      .cause = {"the file has no goal; add one, as in goal(concept(example))."}},
                  err);
}

static void print_rule_line(const case_file *self, const char *prefix, const rule *printed) {
    buffer text = {0};
    print_rule(&text, &self->words, printed);
    print_line(stdout, "%s%s", prefix, buffer_text(&text));
    vec_free(&text);
}

static bool report_failure(case_file *self, const literal *goal, error *err) {
    diagnosis why = {0};
    self->some_goal_failed = true;
    puts("no explanation");
    bool diagnosed = !self->tells_why || diagnose(self->truth, goal, &(id_list){0}, &why, err);
    for (size_t i = 0; diagnosed && i < why.failed.count; i++)
        print_line(stdout, "  %s", why.failed.items[i].text);
    diagnosis_free(&why);
    return diagnosed;
}

static bool report_rule(case_file *self, const proof *example, error *err) {
    learned_rule new_rule;
    bool known = false;
    bool well = generalise(&self->rules, model_dependencies(self->truth), example, &new_rule, err);
    for (size_t i = 0; well && !known && i < self->learned.count; i++)
        well = rule_subsumes(&self->learned.items[i].general, &new_rule.general, &known, err);
    if (!well || known) {
        if (well)
            puts("already known");
        theory_free(&new_rule.support);
        return well;
    }
    print_rule_line(self, "", &new_rule.general);
    for (size_t i = 0; self->tells_why && i < new_rule.support.rules.count; i++)
        print_rule_line(self, "  support ", &new_rule.support.rules.items[i]);
    vec_push(&self->learned, new_rule);
    return true;
}

static bool learn_goal(case_file *self, const literal *goal, error *err) {
    proof example = {0};
    model_renew_budget(self->truth);
    bool well = proof_find(self->truth, goal, &example, err) &&
                (example.steps.count > 0 ? report_rule(self, &example, err)
                                         : report_failure(self, goal, err));
    proof_free(&example);
    if (well)
        return true;
    buffer text = {0};
    print_literal(&text, &self->words, goal, NULL);
    error_prefix(err, "%s: goal %.200s: ", self->path, buffer_text(&text));
    vec_free(&text);
    return false;
}

static exit_status run(const arguments *given, error *err) {
    case_file self = {given->operands.items[0], .tells_why = argument(given, "why") != NULL};
    symbols_init(&self.words);
    bool well = read_case(&self, err);
    if (well)
        self.truth = model_new(&(model_options){&self.words, &self.stated, .rules = &self.rules});
    vec_each (goal, &self.rules.goals)
        well = well && learn_goal(&self, goal, err);
    vec_each (each, &self.learned)
        theory_free(&each->support);
    vec_free(&self.learned);
    model_destroy(self.truth);
    facts_free(&self.stated);
    theory_free(&self.rules);
    symbols_free(&self.words);
    if (!well)
        return STATUS_BAD_INPUT;
    return self.some_goal_failed ? STATUS_FAILED : STATUS_DONE;
}

static const option_spec options[] = {
    {"why", NULL, "Also print each rule's support, and each failed sub-goal."}, {0}};

const command learn_command = {
    .name = "learn",
    .operands = "CASE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Learn a rule from each goal in a file of facts and rules.\nExits 1 if a goal has "
               "no explanation, and 2 if the file is refused.",
    .example = "wits learn case.pl --why",
    .options = options,
    .run = run,
};
