#include "runner/results/review.h"

void review_init(review *self, scenario_spec *scenario, taxonomy common_sense, word_check *words,
                 const char *folder, bool wants_account) {
    *self = (review){folder, wants_account, .words = words};
    verdict_init(&self->judge, scenario, common_sense);
}

void review_drop_account_and_measures(review *self) {
    account_destroy(self->deeds);
    measuring_destroy(self->measured);
    self->deeds = NULL;
    self->measured = NULL;
}

void review_free(review *self) {
    review_drop_account_and_measures(self);
    minds_writer_destroy(self->minds);
    story_close(self->told);
    verdict_free(&self->judge);
}

static void show_words(review *self, json_t *value) {
    word_check_see(self->words, value);
    json_decref(value);
}

static void hear_entry(void *context, const story_entry *entry) {
    review *self = context;
    if (word_check_is_pending(self->words) && !entry->incident)
        show_words(self, entry_outline_to_json(entry));
    verdict_add_entry(&self->judge, entry);
    minds_writer_add(self->minds, entry);
    measuring_add_entry(self->measured, entry);
    if (self->deeds)
        account_add(self->deeds, entry);
}

static void hear_thing(void *context, const Wits__Thing *thing) {
    review *self = context;
    if (word_check_is_pending(self->words))
        show_words(self, message_to_json(&thing->base));
    verdict_add_thing(&self->judge, thing);
}

static bool open_once(review *self, error *err) {
    if (self->told)
        return true;
    self->told = story_open(self->folder, err);
    if (!self->told)
        return false;
    self->minds = minds_writer_new(self->judge.scenario, self->told);
    self->measured = measuring_new(&self->judge, self->folder);
    if (self->wants_account)
        self->deeds = account_new(story_agents(self->told));
    return true;
}

bool review_keep_up(review *self) {
    return open_once(self, &(error){{0}}) &&
           story_tell_more(self->told, &(story_listener){self, hear_entry, hear_thing});
}

bool review_finish(review *self, error *err) {
    return open_once(self, err) &&
           story_tell(self->told, &(story_listener){self, hear_entry, hear_thing}, err);
}
