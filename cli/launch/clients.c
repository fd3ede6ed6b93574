#include "cli/launch/clients.h"

#include <signal.h>

#include "common/text.h"

bool client_start(child_list *children, const client_setting *setting, const Wits__Start *start,
                  const char *log, error *err) {
    const Wits__Program *program = start->program;
    const char *own_words[] = {"wits",
                               start->world ? "world" : "agent",
                               "--broker",
                               setting->endpoint,
                               start->world ? NULL : "--label",
                               program->label,
                               program->quiet ? "--quiet" : NULL,
                               NULL};
    child_spec spec = {
        setting->own_program,           own_words, ".", log, start->token, setting->lifeline,
        .signal_when_orphaned = SIGKILL};
    text_list words = {0};
    for (size_t i = 0; i < program->n_command; i++)
        vec_push(&words, program->command[i]);
    if (words.count > 0) {
        vec_push(&words, NULL);
        spec.program = words.items[0];
        spec.argv = words.items;
        spec.folder = program->folder;
    }
    uint32_t role = start->world ? ROLE_WORLD : start->ticket;
    if (start->life > 0)
        children_forget(children, role);
    bool started = children_start(children, &spec, role, err);
    if (started)
        vec_last(children)->life = start->life;
    vec_free(&words);
    return started;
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
