/* The public face of a game, which is all that runs on the engine's thread. */
#include "wits/game.h"

#include <stdio.h>

#include "common/base/clock.h"
#include "common/base/text.h"
#include "runner/game/desk.h"
#include "runner/game/player.h"

#define USUAL_TICK_SECONDS 0.25
#define SHORTEST_TICK_SECONDS 0.001
#define LONGEST_TICK_SECONDS 3600.0

typedef enum { DESCRIBING, PLAYING, STOPPED } stage;

struct wits_game {
    stage now;
    wits_status status; /* Once it is not WITS_OK, every call fails with `failure`. */
    error failure;
    char *scenario;
    level described;
    play game;
    desk across;

    reporter reports;
    save_request *saves; /* That are not on the desk yet. */
    double tick_seconds, seconds_owed;

    bulletin *unread, *last_taken; /* The first of those holds the news that was given last. */
    size_t given;                  /* Of its items. */
    size_t waiting;                /* Of all items. */
    double budget_ends_at;
    bool has_had_news; /* In this frame. */
    uint64_t tick;
    char digest[2 * sizeof(digest) + 1];
};

static bool conclude(wits_status status, const char *message, wits_error *err) {
    if (err) {
        err->status = status;
        *err->message = '\0';
        if (status != WITS_OK)
            snprintf(err->message, sizeof err->message, "%s", message);
        text_repair(err->message);
    }
    return status == WITS_OK;
}

typedef struct call call;
struct call {
    wits_game *self;
    bool (*handle)(call *now);
    const void *request;
    bool is_done;
    wits_status status; /* If it is not. */
    error cause;
};

static void make_call(void *context) {
    call *now = context;
    now->is_done = now->handle(now);
}

/* Every call that takes memory goes through here. */
static bool attempt(wits_game *self, stage wanted, bool (*handle)(call *), const void *request,
                    wits_error *err) {
    static const char *const misplaced[] = {
        [DESCRIBING] = "the game has not started; call wits_game_start first",
        [PLAYING] = "the game has started; describe its level before that, and start it once",
        [STOPPED] = "the game has stopped; make a new one"};
    if (!self)
        return conclude(WITS_BAD_INPUT, "the game is NULL; make one with wits_game_new", err);
    if (self->status == WITS_OK && self->now != wanted)
        return conclude(WITS_BAD_INPUT, misplaced[self->now], err);
    call now; /* Clearing its message would cost more than most calls do. */
    now.self = self;
    now.handle = handle;
    now.request = request;
    now.is_done = false;
    now.status = WITS_BAD_INPUT;
    if (self->status == WITS_OK && !memory_try(make_call, &now)) {
        self->status = WITS_NO_MEMORY;
        self->failure = (error){NO_MEMORY_WORDS};
    }
    if (self->status != WITS_OK)
        return conclude(self->status, self->failure.message, err);
    return conclude(now.is_done ? WITS_OK : now.status, now.cause.message, err);
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

wits_game *wits_game_new(const char *scenario, wits_error *err) {
    if (!*or_empty(scenario)) {
        conclude(WITS_BAD_INPUT, "no scenario is named; give the path of one", err);
        return NULL;
    }
    wits_game *self = calloc(1, sizeof *self);
    if (self && !(self->scenario = strdup(scenario))) {
        free(self);
        self = NULL;
    }
    conclude(self ? WITS_OK : WITS_NO_MEMORY, "there is no memory for a game; free some", err);
    return self;
}

static bool add_part(call *now) {
    return level_add(&now->self->described, now->request, &now->cause);
}

static bool describe(wits_game *self, level_part part, wits_error *err) {
    part.name = or_empty(part.name);
    part.in = or_empty(part.in);
    part.more = or_empty(part.more);
    return attempt(self, DESCRIBING, add_part, &part, err);
}

bool wits_game_add_place(wits_game *self, const char *name, double x, double y, double width,
                         double depth, const char *more, wits_error *err) {
    return describe(
        self, (level_part){LEVEL_PLACE, name, NULL, &(wits_vector){x, y}, width, depth, more}, err);
}

bool wits_game_add_door(wits_game *self, const char *from, const char *to, const wits_vector *at,
                        const char *more, wits_error *err) {
    return describe(self, (level_part){LEVEL_DOOR, from, to, at, .more = more}, err);
}

bool wits_game_add_thing(wits_game *self, const char *name, const char *in, const wits_vector *at,
                         const char *more, wits_error *err) {
    return describe(self, (level_part){LEVEL_THING, name, in, at, .more = more}, err);
}

bool wits_game_add_character(wits_game *self, const char *name, const char *in,
                             const wits_vector *at, const char *more, wits_error *err) {
    return describe(self, (level_part){LEVEL_CHARACTER, name, in, at, .more = more}, err);
}

bool wits_game_add_player(wits_game *self, const char *name, const char *in, const wits_vector *at,
                          const char *more, wits_error *err) {
    return describe(self, (level_part){LEVEL_PLAYER, name, in, at, .more = more}, err);
}

static bool add_setting(call *now) {
    return level_set(&now->self->described, now->request, &now->cause);
}

bool wits_game_set(wits_game *self, const char *setting, wits_error *err) {
    return attempt(self, DESCRIBING, add_setting, or_empty(setting), err);
}

static bool start(call *now) {
    wits_game *self = now->self;
    const wits_game_options *options = now->request;
    if (!(options->tick_seconds >= SHORTEST_TICK_SECONDS &&
          options->tick_seconds <= LONGEST_TICK_SECONDS))
        return fail(&now->cause, "a tick cannot take %g s; give from %g to %g",
                    options->tick_seconds, SHORTEST_TICK_SECONDS, LONGEST_TICK_SECONDS);
    now->status = play_begin(&self->game, &self->described, self->scenario, options, &now->cause);
    if (now->status != WITS_OK) {
        play_discard(&self->game);
        return false;
    }
    reporter_begin(&self->reports, self->game.loaded.scenario);
    for (size_t i = 0; self->game.news.draft && i < self->game.news.draft->items.count; i++)
        reporter_meet(&self->reports, &self->game.news.draft->items.items[i]);
    self->reports.handed = self->tick = self->game.run->now.tick;
    self->tick_seconds = options->tick_seconds;
    if (desk_open(&self->across, &self->game, &self->failure))
        self->now = PLAYING;
    else
        self->status = WITS_RUN_FAILED;
    return true;
}

bool wits_game_start(wits_game *self, const wits_game_options *options, wits_error *err) {
    wits_game_options whole = options ? *options : (wits_game_options){0};
    whole = (wits_game_options){whole.tick_seconds == 0 ? USUAL_TICK_SECONDS : whole.tick_seconds,
                                or_empty(whole.folder), or_empty(whole.knowledge),
                                or_empty(whole.saved)};
    return attempt(self, DESCRIBING, start, &whole, err) && wits_game_wait(self, err);
}

/* The next two are for whoever holds the lock. */
static void take_news(wits_game *self) {
    desk *across = &self->across;
    *(self->last_taken ? &self->last_taken->next : &self->unread) = across->news;
    for (bulletin *each = across->news; each; each = each->next) {
        self->last_taken = each;
        self->waiting += each->items.count;
        self->tick = each->tick;
        for (size_t i = 0; i < sizeof each->chain.bytes; i++)
            snprintf(self->digest + 2 * i, 3, "%02x", each->chain.bytes[i]);
    }
    across->news = NULL;
    across->news_end = &across->news;
    if (self->status == WITS_OK && across->status != WITS_OK) {
        self->status = across->status;
        self->failure = across->failure;
    }
}

static bool hand_over_saves(wits_game *self) {
    if (!self->saves || self->across.saves)
        return false;
    self->across.saves = self->saves;
    self->saves = NULL;
    return true;
}

typedef struct {
    double seconds, budget_seconds;
} frame_times;

/* A game that falls behind does not hurry to catch up. */
static bool pass_frame(call *now) {
    wits_game *self = now->self;
    const frame_times *times = now->request;
    if (!(times->seconds >= 0 && isfinite(times->seconds) && times->budget_seconds >= 0))
        return fail(&now->cause, "a frame of %g s cannot have a budget of %g s; give 0 or more",
                    times->seconds, times->budget_seconds);
    self->budget_ends_at = clock_seconds() + times->budget_seconds;
    self->has_had_news = false;
    self->seconds_owed = MIN(self->seconds_owed + times->seconds, 2 * self->tick_seconds);
    desk *across = &self->across;
    reporter_prepare(&self->reports); /* Memory must not run out under the lock. */
    if (pthread_mutex_trylock(&across->lock) != 0)
        return true;
    bool ticks = times->seconds > 0 && self->seconds_owed >= self->tick_seconds &&
                 self->waiting == 0 && !across->tick && !across->is_over;
    if (ticks) {
        across->tick = reporter_hand_over(&self->reports);
        self->seconds_owed -= self->tick_seconds;
    }
    bool saves = hand_over_saves(self);
    take_news(self);
    pthread_mutex_unlock(&across->lock);
    if (ticks || saves)
        desk_ring(across);
    return true;
}

bool wits_game_frame(wits_game *self, double seconds, double budget_seconds, wits_error *err) {
    return attempt(self, PLAYING, pass_frame, &(frame_times){seconds, budget_seconds}, err);
}

static void follow_news(void *context) {
    wits_game *self = context;
    reporter_follow(&self->reports, &self->unread->items.items[self->given]);
}

const wits_news *wits_game_next(wits_game *self) {
    if (!self || self->status == WITS_NO_MEMORY)
        return NULL;
    while (self->unread && self->given == self->unread->items.count) {
        bulletin *read = self->unread;
        self->unread = read->next;
        self->last_taken = read->next ? self->last_taken : NULL;
        self->given = 0;
        read->next = NULL;
        bulletin_destroy(read);
    }
    if (!self->unread || (self->has_had_news && clock_seconds() >= self->budget_ends_at))
        return NULL;
    if (!memory_try(follow_news, self)) {
        self->status = WITS_NO_MEMORY;
        self->failure = (error){NO_MEMORY_WORDS};
        return NULL;
    }
    self->has_had_news = true;
    self->waiting--;
    return &self->unread->items.items[self->given++];
}

typedef struct {
    const char *name, *other;
    wits_vector position;
    bool flag;
} report;

static bool report_move(call *now) {
    const report *given = now->request;
    return reporter_move(&now->self->reports, given->name, given->position, given->other,
                         &now->cause);
}

static bool report_stop(call *now) {
    const report *given = now->request;
    return reporter_stop(&now->self->reports, given->name, given->flag, &now->cause);
}

static bool report_hiding(call *now) {
    const report *given = now->request;
    return reporter_hide(&now->self->reports, given->name, given->other, given->flag, &now->cause);
}

bool wits_game_move(wits_game *self, const char *name, double x, double y, double z,
                    const char *place, wits_error *err) {
    return attempt(self, PLAYING, report_move,
                   &(report){or_empty(name), or_empty(place), {x, y, z}}, err);
}

bool wits_game_arrive(wits_game *self, const char *name, wits_error *err) {
    return attempt(self, PLAYING, report_stop, &(report){or_empty(name), .flag = false}, err);
}

bool wits_game_block(wits_game *self, const char *name, wits_error *err) {
    return attempt(self, PLAYING, report_stop, &(report){or_empty(name), .flag = true}, err);
}

bool wits_game_hide(wits_game *self, const char *viewer, const char *target, bool is_hidden,
                    wits_error *err) {
    return attempt(self, PLAYING, report_hiding,
                   &(report){or_empty(viewer), or_empty(target), .flag = is_hidden}, err);
}

typedef struct {
    bool (*obey)(reporter *self, const player_order *order, error *err);
    player_order order;
} command;

static bool obey(call *now) {
    const command *given = now->request;
    return given->obey(&now->self->reports, &given->order, &now->cause);
}

bool wits_game_act(wits_game *self, const char *player, const char *verb, const char *target,
                   const char *other, bool on_top, wits_error *err) {
    player_order order = {or_empty(player), or_empty(verb), or_empty(target), or_empty(other),
                          .on_top = on_top};
    return attempt(self, PLAYING, obey, &(command){player_act, order}, err);
}

static player_order speech(const char *player, const char *to, const char *text) {
    return (player_order){or_empty(player), .target = or_empty(to), .text = or_empty(text)};
}

bool wits_game_say(wits_game *self, const char *player, const char *to, const char *text,
                   wits_error *err) {
    return attempt(self, PLAYING, obey, &(command){player_say, speech(player, to, text)}, err);
}

bool wits_game_ask(wits_game *self, const char *player, const char *to, const char *what,
                   wits_error *err) {
    return attempt(self, PLAYING, obey, &(command){player_ask, speech(player, to, what)}, err);
}

bool wits_game_teach(wits_game *self, const char *player, const char *learner, const char *lesson,
                     wits_error *err) {
    return attempt(self, PLAYING, obey, &(command){player_teach, speech(player, learner, lesson)},
                   err);
}

static bool request_save(call *now) {
    const char *path = now->request;
    if (!*path)
        return fail(&now->cause, "no file is named; give the path to save the game at");
    save_request **end = &now->self->saves;
    for (; *end; end = &(*end)->next)
        if (text_equal((*end)->path, path))
            return true;
    *end = memory_new(1, sizeof **end + strlen(path) + 1);
    memcpy((*end)->path, path, strlen(path) + 1);
    return true;
}

bool wits_game_save(wits_game *self, const char *path, wits_error *err) {
    return attempt(self, PLAYING, request_save, or_empty(path), err);
}

/* Whoever waits has time for all the news. */
static void settle(wits_game *self) {
    desk *across = &self->across;
    pthread_mutex_lock(&across->lock);
    while (across->status == WITS_OK && (self->saves || across->saves || across->tick)) {
        if (hand_over_saves(self))
            desk_ring(across);
        pthread_cond_wait(&across->done, &across->lock);
    }
    take_news(self);
    pthread_mutex_unlock(&across->lock);
    self->budget_ends_at = INFINITY;
}

static bool wait_for_work(call *now) {
    settle(now->self);
    return true;
}

bool wits_game_wait(wits_game *self, wits_error *err) {
    return attempt(self, PLAYING, wait_for_work, NULL, err);
}

static void stop(wits_game *self) {
    desk_hurry(&self->across);
    settle(self);
    desk_stop(&self->across);
    take_news(self);
    self->now = STOPPED;
}

bool wits_game_stop(wits_game *self, wits_error *err) {
    if (!self || self->now == DESCRIBING)
        return wits_game_wait(self, err);
    if (self->now == PLAYING)
        stop(self);
    return conclude(self->status, self->failure.message, err);
}

static void free_play(void *game) {
    play_free(game);
}

static void abandon_play(void *game) {
    play_end(game, NO_MEMORY_WORDS, NULL);
}

/* What was being changed when memory ran out may be half done, and so cannot safely be freed. */
void wits_game_free(wits_game *self) {
    if (!self)
        return;
    if (self->now == PLAYING)
        stop(self);
    if (self->now == STOPPED)
        desk_free(&self->across);
    memory_try(self->status == WITS_NO_MEMORY ? abandon_play : free_play, &self->game);
    if (self->status != WITS_NO_MEMORY)
        reporter_free(&self->reports);
    save_requests_destroy(self->saves);
    bulletin_destroy(self->unread);
    level_free(&self->described);
    free(self->scenario);
    free(self);
}

uint64_t wits_game_tick(const wits_game *self) {
    return self ? self->tick : 0;
}

const char *wits_game_digest(const wits_game *self) {
    return self ? self->digest : "";
}

const char *wits_game_folder(const wits_game *self) {
    return self && self->now != DESCRIBING ? self->game.folder : "";
}
