#include "runner/results/background_task.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/memory.h"

/* At the very lowest priority, a busy machine would keep background_task_stop waiting. */
enum { EXTRA_NICENESS = 10, REST_US = 20000 };

struct background_task {
    background_task_work *work;
    void *context;
    pthread_t thread;
    atomic_bool must_stop;
};

static void *keep_working(void *context) {
    background_task *self = context;
    id_t thread = (id_t)gettid();
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + EXTRA_NICENESS);
    while (!self->must_stop)
        if (!self->work(self->context))
            usleep(REST_US);
    return NULL;
}

background_task *background_task_start(background_task_work *work, void *context) {
    background_task *self = memory_new(1, sizeof *self);
    self->work = work;
    self->context = context;
    /* The thread inherits this mask, and so leaves every signal to its owner. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&self->thread, NULL, keep_working, self) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        return self;
    free(self);
    return NULL;
}

void background_task_stop(background_task *self) {
    if (!self)
        return;
    self->must_stop = true;
    pthread_join(self->thread, NULL);
    free(self);
}
