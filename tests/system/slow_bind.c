/* Preloaded, it holds a process up after each bind to TCP, as a busy machine may. */
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>
#include <zmq.h>

enum { DELAY_US = 900000 }; /* Long enough for a client to try several times. */

int zmq_bind(void *s_, const char *addr_) {
    int (*real_bind)(void *, const char *);
    *(void **)&real_bind = dlsym(RTLD_NEXT, "zmq_bind");
    int result = real_bind(s_, addr_);
    if (strncmp(addr_, "tcp://", strlen("tcp://")) == 0)
        usleep(DELAY_US);
    return result;
}
