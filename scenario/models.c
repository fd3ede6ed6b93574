/* `llm`: an agent whose choices a language model makes. */
#include "scenario/reader.h"

enum { USUAL_TIMEOUT_SECONDS = 120, LONGEST_TIMEOUT_SECONDS = 3600, SECONDS_TO_START = 60 };

#define KEY_ADVICE "put it in $OPENAI_API_KEY, or name another variable with `key from`"

/* None of these errors repeats the value, which may be a secret. */
static bool refuse_secrets(reader *self, const node *map) {
    for (const char *const *name = WORDS("api key", "apikey", "key", "token"); *name; name++)
        if (node_get(map, *name))
            return node_fail(map->keys[node_key_index(map, *name)], self->err,
                             "a key here would be stored with the run; " KEY_ADVICE);
    return true;
}

static bool check_key_variable(reader *self, const node *name) {
    return !name ||
           (*name->text && !name->text[strspn(name->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")]) ||
           node_fail(name, self->err,
                     "this is no name of an environment variable; write one in capitals, such as "
                     "MY_KEY, and keep the key itself out of the scenario");
}

static bool check_url(reader *self, const node *url) {
    if (url && strpbrk(url->text, "@?"))
        return node_fail(url, self->err,
                         "a login or a query here would be stored with the run; if it holds a "
                         "key, " KEY_ADVICE);
    return !url || strstr(url->text, "http://") == url->text ||
           strstr(url->text, "https://") == url->text ||
           node_fail(url, self->err, "expected an address, such as http://localhost:8080/v1");
}

static bool check_options(reader *self, const node *options) {
    if (!node_check_map(options, "fields of the request", self->err) ||
        !refuse_secrets(self, options) || (options && !tree_check_json(options, self->err)))
        return false;
    for (const char *const *name = WORDS("model", "messages", "stream"); *name; name++)
        if (node_get(options, *name))
            return node_fail(node_get(options, *name), self->err,
                             "Wits sets the request's `%s`; remove it", *name);
    return true;
}

static bool check_determinism(reader *self, const node *flag) {
    bool is_claimed = false;
    return node_bool(flag, &is_claimed, self->err) &&
           (!is_claimed || node_fail(flag, self->err,
                                     "the model would be asked everything again after a restart; "
                                     "remove `deterministic`"));
}

/* Only `settings` reach a program, and can be revised in a fork. */
static const char *add_to_settings(arena *memory, const char *settings, json_t *model) {
    json_t *all = json_loads(settings, JSON_ALLOW_NUL, NULL);
    all = all ? all : json_object();
    json_object_set_new(all, "wits.llm", model);
    char *text = json_dumps(all, JSON_COMPACT);
    const char *kept = arena_text(memory, text);
    free(text);
    json_decref(all);
    return kept;
}

bool read_language_model(reader *self, const node *entry, cohort_spec *cohort) {
    static const char *command[] = {"python3", "-P", "-m", "wits.llm", NULL};
    const node *llm = node_get(entry, "llm");
    if (!llm)
        return true;
    const node *model;
    const node *options = node_get(llm, "options");
    const char *name = "";
    const char *persona = "";
    const char *url = "";
    const char *variable = "";
    double timeout = USUAL_TIMEOUT_SECONDS;
    if (!refuse_secrets(self, llm) || !keys_check(KEYS_OF_MODEL, llm, self->err) ||
        !node_require(llm, "model", "NAME", &model, self->err) ||
        !node_text(model, &name, self->err) ||
        !node_text(node_get(llm, "persona"), &persona, self->err) ||
        !check_url(self, node_get(llm, "url")) ||
        !node_text(node_get(llm, "url"), &url, self->err) ||
        !check_key_variable(self, node_get(llm, "key from")) ||
        !node_text(node_get(llm, "key from"), &variable, self->err) ||
        !node_number(node_get(llm, "timeout"), 0.1, LONGEST_TIMEOUT_SECONDS, &timeout, self->err) ||
        !check_options(self, options) || !check_determinism(self, node_get(entry, "deterministic")))
        return false;

    program_spec *program = &cohort->program;
    program->settings = add_to_settings(
        self->memory, program->settings,
        json_pack("{ss ss ss ss sf so}", "model", name, "persona", persona, "url", url, "key_from",
                  variable, "timeout", timeout, "options",
                  options ? tree_to_json(options, CORE_SCHEMA) : json_object()));
    if (!program->command) {
        program->command = command;
        program->source = llm;
    }
    cohort->per_process = cohort->per_process ? cohort->per_process : UINT32_MAX;
    if (!node_get(entry, "deadline") && cohort->seats->deadline_ms > 0)
        cohort->seats->deadline_ms =
            MAX(cohort->seats->deadline_ms, (uint32_t)((timeout + SECONDS_TO_START) * 1000));
    return true;
}
