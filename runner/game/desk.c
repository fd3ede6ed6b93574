#include "runner/game/desk.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/base/clock.h"

void save_requests_destroy(save_request *self) {
    for (save_request *next; self; self = next) {
        next = self->next;
        free(self);
    }
}

void desk_ring(const desk *self) {
    eventfd_write(self->bell, 1);
}

static void await_bell(desk *self) {
    if (self->game->outsiders)
        guests_serve(self->game->outsiders, self->bell);
    else
        poll(&(struct pollfd){self->bell, POLLIN}, 1, -1);
    eventfd_read(self->bell, &(eventfd_t){0});
}

static bool must_hurry(desk *self) {
    pthread_mutex_lock(&self->lock);
    bool must = self->must_hurry;
    pthread_mutex_unlock(&self->lock);
    return must;
}

static bool do_tick(desk *self, game_input *input, error *err) {
    play *game = self->game;
    play_open_tick(game, input);
    double began_at = clock_seconds();
    while (game->outsiders && guests_owe_answers(game->outsiders, clock_seconds() - began_at) &&
           !must_hurry(self))
        await_bell(self);
    desk_ring(self); /* The waiting may have taken a ring that was for something else. */
    return play_close_tick(game, err);
}

static void do_saves(play *game, const save_request *request) {
    for (error fault; request; request = request->next) {
        if (play_save(game, request->path, &fault))
            newsroom_add(&game->news, WITS_NEWS_SAVED, request->path, "%s", "");
        else
            newsroom_add(&game->news, WITS_NEWS_TROUBLE, request->path, "the game is not saved: %s",
                         fault.message);
    }
}

/* Puts the news on the desk, and takes the work that is done off it. */
static void hand_in(desk *self, game_input *tick, save_request *saves) {
    bulletin *news = newsroom_publish(&self->game->news);
    pthread_mutex_lock(&self->lock);
    *self->news_end = news;
    self->news_end = &news->next;
    self->tick = tick ? NULL : self->tick;
    self->saves = saves ? NULL : self->saves;
    self->is_over = simulation_has_ended(self->game->run);
    pthread_cond_broadcast(&self->done);
    pthread_mutex_unlock(&self->lock);
    input_destroy(tick);
    save_requests_destroy(saves);
}

typedef struct {
    desk *owner;
    wits_status status;
    error failure;
} shift;

static void work(void *context) {
    shift *outcome = context;
    desk *self = outcome->owner;
    for (bool is_last = false; !is_last;) {
        await_bell(self);
        pthread_mutex_lock(&self->lock);
        game_input *tick = self->tick;
        save_request *saves = self->saves;
        is_last = self->must_stop;
        pthread_mutex_unlock(&self->lock);
        if (tick && !do_tick(self, tick, &outcome->failure)) {
            outcome->status = WITS_RUN_FAILED;
            return;
        }
        do_saves(self->game, saves);
        if (tick || self->game->news.draft)
            hand_in(self, tick, saves);
    }
}

static void close_up(void *context) {
    shift *outcome = context;
    const char *reason = outcome->status == WITS_OK ? "" : outcome->failure.message;
    if (!play_end(outcome->owner->game, reason, &outcome->failure))
        outcome->status = WITS_RUN_FAILED;
}

static void *keep_desk(void *context) {
    desk *self = context;
    /* Waking it must not push the engine's thread off its core. */
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    shift outcome = {self};
    void (*const stages[])(void *) = {work, close_up};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (!memory_try(stages[i], &outcome))
            outcome = (shift){self, WITS_NO_MEMORY, {NO_MEMORY_WORDS}};
    pthread_mutex_lock(&self->lock);
    self->is_over = true;
    self->status = outcome.status;
    self->failure = outcome.failure;
    pthread_cond_broadcast(&self->done);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

bool desk_open(desk *self, play *game, error *err) {
    bulletin *first = newsroom_publish(&game->news);
    *self = (desk){game,
                   .bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                   PTHREAD_MUTEX_INITIALIZER,
                   PTHREAD_COND_INITIALIZER,
                   .news = first,
                   &first->next,
                   simulation_has_ended(game->run)};
    int cause = errno;
    /* Signals are the engine's. A limit on file size then becomes an error too. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (self->bell >= 0)
        cause = pthread_create(&self->thread, NULL, keep_desk, self);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (cause == 0)
        return true;
    desk_free(self);
    return fail(err, "cannot start the game's thread: %s; free some memory or files",
                strerror(cause));
}

void desk_hurry(desk *self) {
    pthread_mutex_lock(&self->lock);
    self->must_hurry = true;
    pthread_mutex_unlock(&self->lock);
    desk_ring(self);
}

void desk_stop(desk *self) {
    pthread_mutex_lock(&self->lock);
    self->must_stop = true;
    pthread_mutex_unlock(&self->lock);
    desk_ring(self);
    pthread_join(self->thread, NULL);
}

void desk_free(desk *self) {
    if (self->bell >= 0)
        close(self->bell);
    input_destroy(self->tick);
    save_requests_destroy(self->saves);
    bulletin_destroy(self->news);
}
