/* Plays a short game again and again, with memory that runs out later each time. Every call must
 * then fail with an error, and the process must live. It also gives each call NULL. */
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "wits/game.h"

enum { PLAYED = 10, STARVED, MISTAKEN }; /* Not 1, with which Wits itself would exit. */
enum { TRIES = 100, TICKS = 12, PATIENCE_SECONDS = 30 };

/* NOLINTBEGIN: the C library's own names. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static atomic_long taken, allowed = -1;

static bool is_granted(void) {
    long number = taken++;
    if (allowed < 0 || number < allowed)
        return true;
    errno = ENOMEM;
    return false;
}

void *malloc(size_t size) {
    return is_granted() ? __libc_malloc(size) : NULL;
}

void *calloc(size_t count, size_t size) {
    return is_granted() ? __libc_calloc(count, size) : NULL;
}

void *realloc(void *memory, size_t size) {
    return is_granted() ? __libc_realloc(memory, size) : NULL;
}
/* NOLINTEND */

static int play(const char *scenario, const char *saved, const char *slot) {
    wits_error err;
    wits_game *game = wits_game_new(scenario, &err);
    bool is_well = game && wits_game_add_place(game, "hall", 0, 0, 6, 6, NULL, &err) &&
                   wits_game_add_place(game, "kitchen", 6, 0, 6, 6, "{sign: true}", &err) &&
                   wits_game_add_door(game, "hall", "kitchen", NULL, NULL, &err) &&
                   wits_game_add_player(game, "you", "hall", NULL, NULL, &err) &&
                   wits_game_start(game, &(wits_game_options){.saved = saved}, &err);
    for (int tick = 0; is_well && tick < TICKS; tick++) {
        while (wits_game_next(game))
            continue;
        is_well = wits_game_move(game, "ann", tick, 3, 0, NULL, &err) &&
                  wits_game_hide(game, "ann", "you", tick % 2, &err) &&
                  wits_game_ask(game, "you", NULL, "cup", &err) &&
                  wits_game_frame(game, 1, 1, &err) && wits_game_wait(game, &err);
    }
    is_well = is_well && wits_game_save(game, slot, &err) && wits_game_stop(game, &err);
    wits_game_free(game);
    return is_well ? PLAYED : err.status != WITS_OK && *err.message ? STARVED : MISTAKEN;
}

static bool refuses_null(void) {
    wits_game_free(NULL);
    return !(wits_game_new(NULL, NULL) || wits_game_add_place(NULL, NULL, 0, 0, 0, 0, NULL, NULL) ||
             wits_game_add_door(NULL, NULL, NULL, NULL, NULL, NULL) ||
             wits_game_add_thing(NULL, NULL, NULL, NULL, NULL, NULL) ||
             wits_game_add_character(NULL, NULL, NULL, NULL, NULL, NULL) ||
             wits_game_set(NULL, NULL, NULL) || wits_game_start(NULL, NULL, NULL) ||
             wits_game_frame(NULL, 0, 0, NULL) || wits_game_next(NULL) ||
             wits_game_move(NULL, NULL, 0, 0, 0, NULL, NULL) ||
             wits_game_arrive(NULL, NULL, NULL) || wits_game_block(NULL, NULL, NULL) ||
             wits_game_hide(NULL, NULL, NULL, true, NULL) ||
             wits_game_act(NULL, NULL, NULL, NULL, NULL, false, NULL) ||
             wits_game_say(NULL, NULL, NULL, NULL, NULL) ||
             wits_game_teach(NULL, NULL, NULL, NULL, NULL) || wits_game_save(NULL, NULL, NULL) ||
             wits_game_wait(NULL, NULL) || wits_game_stop(NULL, NULL) || wits_game_tick(NULL) ||
             *wits_game_digest(NULL) || *wits_game_folder(NULL));
}

/* Each try has a process of its own, so that one crash does not hide another. */
static bool survives(const char *scenario, const char *saved, long tries) {
    taken = 0;
    if (play(scenario, saved, saved ? "later" : "slot") != PLAYED)
        return false;
    long needed = taken;
    long counts[MISTAKEN + 1] = {0};
    for (long most = 0; most < needed; most += needed / tries + 1) {
        pid_t child = fork();
        if (child == 0) {
            alarm(PATIENCE_SECONDS);
            taken = 0;
            allowed = most;
            _exit(play(scenario, saved, "later"));
        }
        int status = -1;
        waitpid(child, &status, 0);
        bool lived =
            WIFEXITED(status) && (WEXITSTATUS(status) == PLAYED || WEXITSTATUS(status) == STARVED);
        counts[lived ? WEXITSTATUS(status) : MISTAKEN]++;
        if (!lived)
            fprintf(stderr, "with %ld allocations, it ends with the status %d\n", most, status);
    }
    printf("%ld allocations; %ld tries starved\n", needed, counts[STARVED]);
    fflush(stdout);
    return counts[STARVED] > 0 && counts[MISTAKEN] == 0;
}

/* Its arguments are a scenario with ann and a cup, and perhaps the number of tries. */
int main(int argc, char **argv) {
    long tries = argc > 2 ? strtol(argv[2], NULL, 10) : TRIES;
    return !(argc > 1 && tries > 0 && refuses_null() && survives(argv[1], NULL, tries) &&
             survives(argv[1], "slot", tries));
}
