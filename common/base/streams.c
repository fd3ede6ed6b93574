#include "common/base/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/text.h"

/* Each stand-in is open the wrong way, so that using it still fails. */
void streams_hold_places(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static void mask_broken_pipe(int how) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigprocmask(how, &signals, NULL);
}

void streams_outlive_readers(void) {
    mask_broken_pipe(SIG_BLOCK);
}

bool streams_deliver(error *err) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    /* An earlier write may have failed, so errno is asked for afresh. */
    int cause = putchar('\n') == EOF || fflush(stdout) != 0 ? errno : EIO;
    if (cause == EPIPE)
        mask_broken_pipe(SIG_UNBLOCK);
    return fail(err, "cannot write the result: %s", strerror(cause));
}

bool streams_can_redraw(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && text_equal(terminal, "dumb"));
}
