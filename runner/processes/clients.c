#include "runner/processes/clients.h"

#include <signal.h>

#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/machine.h"
#include "common/base/text.h"
#include "runner/processes/last_words.h"

/* Only the latest are looked at, so that thousands of programs that sleep cost nothing. */
enum { CHILDREN_WATCHED = 64, FIRST_STARTS = 4 };
#define OWN_EXIT_SECONDS 3.0
#define LONGEST_EXIT_SECONDS 3600.0

static uint32_t role_of(bool is_world, uint32_t ticket) {
    return is_world ? ROLE_WORLD : ticket;
}

void client_make_way(child_list *children, const Wits__Start *start) {
    if (start->life > 0)
        children_forget(children, role_of(start->world, start->ticket));
}

static size_t count_starting(const child_list *children, size_t watched, bool only_busy) {
    size_t count = 0;
    for (size_t i = children->count - MIN(children->count, watched); i < children->count; i++) {
        const child *each = &children->items[i];
        count += each->pid && each->is_starting && (!only_busy || process_is_busy(each->pid));
    }
    return count;
}

/* The number grows with the arrivals, since a container may get less than the cores that it sees.
 */
bool clients_have_room(const child_list *children) {
    size_t most = MIN(machine_cores() + 1, FIRST_STARTS + children->count / 2);
    return count_starting(children, most + CHILDREN_WATCHED, false) < most ||
           count_starting(children, most + CHILDREN_WATCHED, true) < most;
}

void client_put_behind_relay(child_spec *spec, arena *memory, bool is_shared, double exit_seconds) {
    const char *const *own_words = WORDS("wits", "relay", "--launched", "--exit-within",
                                         arena_format(memory, "%.3f", exit_seconds));
    const char **words = NULL;
    size_t count = 0;
    for (const char *const *word = own_words; *word; word++)
        arena_append(memory, words, count, *word);
    if (is_shared)
        arena_append(memory, words, count, "--shared");
    arena_append(memory, words, count, "--");
    for (const char *const *word = spec->argv; *word; word++)
        arena_append(memory, words, count, *word);
    arena_append(memory, words, count, NULL);
    spec->program = own_program(memory);
    spec->argv = words;
    spec->signal_when_orphaned = SIGHUP; /* It then kills its whole group. */
}

bool client_start(child_list *children, const client_setting *setting, const Wits__Start *start,
                  const char *log, error *err) {
    const Wits__Program *program = start->program;
    const char *endpoint = program->connects_by_tcp ? setting->loopback : setting->endpoint;
    const char *own_words[] = {"wits",
                               start->world ? "world" : "agent",
                               "--broker",
                               endpoint,
                               start->world ? NULL : "--label",
                               program->label,
                               program->quiet ? "--quiet" : NULL,
                               NULL};
    child_spec spec = {setting->own_program,
                       own_words,
                       ".",
                       log,
                       start->token,
                       setting->lifeline,
                       .signal_when_orphaned = SIGKILL,
                       .broker = endpoint};
    text_list words = {0};
    for (size_t i = 0; i < program->n_command; i++)
        vec_push(&words, program->command[i]);
    if (words.count > 0) {
        vec_push(&words, NULL);
        spec.program = words.items[0];
        spec.argv = words.items;
        spec.folder = program->folder;
    }
    arena memory = {0};
    if (program->speaks_json)
        client_put_behind_relay(
            &spec, &memory, program->is_shared,
            program->deadline_ms ? MAX(program->deadline_ms / 1000.0, RELAY_EXIT_SECONDS) : 0);
    bool started = children_start(children, &spec, role_of(start->world, start->ticket), err);
    if (started) {
        vec_last(children)->life = start->life;
        vec_last(children)->is_starting = true;
        vec_last(children)->may_have_results = program->n_command > 0;
    }
    vec_free(&words);
    arena_free(&memory);
    return started;
}

const char *client_label(Wits__Start *const *orders, size_t count, uint32_t role) {
    for (size_t i = 0; role != ROLE_WORLD && i < count; i++)
        if (role_of(orders[i]->world, orders[i]->ticket) == role)
            return orders[i]->program->label;
    return "the world";
}

Wits__Life client_life(const Wits__Start *start) {
    Wits__Life life = WITS__LIFE__INIT;
    life.world = start->world;
    life.ticket = start->ticket;
    life.life = start->life;
    return life;
}

void client_settle(child_list *children, const Wits__Life *settled) {
    for (size_t i = children->count; i-- > 0;) {
        child *each = &children->items[i];
        if (each->role != role_of(settled->world, settled->ticket) || each->life != settled->life)
            continue;
        each->is_starting = false;
        each->may_have_results &= !settled->is_abandoned;
        return;
    }
}

Wits__Death client_death(const child *dead, error *how) {
    Wits__Death death = WITS__DEATH__INIT;
    death.world = dead->role == ROLE_WORLD;
    death.ticket = dead->role;
    death.life = dead->life;
    text_repair(how->message);
    death.cause = how->message;
    return death;
}

exit_wait clients_begin_exit(child_list *children, uint32_t patience_ms) {
    vec_each (each, children)
        each->may_have_results &= each->pid != 0 || each->has_failed;
    double now = clock_seconds();
    return (exit_wait){patience_ms, now, now, 0};
}

bool clients_may_linger(const child_list *children, exit_wait *wait) {
    double now = clock_seconds();
    bool is_in_time = now < wait->began_at + OWN_EXIT_SECONDS;
    bool is_awaited = false;
    bool is_at_work = false;
    vec_each (each, children) {
        is_awaited |= each->pid && (is_in_time || each->may_have_results);
        if (!is_in_time && !is_at_work && each->pid && each->may_have_results)
            is_at_work = process_is_busy(each->pid);
    }
    wait->idle_seconds += is_at_work ? 0 : MIN(now - wait->checked_at, 1);
    wait->checked_at = now;
    double patience = wait->patience_ms / 1000.0;
    return is_awaited && (is_in_time || patience == 0 ||
                          (wait->idle_seconds < patience &&
                           now < wait->began_at + MAX(patience, LONGEST_EXIT_SECONDS)));
}

const child *clients_find_bad_stop(const child_list *children, error *how) {
    vec_each (each, children) {
        if (!each->may_have_results || !(each->was_killed || each->has_failed || each->signal))
            continue;
        if (each->was_killed)
            error_set(how,
                      "had not exited, and was killed; a longer `deadline` lets it idle longer");
        else if (each->signal)
            error_set(how, "was killed by signal %d (%s)", each->signal, strsignal(each->signal));
        else
            error_set(how, "failed");
        if (each->has_failed)
            last_words_quote(each->log, each->log_start, how);
        return each;
    }
    return NULL;
}
