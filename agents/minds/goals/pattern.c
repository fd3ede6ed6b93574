/* What a pattern says of a deed, and the pattern in the rule language. */
#include <ctype.h>
#include <math.h>

#include "agents/minds/goals/pattern.h"
#include "common/base/text.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"
#include "common/wire/wire.h"

/* A failure has a bit for each. */
enum { MOST_CONDITIONS = 64 };

constant aspect_of(const Wits__Thing *thing, const char *aspect) {
    if (!thing)
        return constant_atom(text_equal(aspect, ASPECT_GONE) ? "yes" : "");
    if (text_is_among(aspect, WORDS("type", "color")))
        return constant_atom(*aspect == 't' ? thing->type : thing->color);
    if (text_equal(aspect, ASPECT_LID))
        return constant_atom(thing->lid == WITS__LID__LID_NONE   ? ""
                             : thing->lid == WITS__LID__LID_OPEN ? "open"
                                                                 : "closed");
    if (text_equal(aspect, ASPECT_ON))
        return constant_atom(thing->on);
    if (text_equal(aspect, ASPECT_IN))
        return constant_atom(*thing->on ? "" : thing->n_inside ? thing->inside[0] : thing->place);
    for (size_t i = 0; i < thing->n_attributes; i++)
        if (text_equal(thing->attributes[i]->name, aspect))
            return constant_from_wire(thing->attributes[i]->value);
    return constant_atom("");
}

bool number_of(constant value, double *out) {
    *out = value.kind == CONSTANT_INTEGER   ? (double)value.integer
           : value.kind == CONSTANT_DECIMAL ? value.decimal
                                            : 0;
    return value.kind != CONSTANT_ATOM;
}

static const Wits__Thing *either(player who) {
    return who.before ? who.before : who.after;
}

bool feature_fits(const pattern *self, const feature *which, const player *cast) {
    player who = cast[which->role];
    constant seen = aspect_of(which->is_effect ? who.after : who.before, which->aspect);
    const Wits__Thing *named = which->names == NONE ? NULL : either(cast[which->names]);
    if (!either(who) || (which->names != NONE && !named))
        return false;
    if (text_equal(which->aspect, "type") && !which->is_effect && self->common_sense.is_a &&
        *seen.atom)
        return self->common_sense.is_a(self->common_sense.context, seen.atom, which->value.atom);
    return constant_equal(seen, named ? constant_atom(named->name) : which->value) !=
           which->is_denied;
}

static bool has_effect(const pattern *self, uint32_t role, const char *aspect) {
    vec_each (each, &self->features)
        if (each->is_effect &&
            (each->is_constant || each->copies != NONE || each->shifts != NONE) &&
            (each->role == role ? !aspect || text_equal(each->aspect, aspect)
                                : !aspect && each->names == role))
            return true;
    return false;
}

/* Whether the role's player was always handled, or lay in or on what was. */
static bool is_handled(const pattern *self, uint32_t role) {
    bool is_placed = false;
    bool is_known = false;
    vec_each (each, &self->features) {
        bool counts = each->role == role && !each->is_effect && each->is_constant;
        is_placed |= counts && each->names < ROLE_HERE;
        is_known |= counts && *each->aspect != ' ' && !text_equal(each->aspect, "color");
    }
    return role < ROLE_HERE || has_effect(self, role, NULL) || (is_placed && is_known);
}

static bool is_source(const pattern *self, const feature *which) {
    uint32_t index = (uint32_t)(which - self->features.items);
    vec_each (each, &self->features)
        if (each->is_effect && !each->is_constant &&
            (each->copies == index || each->shifts == index))
            return true;
    return false;
}

/* The setting and mere looks are taken for accidents, until the setting has held in two places or a
 * failure shows otherwise. */
bool feature_is_stated(const pattern *self, const feature *which) {
    if (which->is_effect || (!which->is_constant && !which->is_present))
        return false;
    if (which->is_needed || which->has_floor || which->has_ceiling || is_source(self, which))
        return true;
    if (!which->is_constant || (text_equal(which->aspect, ASPECT_IN) && which->names == ROLE_HERE))
        return false;
    if (text_is_among(which->aspect, WORDS("color", ASPECT_LID)))
        return has_effect(self, which->role, which->aspect);
    bool is_furniture = which->role > ROLE_HERE && self->roles[which->role].before->fixed;
    return (which->role != ROLE_HERE && is_handled(self, which->role)) ||
           (self->has_moved && (is_furniture || which->role == ROLE_HERE));
}

typedef struct {
    const pattern *found;
    const char **variables; /* By role, once it has been mentioned. */
    buffer when, then;
    size_t condition_count;
    player *const *failures;
    uint64_t *unmet; /* By failure. */
    size_t failure_count;
} writer;

static const char *spelling_of(writer *self, constant value) {
    buffer text = {0};
    print_value(&text, value);
    const char *copy = arena_text(self->found->memory, buffer_text(&text));
    vec_free(&text);
    return copy;
}

static const char *number_in_words(writer *self, double number) {
    return spelling_of(self, number == floor(number) && fabs(number) < 1e15
                                 ? (constant){CONSTANT_INTEGER, .integer = (int64_t)number}
                                 : (constant){CONSTANT_DECIMAL, .decimal = number});
}

static void add(writer *self, buffer *text, const char *condition) {
    buffer_format(text, "%s%s", text->count ? ", " : "", condition);
    self->condition_count += text == &self->when;
}

static const char *variable_for(writer *self, uint32_t role) {
    if (self->variables[role])
        return self->variables[role];
    const char *type = either(self->found->roles[role])->type;
    const char *noun = strrchr(type, ' ') ? strrchr(type, ' ') + 1 : type;
    bool is_plain = *noun && !noun[strspn(noun, "abcdefghijklmnopqrstuvwxyz")];
    char *name = arena_format(self->found->memory, "%s%zu", is_plain ? noun : "thing",
                              (size_t)role - ROLE_HERE);
    *name = (char)toupper((unsigned char)*name);
    if (role == ROLE_HERE)
        add(self, &self->when, "inside(Agent,Here)");
    return self->variables[role] = role == ROLE_HERE ? "Here" : name;
}

static const char *fact_in_words(writer *self, const feature *which, const char *value) {
    arena *memory = self->found->memory;
    const char *subject = variable_for(self, which->role);
    const char *sign = which->is_denied || !*value ? "\\+ " : "";
    if (text_equal(which->aspect, ASPECT_GONE))
        return arena_format(memory, "\\+ type(%s,_)", subject);
    if (text_equal(which->aspect, ASPECT_LID))
        return arena_format(memory, "%s%s(%s)", sign, value, subject);
    if (text_equal(which->aspect, ASPECT_IN) && which->names == VARIABLE_AGENT)
        return arena_format(memory, "holding(Agent,%s)", subject);
    const char *name = *which->aspect != ' ' ? spelling_of(self, constant_atom(which->aspect))
                       : text_equal(which->aspect, ASPECT_IN) ? "inside"
                                                              : "above";
    return arena_format(memory, "%s%s(%s,%s)", sign, name, subject, *value ? value : "_");
}

static const char *value_in_words(writer *self, const feature *which) {
    if (!which->is_constant)
        return arena_format(self->found->memory, "V%zu",
                            (size_t)(which - self->found->features.items));
    if (which->names != NONE)
        return variable_for(self, which->names);
    return constant_equal(which->value, constant_atom("")) ? "" : spelling_of(self, which->value);
}

/* `bound` is 0 for the fact itself, and else says on which side of its range a value must not be.
 */
static void add_condition(writer *self, const feature *which, const char *text, int bound) {
    for (size_t i = 0; i < self->failure_count && self->condition_count < MOST_CONDITIONS; i++) {
        constant seen = aspect_of(self->failures[i][which->role].before, which->aspect);
        double number;
        bool is_met = which->is_constant ? feature_fits(self->found, which, self->failures[i])
                      : bound == 0
                          ? !constant_equal(seen, constant_atom(""))
                          : number_of(seen, &number) &&
                                (bound < 0 ? number >= which->least : number <= which->most);
        self->unmet[i] |= (uint64_t)!is_met << self->condition_count;
    }
    add(self, &self->when, text);
}

static void describe_condition(writer *self, const feature *which) {
    arena *memory = self->found->memory;
    const char *value = value_in_words(self, which);
    add_condition(self, which, fact_in_words(self, which, value), 0);
    if (which->has_floor)
        add_condition(self, which,
                      arena_format(memory, "%s >= %s", value, number_in_words(self, which->least)),
                      -1);
    if (which->has_ceiling)
        add_condition(self, which,
                      arena_format(memory, "%s =< %s", value, number_in_words(self, which->most)),
                      1);
}

/* Otherwise it would read as a new thing. */
static void bind(writer *self, uint32_t role) {
    if (role != NONE && role > ROLE_HERE && !self->variables[role] &&
        self->found->roles[role].before) {
        const char *here = variable_for(self, ROLE_HERE);
        add(self, &self->when,
            arena_format(self->found->memory, "inside(%s,%s)", variable_for(self, role), here));
    }
}

static void describe_effect(writer *self, const feature *which) {
    const feature *all = self->found->features.items;
    bool is_copy = !which->is_constant && which->copies != NONE;
    if (!which->is_constant && !is_copy && which->shifts == NONE)
        return;
    bind(self, which->role);
    bind(self, which->is_constant ? which->names : NONE);
    const char *value = value_in_words(self, is_copy ? &all[which->copies] : which);
    if (!which->is_constant && !is_copy)
        add(self, &self->when,
            arena_format(self->found->memory, "%s is %s %c %s", value,
                         value_in_words(self, &all[which->shifts]), which->step < 0 ? '-' : '+',
                         number_in_words(self, fabs(which->step))));
    add(self, &self->then, fact_in_words(self, which, value));
}

void pattern_describe(const pattern *self, player *const *failures, size_t count,
                      Wits__Skill *out) {
    writer text = {self, arena_new(self->memory, self->role_count, sizeof *text.variables),
                   .failures = failures, arena_new(self->memory, count, sizeof *text.unmet), count};
    memcpy(text.variables, given_variables, sizeof given_variables);
    vec_each (each, &self->features) {
        if (each->is_denied)
            bind(&text, each->role);
        if (feature_is_stated(self, each))
            describe_condition(&text, each);
    }
    vec_each (each, &self->features)
        if (each->is_effect)
            describe_effect(&text, each);
    for (size_t i = 0; i < count; i++) {
        bool is_news = text.unmet[i] != 0;
        for (size_t k = 0; k < i; k++)
            is_news &= text.unmet[k] != text.unmet[i];
        if (is_news)
            wire_append(self->memory, out, failures, text.unmet[i]);
    }
    out->when = arena_text(self->memory, buffer_text(&text.when));
    out->then = arena_text(self->memory, buffer_text(&text.then));
    vec_free(&text.when);
    vec_free(&text.then);
}
