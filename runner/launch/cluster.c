/* Starting workers through Open MPI or Slurm. Their environment has a key that lets each of them
 * name a key of its own, and nothing more, since neither launcher encrypts what it sends. */
#include <signal.h>
#include <unistd.h>

#include "common/base/output.h"
#include "common/base/text.h"
#include "runner/launch/supervisor.h"
#include "runner/processes/last_words.h"

static void add_words(text_list *words, const char *const *more) {
    while (*more)
        vec_push(words, *more++);
}

/* Both are told to leave the others alone when one worker dies, and to bind none to one core. */
static void add_mpirun(supervisor *self, const char *count, const char *hosts, text_list *words) {
    add_words(words,
              WORDS("mpirun", "-n", count, "--map-by", "node", "--bind-to", "none",
                    "--oversubscribe", "-x", ENV_LAUNCH_KEY, "--enable-recovery", "--wdir", "."));
    if (geteuid() == 0)
        vec_push(words, "--allow-run-as-root");
    if (self->network.hostfile)
        add_words(words, WORDS("--host", hosts));
}

static void add_srun(supervisor *self, const char *count, const char *hosts, text_list *words) {
    add_words(words, WORDS("srun", "--job-name=wits", "--ntasks", count, "--distribution=cyclic",
                           "--cpu-bind=none", "--export=ALL", "--kill-on-bad-exit=0", "--wait=0",
                           "--no-kill"));
    if (self->network.hostfile)
        add_words(words, WORDS("--nodelist", hosts));
}

static text_list command_of(supervisor *self) {
    const network_setup *network = &self->network;
    buffer hosts = {0};
    for (size_t i = 0; i < MIN(network->hosts.count, network->wire->workers); i++)
        buffer_format(&hosts, "%s%s", i ? "," : "", network->hosts.items[i]);
    text_list words = {0};
    (text_equal(network->launcher, "srun") ? add_srun : add_mpirun)(
        self, arena_format(self->memory, "%u", network->wire->workers),
        arena_text(self->memory, buffer_text(&hosts)), &words);
    vec_each (word, &network->launcher_words)
        vec_push(&words, *word);
    add_words(&words, WORDS(self->clients.own_program, "worker", "--broker", self->address,
                            "--launched", "--broker-key", network->broker_key));
    vec_push(&words, NULL);
    vec_free(&hosts);
    return words;
}

static bool launch_workers(supervisor *self, error *err) {
    text_list words = command_of(self);
    child_spec spec = {words.items[0],
                       words.items,
                       ".",
                       run_folder_log(self->memory, self->result->folder.path, "workers", NULL),
                       NULL,
                       self->clients.lifeline,
                       SIGTERM};
    char secret[KEY_DIGITS + 1];
    key_to_hex(self->network.launch_key.secret_key, secret);
    setenv(ENV_LAUNCH_KEY, secret, 1);
    self->awaits_launched_workers = children_start(&self->children, &spec, ROLE_CLUSTER, err);
    unsetenv(ENV_LAUNCH_KEY);
    vec_free(&words);
    return self->awaits_launched_workers;
}

bool cluster_summon(supervisor *self, error *err) {
    const network_setup *network = &self->network;
    if (network->launcher)
        return launch_workers(self, err);
    print_line(stderr, "# The run waits for %u worker%s. Start each with:", network->wire->workers,
               text_plural(network->wire->workers));
    print_line(stderr, "wits worker --broker %s%s%s", self->address,
               *network->broker_key ? " --key KEY_FILE --broker-key " : "", network->broker_key);
    return true;
}

void cluster_recall(const supervisor *self) {
    vec_each (each, &self->children)
        if (each->role == ROLE_CLUSTER && each->pid)
            kill(each->pid, SIGTERM);
}

bool cluster_find_failure(const supervisor *self, error *failure) {
    vec_each (each, &self->children)
        if (each->role == ROLE_CLUSTER)
            return last_words_find(each->log, each->log_start, LAUNCHED_WORKER_MARK, failure);
    return false;
}
