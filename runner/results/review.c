#include "runner/results/review.h"
#include "runner/results/storing.h"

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
    if (self->minds)
        minds_writer_add(self->minds, entry);
    measuring_add_entry(self->measured, entry);
    if (self->deeds)
        account_add(self->deeds, entry);
}

static void hear_record(void *context, const Wits__Record *record) {
    review *self = context;
    if (record->kind_case == WITS__RECORD__KIND_BATCH) {
        measuring_add_batch(self->measured, record->batch);
        if (self->minds)
            minds_writer_add_births(self->minds, record->batch);
    }
    for (size_t i = 0; record->kind_case == WITS__RECORD__KIND_STATE &&
                       i < record->state->n_things && word_check_is_pending(self->words);
         i++)
        show_words(self, message_to_json(&record->state->things[i]->base));
    verdict_add_record(&self->judge, record);
}

static void hear_removal(void *context, uint32_t agent) {
    review *self = context;
    if (self->minds)
        minds_writer_remove(self->minds, agent);
    measuring_remove(self->measured, agent);
    if (self->deeds)
        account_remove(self->deeds, agent);
}

static bool open_once(review *self, error *err) {
    if (self->told)
        return true;
    self->told = story_open(self->folder, err);
    if (!self->told)
        return false;
    if (self->judge.scenario->agents.count <= MOST_MINDS_STORED_UNASKED)
        self->minds = minds_writer_new(self->judge.scenario, self->told);
    self->measured = measuring_new(&self->judge, self->folder);
    if (self->wants_account)
        self->deeds = account_new();
    return true;
}

bool review_keep_up(review *self) {
    return open_once(self, &(error){{0}}) &&
           story_tell_more(self->told,
                           &(story_listener){self, hear_entry, hear_record, hear_removal});
}

bool review_finish(review *self, error *err) {
    return open_once(self, err) &&
           story_tell(self->told, &(story_listener){self, hear_entry, hear_record, hear_removal},
                      err);
}
