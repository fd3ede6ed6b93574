#include "agents/minds/concepts/episodes.h"

static bool keeps_the_beat(uint32_t earlier, uint32_t previous, uint32_t now) {
    enum { PARTS_OF_A_BEAT = 10 };
    int64_t beat = previous - earlier;
    return llabs(now - previous - beat) <= MAX(1, beat / PARTS_OF_A_BEAT);
}

static bool is_on_beat(const episode_list *own, const id_list *stream, uint32_t step) {
    const episode *starts = own->items;
    const uint32_t *changes = stream->items;
    return (own->count >= 2 &&
            keeps_the_beat(starts[own->count - 2].start, starts[own->count - 1].start, step)) ||
           (stream->count >= 3 &&
            keeps_the_beat(changes[stream->count - 3], changes[stream->count - 2], step));
}

history history_of(const experience *lived) {
    uint32_t sensations = lived->sensations.count;
    uint32_t streams = lived->streams.count;
    history self = {{memory_new(sensations, sizeof(episode_list)), sensations, sensations},
                    .of_stream = {memory_new(streams, sizeof(id_list)), streams, streams}};
    vec_each (each, &lived->log) {
        episode_list *own = &self.of_sensation.items[each->which];
        id_list *stream = &self.of_stream.items[lived->sensations.items[each->which].stream];
        if (each->step > 0 && (stream->count == 0 || *vec_last(stream) != each->step))
            vec_push(stream, each->step);
        if (own->count > 0 && vec_last(own)->stop == lived->steps) {
            vec_last(own)->stop = each->step;
            continue;
        }
        episode begun = {each->step, lived->steps, is_on_beat(own, stream, each->step)};
        vec_push(own, begun);
        if (each->step > 0)
            vec_push(&self.onsets, *each);
    }
    return self;
}

void history_free(history *self) {
    vec_each (own, &self->of_sensation)
        vec_free(own);
    vec_each (stream, &self->of_stream)
        vec_free(stream);
    vec_free(&self->of_sensation);
    vec_free(&self->of_stream);
    vec_free(&self->onsets);
}

size_t episodes_started(const episode_list *self) {
    return self->count - (self->count > 0 && self->items[0].start == 0);
}

bool episode_match_next(episode_match *self) {
    while (self->next_leader < self->leaders->count &&
           self->next_follower < self->followers->count) {
        self->leader = &self->leaders->items[self->next_leader];
        self->follower = &self->followers->items[self->next_follower];
        int order = COMPARE(self->leader->start + self->lag, self->follower->start);
        self->next_leader += order <= 0;
        self->next_follower += order >= 0;
        if (order == 0 && self->leader->start > 0)
            return true;
    }
    return false;
}
