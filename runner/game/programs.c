#include "runner/game/programs.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/net/link.h"
#include "common/storage/run_folder.h"
#include "runner/processes/last_words.h"

#define EXIT_PATIENCE_SECONDS 3.0

static void add_words(text_list *words, const char *const *more) {
    for (; *more; more++)
        vec_push(words, *more);
}

bool programs_start(child_list *self, const program_order *order, arena *memory, error *err) {
    const program_spec *program = &order->entry->program;
    const char *knowledge = run_folder_file(memory, order->folder, KNOWLEDGE_FILE);
    text_list words = {0};
    add_words(&words, WORDS("env", arena_format(memory, ENV_KNOWLEDGE "=%s", knowledge)));
    if (program->speaks_json) {
        add_words(&words, WORDS(getenv("WITS") ? getenv("WITS") : "wits", "relay"));
        add_words(&words, order->entry->per_process > 1 ? WORDS("--shared", "--") : WORDS("--"));
    }
    add_words(&words, program->command);
    vec_push(&words, NULL);
    child_spec spec = {words.items[0],
                       words.items,
                       program->folder,
                       run_folder_log(memory, order->folder, "agent", order->label),
                       order->token,
                       open("/dev/null", O_RDONLY | O_CLOEXEC),
                       .signal_when_orphaned = SIGKILL,
                       .broker = order->broker};
    bool is_started = folder_make(path_folder(memory, spec.log), err) &&
                      children_start(self, &spec, order->role, err);
    close(spec.inherited);
    vec_free(&words);
    return is_started;
}

/* The engine may have reaped it, and its number may then be another's. */
static bool has_ended(child *self, siginfo_t *ended) {
    *ended = (siginfo_t){0};
    if (self->pid && waitid(P_PID, (id_t)self->pid, ended, WEXITED | WNOHANG | WNOWAIT) != 0)
        self->pid = 0;
    return !self->pid || ended->si_pid != 0;
}

uint32_t programs_find_ended(child_list *self, error *how) {
    siginfo_t ended;
    vec_each (each, self) {
        if (!has_ended(each, &ended))
            continue;
        if (ended.si_code == CLD_KILLED || ended.si_code == CLD_DUMPED)
            error_set(how, "was killed by signal %d", ended.si_status);
        else
            error_set(how, "has exited");
        last_words_quote(each->log, each->log_start, how);
        return each->role;
    }
    return NONE;
}

void programs_end(child_list *self, bool with_patience) {
    double give_up_at = clock_seconds() + (with_patience ? EXIT_PATIENCE_SECONDS : 0);
    vec_each (each, self)
        while (!has_ended(each, &(siginfo_t){0}) && clock_seconds() < give_up_at)
            usleep(1000);
    children_end(self, 0);
    vec_free(self);
}
