#include "cli/kb/actions.h"
#include "common/base/text.h"

#define ANY_NUMBER SIZE_MAX

typedef struct {
    const char *name;
    size_t operand_count;
    const char *options;
    kb_question *answer; /* NULL for the one that needs no base. */
} action;

static const action actions[] = {
    {"build", ANY_NUMBER, "out without", NULL},
    {"place", 1, "kb", kb_place},
    {"where", 1, "kb", kb_where},
    {"isa", 2, "kb", kb_isa},
    {"senses", 1, "kb", kb_senses},
    {"about", 1, "kb", kb_about},
    {"sources", 0, "kb", kb_sources},
    {"classify", 1, "kb seen rule among confidence", kb_classify},
};

static bool check_options(const action *asked, const arguments *given, error *err) {
    vec_each (name, &given->option_names)
        if (!strstr(asked->options, *name))
            return fail(err, "`wits kb %s` takes no --%s; see `wits kb --help`", asked->name,
                        *name);
    return true;
}

static const action *find_action(const arguments *given, error *err) {
    for (const action *each = actions; each < actions + COUNT_OF(actions); each++)
        if (text_equal(each->name, given->operands.items[0]) &&
            (each->operand_count == ANY_NUMBER || each->operand_count == given->operands.count - 1))
            return check_options(each, given, err) ? each : NULL;
    error_set(err, "ask one of: place TYPE, where TYPE, isa TYPE CLASS, senses WORD, about WORD, "
                   "sources, classify ROOMS, build FILE...; quote a type that has spaces");
    return NULL;
}

static exit_status run(const arguments *given, error *err) {
    const action *asked = find_action(given, err);
    if (asked && !asked->answer)
        return kb_build(given, err);
    open_knowledge knowledge;
    if (!asked || !knowledge_load(&knowledge, argument(given, "kb"), err))
        return STATUS_BAD_INPUT;
    exit_status status = asked->answer(&knowledge, given, err);
    knowledge_unload(&knowledge);
    return status;
}

static const option_spec options[] = {
    {"kb", "FILE", "Ask this commonsense base, not the default."},
    {"out", "FILE", "build: where the base goes."},
    {"without", "SOURCE", "build: leave out wordnet or table. Give it twice for both."},
    {"seen", "ROOMS", "classify: a table of rooms of known type. Each counts as one visit."},
    {"rule", "NAME", "classify: balanced (the default) or sum."},
    {"among", "T1,T2", "classify: choose from these types only."},
    {"confidence", NULL, "classify: add a column with the confidence, from 0 to 1."},
    {0}};

const command kb_command = {
    .name = "kb",
    .operands = "ACTION [WORD...]",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary =
        "Build or ask a commonsense base.\n\n"
        "  build FILE...    Merge WordNet, the project's table and these files: ConceptNet,\n"
        "                   OWL or RDFS, and YAML. WITS_KNOWLEDGE gives the base to a run.\n"
        "  place TYPE       What a type of place suggests: each class, and its kinds.\n"
        "  where TYPE       The types of place that suggest a thing.\n"
        "  isa TYPE CLASS   Exits 0 for yes and 1 for no.\n"
        "  senses WORD      A word's senses, numbered for a scenario's `sense`.\n"
        "  about WORD       Every fact about it, with its source.\n"
        "  sources          What the base was built from.\n"
        "  classify ROOMS   The type of each room in a table of room_id and object_type.",
    .example = "wits kb isa oak tree\n"
               "wits kb build facts.yaml --out mine.kb\n"
               "wits kb place workshop --kb mine.kb\n"
               "wits kb where hammer\n"
               "wits kb senses bank\n"
               "wits kb about hammer\n"
               "wits kb sources\n"
               "wits kb classify rooms.csv --seen known.csv",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
