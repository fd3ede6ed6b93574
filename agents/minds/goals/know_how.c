#include "agents/minds/goals/know_how.h"
#include "agents/minds/goals/domain.h"
#include "agents/minds/goals/inference.h"
#include "common/base/limits.h"
#include "common/base/text.h"

enum { MAX_SKILLS = 10000, MOST_DEEDS_KEPT = 32, MOST_BYSTANDERS = 16 };

know_how *know_how_new(const Wits__Profile *profile, notebook notes, taxonomy common_sense) {
    know_how *self = memory_new(1, sizeof *self);
    *self = (know_how){notes, common_sense};
    for (size_t i = 0; i < profile->n_skills; i++)
        vec_push(&self->skills, (known_skill){profile->skills[i], .is_given = true});
    return self;
}

static void forget_deeds(known_skill *known) {
    vec_each (deed, &known->deeds)
        wits__deed__free_unpacked(*deed, NULL);
    vec_free(&known->deeds);
}

void know_how_destroy(know_how *self) {
    if (!self)
        return;
    vec_each (known, &self->skills) {
        wits__skill__free_unpacked(known->is_given ? NULL : known->skill, NULL);
        forget_deeds(known);
    }
    vec_free(&self->skills);
    free(self);
}

uint32_t know_how_find(const know_how *self, const char *verb) {
    vec_each (known, &self->skills)
        if (text_equal(known->skill ? known->skill->verb : (*known->deeds.items)->verb, verb))
            return (uint32_t)(known - self->skills.items);
    return NONE;
}

static Wits__Note *note_skill(know_how *self, known_skill *known, Wits__Source source) {
    Wits__Note *note = notebook_add(&self->notes, WITS__NOTE__CHANGE_SKILL, source);
    note->skill = wire_copy(self->notes.memory, &known->skill->base);
    known->note = note->id;
    return note;
}

uint64_t know_how_cite(know_how *self, uint32_t index) {
    known_skill *known = &self->skills.items[index];
    return known->note ? known->note : note_skill(self, known, WITS__SOURCE__SOURCE_GIVEN)->id;
}

/* NULL if there is nothing more to be learned of that verb, or no room. */
static known_skill *open_to_learning(know_how *self, const char *verb) {
    uint32_t index = know_how_find(self, verb);
    if (index == NONE && self->skills.count < MAX_SKILLS) {
        vec_push(&self->skills, (known_skill){0});
        return vec_last(&self->skills);
    }
    known_skill *known = index == NONE ? NULL : &self->skills.items[index];
    return known && !known->is_given && (!known->skill || known->skill->successes > 0) ? known
                                                                                       : NULL;
}

static Wits__Note *learn(know_how *self, known_skill *known, const Wits__Skill *skill,
                         Wits__Source source) {
    wits__skill__free_unpacked(known->skill, NULL);
    known->skill = wire_clone(&skill->base);
    known->revision = ++self->revision;
    return note_skill(self, known, source);
}

void know_how_inherit(know_how *self, const Wits__Heritage *heritage) {
    for (size_t i = 0; i < heritage->n_skills; i++) {
        const Wits__Skill *old = heritage->skills[i];
        known_skill *known =
            skill_check(old, &(error){{0}}) ? open_to_learning(self, old->verb) : NULL;
        if (known)
            learn(self, known, old, WITS__SOURCE__SOURCE_INHERITED)->origin = heritage->origin;
    }
}

/* Another's guess is taken only where the agent has none of its own. */
void know_how_hear(know_how *self, const Wits__Message *message) {
    for (size_t i = 0; i < message->skills->n_skills; i++) {
        const Wits__Skill *told = message->skills->skills[i];
        known_skill *known =
            skill_check(told, &(error){{0}}) ? open_to_learning(self, told->verb) : NULL;
        if (!known || (known->skill && told->successes > 0))
            continue;
        notebook_credit(learn(self, known, told, WITS__SOURCE__SOURCE_TOLD), message);
        if (told->successes == 0)
            forget_deeds(known);
    }
}

static bool is_described(const Wits__Deed *deed, const char *name) {
    for (size_t i = 0; i < deed->n_before + deed->n_after; i++)
        if (text_equal(
                (i < deed->n_before ? deed->before[i] : deed->after[i - deed->n_before])->name,
                name))
            return true;
    return false;
}

/* Adds what stood by, which did not change, and what kind of place the agent takes this for. */
static Wits__Deed *in_its_setting(const atlas *memory, const Wits__Deed *seen) {
    arena *scratch = memory->notes.memory;
    const place_memory *here = &memory->places.items[memory->here];
    Wits__Deed *deed = arena_copy(scratch, seen, sizeof *seen);
    deed->n_before = deed->n_after = 0;
    deed->before = deed->after = NULL;
    for (size_t i = 0; i < seen->n_before + seen->n_after; i++) {
        bool is_before = i < seen->n_before;
        Wits__Thing *thing = arena_copy(
            scratch, is_before ? seen->before[i] : seen->after[i - seen->n_before], sizeof *thing);
        if (!*thing->place && !*thing->type && here->type != NONE)
            thing->type = wire_text(commonsense_kind(memory->rates.sense, here->type).name);
        if (is_before)
            wire_append(scratch, deed, before, thing);
        else
            wire_append(scratch, deed, after, thing);
    }
    vec_each (thing, &here->inside->things) {
        const thing_memory *known = &memory->things.items[*thing];
        if (deed->n_before == seen->n_before + MOST_BYSTANDERS || *known->seen->beyond ||
            known->seen->n_inside > 0 || is_described(seen, known->seen->name))
            continue;
        wire_append(scratch, deed, before, (Wits__Thing *)known->seen);
        if (deed->succeeded)
            wire_append(scratch, deed, after, (Wits__Thing *)known->seen);
    }
    return deed;
}

static bool says_the_same(const Wits__Skill *a, const Wits__Skill *b) {
    return text_equal(a->when, b->when) && text_equal(a->then, b->then) &&
           a->n_failures == b->n_failures &&
           (a->n_failures == 0 ||
            memcmp(a->failures, b->failures, a->n_failures * sizeof *a->failures) == 0);
}

static void keep_deed(known_skill *known, const Wits__Deed *deed) {
    if (known->deeds.count == MOST_DEEDS_KEPT) {
        wits__deed__free_unpacked(*known->deeds.items, NULL);
        memmove(known->deeds.items, known->deeds.items + 1,
                --known->deeds.count * sizeof *known->deeds.items);
    }
    vec_push(&known->deeds, wire_clone(&deed->base));
}

void know_how_watch(know_how *self, const atlas *memory, const Wits__Deed *deed) {
    known_skill *known = *deed->verb ? open_to_learning(self, deed->verb) : NULL;
    if (!known)
        return;
    arena *scratch = self->notes.memory;
    keep_deed(known, in_its_setting(memory, deed));
    Wits__Skill *inferred =
        skill_infer(scratch, self->common_sense, known->deeds.items, known->deeds.count);
    if (!inferred || !skill_check(inferred, &(error){{0}}))
        return;
    if (known->skill ? says_the_same(inferred, known->skill)
                     : !*inferred->then && known->deeds.count > 1) {
        wits__deed__free_unpacked(known->deeds.items[--known->deeds.count], NULL);
        return;
    }
    if (!*inferred->then)
        return;
    Wits__Note *sight = NOTE(&self->notes, REMARK, SEEN);
    sight->remark = arena_format(scratch, "%s %s \"%s\"%s%s",
                                 text_equal(deed->agent, memory->own_name) ? "it" : deed->agent,
                                 deed->succeeded ? "does" : "fails at", deed->verb,
                                 *deed->target ? " to " : "", deed->target);
    cause_list causes = {0};
    notebook_gather(&self->notes, &causes, sight->id);
    notebook_gather(&self->notes, &causes, known->note);
    notebook_set_causes(learn(self, known, inferred, WITS__SOURCE__SOURCE_REASONED), causes);
}

bool skill_check(const Wits__Skill *skill, error *err) {
    if (!*skill->verb || strlen(skill->verb) > MAX_NAME_BYTES)
        return fail(err, "a skill needs a verb of at most %d bytes", MAX_NAME_BYTES);
    domain scratch;
    domain_init(&scratch, (taxonomy){0});
    bool is_sound = domain_add_rules(&scratch, skill->rules, err) &&
                    domain_read_skill(&scratch, skill, &(operation){0}, err);
    domain_free(&scratch);
    return is_sound;
}
