/* Files of rows, through the commands that read them: traces, and tables of objects and rooms. */
#include "../fuzz.h"

static void run(slice input) {
    const char *path = fuzz_write("rows", input);
    fuzz_command(&concepts_command, WORDS(path, "--min-count=1", "--alpha=1"));
    fuzz_command(&concepts_command, WORDS(path, "--min-count=1", "--alpha=1", "--method=tolerant"));
    fuzz_command(&import_command, WORDS("objects", path));
    fuzz_command(&import_command, WORDS("objects", path, "--columns=name,size,taste"));
    fuzz_command(&import_command, WORDS("rooms", path));
    fuzz_command(&kb_command, WORDS("classify", path, "--seen", path));
}

static void make_seeds(void) {
    enum { STEPS = 40 };
    buffer trace = {0};
    for (int step = 0; step < STEPS; step++)
        buffer_format(
            &trace, "{\"step\":%d,\"streams\":{\"a\":[\"%d\"],\"b\":[\"%d\",\"x%d\"],\"c\":[]}}\n",
            step, step % 4, (step + 1) % 4, step / 3 % 2);
    fuzz_sow(buffer_slice(&trace));
    vec_free(&trace);
}

const fuzz_target table_target = {"table", run, .make_seeds = make_seeds};
