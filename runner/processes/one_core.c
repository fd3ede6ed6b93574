#include "runner/processes/one_core.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* Every user can lock the kernel's folder for a core, and the lock goes with its holder. */
static int lock_core(size_t core) {
    char path[64];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%zu", core);
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    close(lock);
    return -1;
}

static bool move_to(size_t core) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    return sched_setaffinity(0, sizeof only, &only) == 0;
}

one_core one_core_take(void) {
    one_core self = {0};
    int current = sched_getcpu(); /* The scheduler's own choice, so the first to try. */
    if (current < 0 || sched_getaffinity(0, sizeof self.allowed_before, &self.allowed_before) != 0)
        return self;
    for (size_t i = 0; i < CPU_SETSIZE && !self.is_held; i++) {
        size_t core = ((size_t)current + i) % CPU_SETSIZE;
        self.lock = CPU_ISSET(core, &self.allowed_before) ? lock_core(core) : -1;
        self.is_held = self.lock >= 0 && move_to(core);
        if (self.lock >= 0 && !self.is_held)
            close(self.lock);
    }
    return self;
}

void one_core_give_back(one_core *self) {
    if (!self->is_held)
        return;
    sched_setaffinity(0, sizeof self->allowed_before, &self->allowed_before);
    close(self->lock);
    self->is_held = false;
}
