/* Telling others how to do something. */
#include "agents/builtin/mind.h"
#include "common/base/limits.h"

/* Keeps well within a message's size. */
#define TOLD_BYTES_PER_MESSAGE (MAX_MESSAGE_BYTES / 2)

/* `heard` is the question, or NULL to tell everyone. */
static void tell(mind *self, const id_list *skills, const Wits__Message *heard) {
    arena *memory = &self->commons->step_memory;
    for (size_t next = 0; next < skills->count;) {
        Wits__Message *draft = mind_draft(self, "", WITS__ACT__ACT_INFORM, "", NULL);
        cause_list sources = {0};
        draft->content_case = WITS__MESSAGE__CONTENT_SKILLS;
        draft->skills = wire_new(memory, skills);
        for (size_t bytes = 0; next < skills->count && bytes < TOLD_BYTES_PER_MESSAGE; next++) {
            const Wits__Skill *skill = self->skills->skills.items[skills->items[next]].skill;
            bytes += wits__skill__get_packed_size(skill);
            wire_append(memory, draft->skills, skills, wire_copy(memory, &skill->base));
            notebook_gather(&self->memory.notes, &sources,
                            know_how_cite(self->skills, skills->items[next]));
        }
        notebook_set_causes(
            heard ? mind_reply(self, heard, draft, mind_phrase(self, "%s asks how", heard->sender))
                  : mind_send(self, draft, "it passes on what it has learned"),
            sources);
    }
}

bool skills_tell(mind *self, const Wits__Message *question) {
    id_list helpful = {0};
    skills_for_question(mind_skills(self), question->how, &helpful);
    tell(self, &helpful, question);
    bool has_spoken = helpful.count > 0 || *question->to;
    if (helpful.count == 0 && *question->to)
        mind_reply(self, question,
                   mind_draft(self, "", WITS__ACT__ACT_FAILURE, "", "it knows no way"),
                   "it knows no way");
    vec_free(&helpful);
    return has_spoken;
}

void skills_pass_on(mind *self) {
    const atlas *memory = &self->memory;
    uint32_t oldest = self->skills->revision;
    vec_extend(&self->skills_told_to, memory->people.count);
    vec_each (person, &memory->company)
        if (memory->people.items[*person].in_earshot)
            oldest = MIN(oldest, self->skills_told_to.items[*person]);
    if (oldest == self->skills->revision || !turn_is_mine(self))
        return;
    vec_each (person, &memory->company)
        if (memory->people.items[*person].in_earshot)
            self->skills_told_to.items[*person] = self->skills->revision;
    id_list learned = {0};
    vec_each (known, &self->skills->skills)
        if (known->revision > oldest)
            vec_push(&learned, (uint32_t)(known - self->skills->skills.items));
    tell(self, &learned, NULL);
    vec_free(&learned);
}
