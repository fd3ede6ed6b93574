/* An agent's `needs` and its other keys on sensations, and the task `play`. */
#include "scenario/reader.h"

static bool read_verb_name(reader *self, const node *word, char **out) {
    uint32_t verb;
    if (!read_verb(self, word, &verb))
        return false;
    *out = arena_text(self->memory, names_text(&self->out->verbs, verb));
    return true;
}

static bool read_verb_names(reader *self, const node *list, char ***out, size_t *count) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        char *name;
        if (!read_verb_name(self, node_item(list, i), &name))
            return false;
        arena_append(self->memory, *out, *count, name);
    }
    return true;
}

static bool read_need(reader *self, const node *entry, Wits__Temperament *out) {
    Wits__Need *need = wire_new(self->memory, need);
    wire_append(self->memory, out, needs, need);
    const node *seek;
    const node *by;
    return keys_check(KEYS_OF_NEED, entry, self->err) &&
           node_require(entry, "seek", "{STREAM: TOKEN}", &seek, self->err) &&
           node_require(entry, "by", "ACTION", &by, self->err) &&
           read_told_sensations(self, node_get(entry, "when"), &need->when, &need->n_when) &&
           read_told_sensations(self, seek, &need->seek, &need->n_seek) &&
           read_verb_name(self, by, &need->verb) &&
           node_folded(self->memory, node_get(entry, "among"), (const char **)&need->among,
                       self->err);
}

static bool read_ways_of_learning(reader *self, const node *entry, Wits__Temperament *out) {
    static const char *const methods[] = {"tolerant", "paper", "none", NULL};
    const node *draws_on = node_get(entry, "draws on");
    bool drawn_on[] = {!draws_on, !draws_on};
    unsigned method = 0;
    unsigned chooses = 0;
    for (size_t i = 0; i < node_item_count(draws_on); i++) {
        unsigned which = 0;
        if (!node_choice(node_item(draws_on, i), KEYS("fluents", "contexts"), &which, self->err))
            return false;
        drawn_on[which] = true;
    }
    bool read = node_choice(node_get(entry, "concepts"), methods, &method, self->err) &&
                node_choice(node_get(entry, "chooses"), KEYS("by expectation", "at random"),
                            &chooses, self->err);
    out->concepts = wire_text(methods[method]);
    out->ignores_fluents = !drawn_on[0];
    out->ignores_contexts = !drawn_on[1];
    out->chooses_at_random = chooses != 0;
    return read;
}

bool read_temperament(reader *self, const node *entry, Wits__Profile *profile) {
    Wits__Temperament *out = profile->temperament = wire_new(self->memory, temperament);
    const node *needs = node_get(entry, "needs");
    for (size_t i = 0; i < node_item_count(needs); i++)
        if (!read_need(self, node_item(needs, i), out))
            return false;
    bool warns = false;
    bool read =
        read_told_sensations(self, node_get(entry, "avoids"), &out->avoids, &out->n_avoids) &&
        read_verb_names(self, node_get(entry, "curious"), &out->curious, &out->n_curious) &&
        node_bool(node_get(entry, "warns"), &warns, self->err) &&
        read_ways_of_learning(self, entry, out);
    out->warns = warns;
    return read;
}

bool read_play(reader *self, const task_kind *kind, const node *entry, Wits__Task *task) {
    Wits__Play *play = task->play = wire_new(self->memory, play);
    const node *verbs;
    const node *ticks = node_get(entry, "ticks");
    if (!node_require(entry, kind->key, "[touch, taste]", &verbs, self->err) ||
        !keys_check(KEYS_OF_PLAY, entry, self->err) ||
        !read_verb_names(self, verbs, &play->verbs, &play->n_verbs))
        return false;
    if (play->n_verbs == 0)
        return node_fail(verbs, self->err, "`play` needs an action; add one");
    size_t count = node_item_count(ticks);
    if (ticks && (count < 1 || count > 2))
        return node_fail(ticks, self->err, "`ticks` is one number, or [LEAST, MOST]; correct it");
    return !ticks ||
           (read_ticks32(self, node_item(ticks, 0), 1, &play->least_ticks) &&
            read_ticks32(self, node_item(ticks, count - 1), play->least_ticks, &play->most_ticks));
}
