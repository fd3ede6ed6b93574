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
           (*name->text &&
            !name->text[strspn(name->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")]) ||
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

static bool read_offered_verb(reader *self, const node *item, const char **verb) {
    const char *const *own =
        WORDS("say", "ask", "request", "delegate", "teach", "define", "fetch", "find", "explore",
              "achieve", "go", "search", "inspect", "take", "put", "give", "open", "close");
    if (!node_folded(self->memory, item, verb, self->err))
        return false;
    uint32_t known = names_find(&self->out->verbs, *verb);
    return (known != NONE && known >= built_in_verb_count) ||
           node_choice(item, own, &(unsigned){0}, self->err);
}

static bool read_offered_verbs(reader *self, const node *list, json_t *verbs) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        const char *verb = "";
        if (!read_offered_verb(self, node_item(list, i), &verb))
            return false;
        json_array_append_new(verbs, json_string(verb));
    }
    return true;
}

static bool check_determinism(reader *self, const node *flag) {
    bool is_claimed = false;
    return node_bool(flag, &is_claimed, self->err) &&
           (!is_claimed || node_fail(flag, self->err,
                                     "the model would be asked everything again after a restart; "
                                     "remove `deterministic`"));
}

static bool copy_text(reader *self, const node *value, json_t *model, const char *field) {
    const char *text = "";
    bool read = node_text(value, &text, self->err);
    json_object_set_new(model, field, json_string(text));
    return read;
}

/* Fills in the fields of `Model` in wits/llm/server.py. */
static bool read_model(reader *self, const node *llm, json_t *model) {
    const node *name;
    const node *options = node_get(llm, "options");
    double timeout = USUAL_TIMEOUT_SECONDS;
    json_object_set_new(model, "chooses", json_array());
    if (!refuse_secrets(self, llm) || !keys_check(KEYS_OF_MODEL, llm, self->err) ||
        !node_require(llm, "model", "NAME", &name, self->err) ||
        !copy_text(self, name, model, "model") ||
        !copy_text(self, node_get(llm, "persona"), model, "persona") ||
        !check_url(self, node_get(llm, "url")) ||
        !copy_text(self, node_get(llm, "url"), model, "url") ||
        !check_key_variable(self, node_get(llm, "key from")) ||
        !copy_text(self, node_get(llm, "key from"), model, "key_from") ||
        !read_offered_verbs(self, node_get(llm, "chooses"), json_object_get(model, "chooses")) ||
        !node_number(node_get(llm, "timeout"), 0.1, LONGEST_TIMEOUT_SECONDS, &timeout, self->err) ||
        !check_options(self, options))
        return false;
    json_object_set_new(model, "timeout", json_real(timeout));
    json_object_set_new(model, "options",
                        options ? tree_to_json(options, CORE_SCHEMA) : json_object());
    return true;
}

/* Only `settings` reach a program, and can be revised in a fork. */
static const char *add_to_settings(arena *memory, const char *settings, json_t *model) {
    json_t *all = json_loads(settings, JSON_ALLOW_NUL, NULL);
    json_object_set(all, "wits.llm", model);
    char *text = json_dumps(all, JSON_COMPACT);
    const char *kept = text ? arena_text(memory, text) : settings;
    free(text);
    json_decref(all);
    return kept;
}

static void fill_in_seat(const node *entry, double timeout_seconds, cohort_spec *cohort) {
    static const char *command[] = {"python3", "-P", "-m", "wits.llm", NULL};
    if (!cohort->program.command) {
        cohort->program.command = command;
        cohort->program.source = node_get(entry, "llm");
    }
    if (!cohort->per_process)
        cohort->per_process = UINT32_MAX;
    uint32_t needed_ms = (uint32_t)((timeout_seconds + SECONDS_TO_START) * 1000);
    if (!node_get(entry, "deadline") && cohort->seats->deadline_ms > 0)
        cohort->seats->deadline_ms = MAX(cohort->seats->deadline_ms, needed_ms);
}

bool read_language_model(reader *self, const node *entry, cohort_spec *cohort) {
    const node *llm = node_get(entry, "llm");
    if (!llm)
        return true;
    json_t *model = json_object();
    bool read =
        read_model(self, llm, model) && check_determinism(self, node_get(entry, "deterministic"));
    if (read) {
        cohort->program.settings = add_to_settings(self->memory, cohort->program.settings, model);
        fill_in_seat(entry, json_real_value(json_object_get(model, "timeout")), cohort);
    }
    json_decref(model);
    return read;
}
