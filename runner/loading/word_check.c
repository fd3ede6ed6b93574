#include "runner/loading/word_check.h"

#include <ctype.h>

#include "agents/knowledge/spelling.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "runner/loading/program_files.h"

enum { BY_A_WORLD = 1, BY_AN_AGENT = 2 };

/* Each complaint takes the word, and then its scope. */
static const struct {
    const char *complaint, *remedy;
    unsigned suppliers;
} kinds[WORD_KINDS] = {
    [WORD_NAME] = {"there is no place, agent or object named \"%s\"",
                   "add it, or give the object that you mean a `name`", BY_A_WORLD},
    [WORD_TYPE] = {"neither this scenario nor common sense has the type \"%s\"",
                   "correct it, or add it under `types`", BY_A_WORLD},
    [WORD_COLOR] = {"nothing here can have the color \"%s\"", "give an object that color",
                    BY_A_WORLD},
    [WORD_VALUE] = {"nothing here can have \"%s\" for its %s", "give an object that value",
                    BY_A_WORLD},
    [WORD_STREAM] = {"no object or body gives a sensation on the stream \"%s\"",
                     "add it to one, or remove it here", BY_A_WORLD},
    [WORD_TOKEN] = {"no object or body gives \"%s\" on %s", "add it to one, or remove it here",
                    BY_A_WORLD},
    [WORD_KEY] = {"nothing here has the name or the type \"%s\", so this could never be opened",
                  "add such an object, or correct the key", BY_A_WORLD},
    [WORD_VERB] = {"there is no action \"%s\"", "define it under `actions`",
                   BY_A_WORLD | BY_AN_AGENT},
    [WORD_FAILURE] = {"no action here fails for the reason \"%s\"",
                      "write it as `wits log` does, in quotes if it has a space", BY_A_WORLD},
    [WORD_EVENT] = {"nothing of the kind \"%s\" can happen",
                    "name a kind that `wits log --json` shows", BY_A_WORLD},
    [WORD_PREDICATE] = {"%s is no attribute, and no theory here defines it",
                        "give an object that attribute, define it in a theory, or give --minds",
                        BY_A_WORLD | BY_AN_AGENT},
    [WORD_CONCEPT] = {"no theory here defines %s", "name the head of a rule, or give --minds",
                      BY_AN_AGENT},
    [WORD_LESSON_REASON] = {"no lesson or rule ends for the reason \"%s\"",
                            "write it as `wits log` does, in quotes if it has a space",
                            BY_AN_AGENT},
    [WORD_TITLE] = {"no task has the title \"%s\"", "give a job that `name`", BY_AN_AGENT},
    [WORD_TASK] = {"no agent has a task number %s", "count an agent's tasks from 1", BY_AN_AGENT},
    [WORD_TOPIC] = {"nothing here names the topic \"%s\"", "mail to it, or correct it",
                    BY_AN_AGENT},
    [WORD_ACT] = {"there is no speech act \"%s\"", "write one such as inform or query", 0},
    [WORD_BOUNCE_CAUSE] = {"no message bounces for the cause \"%s\"",
                           "write it as `wits log` does, in quotes if it has a space", 0},
    [WORD_NUMBER] = {"\"%s\" stands where the event has a number, such as its tick",
                     "check the order of the arguments", 0},
    [WORD_LABEL] = {"nothing here is called \"%s\"", "correct it", 0},
    [WORD_ANY] = {"nothing here is called \"%s\"", "correct it", BY_A_WORLD | BY_AN_AGENT},
};

static unsigned find_suppliers(const scenario_spec *scenario) {
    unsigned found = scenario->outside_world.command ? BY_A_WORLD : 0;
    vec_each (cohort, &scenario->cohorts)
        found |= cohort_is_built_in(cohort) ? 0 : BY_AN_AGENT;
    return found;
}

static void explain(const mention *missing, const suggestion *hint, const char *preface,
                    error *out) {
    used_word sought = missing->sought;
    error complaint;
    error_set(&complaint, kinds[sought.kind].complaint, sought.text,
              sought.scope ? sought.scope : "any stream");
    node_explain(missing->source, out, "%s%s", preface, complaint.message);
    suggestion_explain(hint, out, kinds[sought.kind].remedy);
}

/* A class need not be any object's own type, and a plural need not be spelled as theirs. */
static bool is_type_here(word_check *self, const char *text) {
    commonsense *sense = self->loaded->knowledge.sense;
    vec_each (each, &self->known.words)
        if (each->kind == WORD_TYPE && commonsense_is_a(sense, commonsense_thing(sense, each->text),
                                                        commonsense_thing(sense, text)))
            return true;
    return false;
}

static bool is_slip(word_check *self, suggestion hint) {
    arena *memory = &self->known.memory;
    hint.typed = arena_text_part(memory, hint.typed, strcspn(hint.typed, "/"));
    hint.best = hint.best ? arena_text_part(memory, hint.best, strcspn(hint.best, "/")) : NULL;
    return spelling_is_slip(self->loaded->knowledge.sense, &hint);
}

static bool is_english(word_check *self, const char *text) {
    return spelling_is_known_type(self->loaded->knowledge.sense,
                                  arena_text_part(&self->known.memory, text, strcspn(text, "/")));
}

static bool refuse_group(const mention *each, error *err) {
    return node_fail(each->source, err, "\"%s\" has a count; name one of its copies, such as %s_1",
                     each->sought.text, each->sought.text);
}

static bool check_mention(word_check *self, const mention *each, unsigned suppliers, error *err) {
    const scenario_spec *scenario = self->loaded->scenario;
    used_word sought = each->sought;
    if (glossary_has(&self->known, sought) ||
        (sought.kind == WORD_TYPE &&
         spelling_is_known_type(self->loaded->knowledge.sense, sought.text)) ||
        ((sought.kind == WORD_TYPE || sought.kind == WORD_KEY) &&
         is_type_here(self, sought.text)) ||
        (sought.kind == WORD_VALUE && (names_find(&scenario->names, sought.text) != NONE ||
                                       scenario_find(scenario, sought.text).kind != NOWHERE)))
        return true;
    if (sought.kind == WORD_NAME && !each->may_be_missing &&
        names_find(&scenario->names, sought.text) != NONE)
        return refuse_group(each, err);
    if (suppliers & kinds[sought.kind].suppliers) {
        vec_push(&self->pending, *each);
        return true;
    }
    suggestion hint = glossary_suggest(&self->known, sought);
    bool is_concept = sought.kind == WORD_PREDICATE || sought.kind == WORD_CONCEPT;
    /* A scenario without theories is written for agents that inherit theirs. */
    bool awaits_minds = is_concept && !self->known.has_theories;
    bool is_a_quality = sought.kind == WORD_COLOR || sought.kind == WORD_VALUE ||
                        sought.kind == WORD_TOKEN || sought.kind == WORD_KEY ||
                        sought.kind == WORD_ANY;
    bool is_unused =
        !hint.best && ((each->may_be_unused && !is_concept) ||
                       ((each->may_be_unused || is_a_quality) && is_english(self, sought.text)));
    bool may_be_missing = each->may_be_missing || awaits_minds || is_unused;
    bool is_sound = may_be_missing && !is_slip(self, hint);
    explain(each, &hint, is_sound ? "warning: " : "", err);
    if (is_sound &&
        (awaits_minds ? !scenario->plan->heritages : is_unused && sought.kind != WORD_ANY))
        names_add(&self->warnings, err->message);
    if (is_sound)
        *err->message = '\0';
    return is_sound;
}

/* A misspelt key of an effect would make a second attribute, and leave the first as it was. */
static bool check_changed_attribute(word_check *self, const node *key, bool has_programs,
                                    error *err) {
    arena *memory = &self->known.memory;
    suggestion hint = {.typed = text_joined(memory, text_folded(memory, key->text))};
    if (names_find(&self->known.attributes, hint.typed) != NONE)
        return true;
    vec_each (each, &self->known.attributes.entries)
        suggestion_consider(&hint, each->text);
    /* Initials, such as hp and xp, are one letter apart by design. */
    if (!hint.best || strlen(hint.typed) <= 2)
        return true;
    bool is_sound = has_programs || !is_slip(self, hint);
    error said;
    node_explain(key, &said, "%snothing here starts with the attribute \"%s\", or asks about it",
                 is_sound ? "warning: " : "", hint.typed);
    suggestion_explain(&hint, &said, "");
    if (is_sound)
        names_add(&self->warnings, said.message);
    else
        *err = said;
    return is_sound;
}

bool word_check_begin(word_check *self, const loaded_scenario *loaded, error *err) {
    *self = (word_check){.loaded = loaded};
    glossary_init(&self->known, loaded->scenario);
    mention_list mentions = {0};
    mentions_list(loaded->scenario, &self->known, &mentions);
    unsigned suppliers = find_suppliers(loaded->scenario);
    names checked = {0};
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < mentions.count; i++) {
        const mention *each = &mentions.items[i];
        uint32_t count = names_count(&checked);
        const char *key =
            arena_format(&self->known.memory, "%d %d%d%d %s\n%s", each->sought.kind,
                         each->may_be_missing, each->may_be_unused, each->sought.is_folded,
                         each->sought.scope ? each->sought.scope : "", each->sought.text);
        is_sound = names_add(&checked, key) < count || check_mention(self, each, suppliers, err);
    }
    vec_each (key, &loaded->scenario->changed_attributes)
        is_sound = is_sound && check_changed_attribute(self, *key, suppliers != 0, err);
    names_free(&checked);
    vec_free(&mentions);
    return is_sound;
}

void word_check_free(word_check *self) {
    glossary_free(&self->known);
    vec_free(&self->pending);
    names_free(&self->seen);
    names_free(&self->warnings);
}

static void see_text(word_check *self, const char *text) {
    if (strlen(text) > 2 * (size_t)MAX_NAME_BYTES)
        return;
    const char *folded = text_folded(&self->known.memory, text);
    names_add(&self->seen, folded);
    arena_give_back(&self->known.memory, folded);
}

void word_check_see(word_check *self, const json_t *value) {
    if (json_is_string(value))
        see_text(self, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        word_check_see(self, json_array_get(value, i));
    for (void *at = json_object_iter((json_t *)value); at;
         at = json_object_iter_next((json_t *)value, at))
        if (!text_is_among(json_object_iter_key(at), WORDS("conversation", "detail")))
            word_check_see(self, json_object_iter_value(at));
}

static bool is_letter_at(slice text, size_t at) {
    return at < text.size && isalpha(text.bytes[at]);
}

static bool holds_word(slice text, const char *folded) {
    size_t length = strlen(folded);
    for (size_t start = 0; start + length <= text.size; start++) {
        size_t i = 0;
        while (i < length &&
               (folded[i] == ' ' ? text.bytes[start + i] == ' ' || text.bytes[start + i] == '_'
                                 : tolower(text.bytes[start + i]) == (uint8_t)folded[i]))
            i++;
        if (i == length && !is_letter_at(text, start - 1) && !is_letter_at(text, start + length))
            return true;
    }
    return false;
}

/* A word may not come up in one run, and still be one that the program knows. */
static void read_program(const program_spec *program, names *paths, buffer *text) {
    uint32_t first = names_count(paths);
    program_files_gather(program, program->folder, paths);
    for (const char **word = program->command; word && *word; word++)
        buffer_format(text, "%s\n", *word);
    buffer_format(text, "%s\n", program->command ? program->settings : "");
    for (uint32_t i = first; i < names_count(paths); i++) {
        if (program_file_is_code(names_text(paths, i)))
            file_read(names_text(paths, i), 256 * MIB, text, &(error){{0}});
        buffer_add_text(text, "\n");
    }
}

json_t *word_check_finish(word_check *self) {
    json_t *faults = json_array();
    if (!word_check_is_pending(self))
        return faults;
    const scenario_spec *scenario = self->loaded->scenario;
    arena *memory = &self->known.memory;
    names paths = {0};
    buffer sources = {0};
    bool are_sources_whole = true;
    read_program(&scenario->outside_world, &paths, &sources);
    vec_each (cohort, &scenario->cohorts) {
        read_program(&cohort->program, &paths, &sources);
        are_sources_whole &= !cohort->is_open;
    }
    vec_each (each, &self->pending) {
        const char *text = each->sought.text;
        size_t length = each->sought.kind == WORD_PREDICATE ? (size_t)(strrchr(text, '/') - text)
                                                            : strlen(text);
        const char *folded = text_folded(memory, arena_text_part(memory, text, length));
        if (names_find(&self->seen, folded) != NONE || each->sought.kind == WORD_TASK ||
            holds_word(buffer_slice(&sources), folded))
            continue;
        suggestion hint = glossary_suggest(&self->known, each->sought);
        hint.typed = folded;
        vec_each (seen, &self->seen.entries)
            suggestion_consider(&hint, seen->text);
        bool may_be_missing =
            each->may_be_missing || each->sought.kind == WORD_ANY || !are_sources_whole;
        if (may_be_missing && !is_slip(self, hint))
            continue;
        error fault;
        node_explain(each->source, &fault,
                     "\"%.*s\" never came up in this run, and no program here spells it",
                     (int)length, text);
        suggestion_explain(
            &hint, &fault,
            "correct it, or write it in the `settings` of the program that makes it up");
        json_array_append_new(faults, json_string(fault.message));
    }
    names_free(&paths);
    vec_free(&sources);
    return faults;
}
