/* Slurm's own commands, for the jobs of one name. */
#pragma once

#include <signal.h>

#include "common/base/arena.h"
#include "common/base/buffer.h"

enum { SLURM_LARGEST_ARRAY = 1000 };

typedef struct {
    const char *job_name;
    const text_list *sbatch_options;
    const sigset_t *signal_mask; /* For the commands. */
    /* Found by slurm_read_limits: */
    const char *clusters; /* NULL for the local one. */
    size_t largest_array, most_jobs;
    buffer said, complained; /* By the last command. */
    arena memory;
} slurm_client;

bool slurm_read_limits(slurm_client *self, error *err);
void slurm_client_free(slurm_client *self);

/* How many more jobs the controller's table takes. It holds ended ones for some minutes. */
bool slurm_find_room(slurm_client *self, size_t *room, error *err);

typedef enum { SUBMITTED, OVER_THE_JOB_LIMIT, MAYBE_OVER_THE_JOB_LIMIT, NOT_SUBMITTED } submission;
/* `words` follow the user's options, and end in NULL. */
submission slurm_submit(slurm_client *self, const char *const *words, uint64_t *job, error *err);

typedef enum { TASK_UNLISTED, TASK_ACTIVE, TASK_COMPLETED, TASK_BROKEN_OFF } task_state;
/* Fills in the states of one job's tasks, and says whether any job of the name is active. */
bool slurm_list_tasks(slurm_client *self, uint64_t job, task_state states[SLURM_LARGEST_ARRAY],
                      bool *is_any_active, error *err);

/* Whether this user has an active job, of any name. */
bool slurm_has_jobs_of_user(slurm_client *self);

bool slurm_cancel(slurm_client *self, error *err);
