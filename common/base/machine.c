#include "common/base/machine.h"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/memory.h"

enum { PROC_FILE_BYTES = 1024 };

/* Leaves the text empty if the file has gone, as it does with its process. */
static char *read_proc_file(const char *path, char text[PROC_FILE_BYTES]) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, text, PROC_FILE_BYTES - 1);
    text[MAX(size, 0)] = '\0';
    if (file >= 0)
        close(file);
    return text;
}

uint32_t machine_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

uint32_t machine_runnable(void) {
    char text[PROC_FILE_BYTES];
    char *slash = strchr(read_proc_file("/proc/loadavg", text), '/'); /* As in "0.1 3/250". */
    const char *count = slash ? memrchr(text, ' ', (size_t)(slash - text)) : NULL;
    return count ? (uint32_t)MAX(strtol(count, NULL, 10) - 1, 0) : 0;
}

static bool thread_is_busy(pid_t pid, long thread) {
    char path[64];
    char text[PROC_FILE_BYTES];
    snprintf(path, sizeof path, "/proc/%d/task/%ld/stat", pid, thread);
    const char *after_name = strrchr(read_proc_file(path, text), ')');
    if (after_name && after_name[1] && (after_name[2] == 'R' || after_name[2] == 'D'))
        return true;
    snprintf(path, sizeof path, "/proc/%d/task/%ld/children", pid, thread);
    char *rest = read_proc_file(path, text);
    for (long child; (child = strtol(rest, &rest, 10)) > 0;)
        if (process_is_busy((pid_t)child))
            return true;
    return false;
}

bool process_is_busy(pid_t pid) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    DIR *threads = opendir(path);
    if (!threads)
        return false;
    bool is_busy = false;
    for (const struct dirent *entry; !is_busy && (entry = readdir(threads));)
        is_busy = *entry->d_name != '.' && thread_is_busy(pid, strtol(entry->d_name, NULL, 10));
    closedir(threads);
    return is_busy;
}
