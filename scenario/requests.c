/* Work for others: `request`, `obeys` and `offers`. */
#include "common/base/limits.h"
#include "common/logic/substitution.h"
#include "common/wire/services.h"
#include "scenario/reader.h"

static bool read_service(reader *self, const node *name, char **out) {
    if (!node_folded(self->memory, name, (const char **)out, self->err))
        return false;
    size_t most = MAX_NAME_BYTES - strlen(SERVICE_TOPIC);
    return strlen(*out) <= most ||
           node_fail(name, self->err, "a service's name has at most %zu bytes; shorten it", most);
}

static bool read_addressee(reader *self, const node *to, Wits__Request *request) {
    const node *service;
    if (to->kind != NODE_MAP)
        return read_argument(self, to, KIND_BIT(AN_AGENT), &request->to);
    if (!keys_check(KEYS_OF_PROVIDER, to, self->err) ||
        !node_require(to, "offers", "SERVICE", &service, self->err))
        return false;
    vec_push(&self->services_wanted, service);
    return read_service(self, service, &request->service);
}

static void add_variable(reader *self, const char *name) {
    rule *scope = &self->within.variables;
    const char **all = arena_new(self->memory, scope->variable_count + 1, sizeof *all);
    memcpy(all, scope->variable_names, scope->variable_count * sizeof *all);
    all[scope->variable_count++] = name;
    scope->variable_names = all;
}

bool read_request(reader *self, const task_kind *kind, const node *entry, Wits__Task *task) {
    Wits__Request *request = task->request = wire_new(self->memory, request);
    const node *wanted;
    const node *to;
    if (!keys_check(KEYS_OF_REQUEST, entry, self->err) ||
        !node_require(entry, kind->key, "TASK", &wanted, self->err) ||
        !node_require(entry, "to", "AGENT", &to, self->err) || !read_addressee(self, to, request))
        return false;
    add_variable(self, ASKER_VARIABLE);
    const Wits__Task *inner = read_inner_task(self, wanted, &request->task);
    if (!inner)
        return false;
    task->title =
        arena_format(self->memory, "ask %s%s to %s", *request->to ? "" : "whoever offers ",
                     *request->to ? request->to : request->service, inner->title);
    return request->task.len <= MAX_MESSAGE_BYTES / 2 ||
           node_fail(wanted, self->err, "a request has at most %zu KiB; split it",
                     MAX_MESSAGE_BYTES / 2 / KIB);
}

static bool read_masters(reader *self, const node *list, Wits__Profile *profile) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        const node *name = node_item(list, i);
        named_entities found = {0};
        if (text_equal(name->text, "all") && names_find(&self->out->names, "all") == NONE)
            profile->obeys_all = true;
        else if (!scenario_may_make(self->out, name->text) &&
                 !reader_resolve(self, name, KIND_BIT(AN_AGENT), &found))
            return false;
        else if (found.is_group)
            wire_append(self->memory, profile, obeys_groups, wire_text(name->text));
        else
            wire_append(self->memory, profile, obeys, wire_text(name->text));
    }
    return true;
}

bool read_work_for_others(reader *self, const node *entry, Wits__Profile *profile) {
    const node *offers = node_get(entry, "offers");
    for (size_t i = 0; i < node_item_count(offers); i++) {
        wire_append(self->memory, profile, offers, NULL);
        if (!read_service(self, node_item(offers, i), &profile->offers[i]))
            return false;
    }
    return read_masters(self, node_get(entry, "obeys"), profile);
}

bool check_services(reader *self) {
    names offered = {0};
    bool may_be_more = false; /* A program can offer one as it runs. */
    vec_each (cohort, &self->out->cohorts) {
        may_be_more |= !cohort_is_built_in(cohort);
        for (size_t i = 0; i < cohort->seats->profile->n_offers; i++)
            names_add(&offered, cohort->seats->profile->offers[i]);
    }
    bool is_sound = true;
    vec_each (wanted, &self->services_wanted) {
        suggestion hint = {.typed = text_folded(&self->scratch, (*wanted)->text)};
        if (!is_sound || may_be_more || names_find(&offered, hint.typed) != NONE)
            continue;
        vec_each (each, &offered.entries)
            suggestion_consider(&hint, each->text);
        is_sound = node_fail(*wanted, self->err, "no agent offers \"%s\"", hint.typed);
        suggestion_explain(&hint, self->err, "add it to an agent's `offers`");
    }
    names_free(&offered);
    return is_sound;
}
