#include "agents/knowledge/compiler/prebuilt.h"

#include <dlfcn.h>
#include <link.h>

#include "common/base/files.h"

/* From the folder of the command, and from that of the libraries. */
static const char prebuilt_folder[] = "../share/wits/prebuilt";

/* The command or the library that this code is in. Under Python, the program is not ours. */
static const char *own_binary(arena *memory) {
    struct link_map *binary = NULL;
    dladdr1(prebuilt_folder, &(Dl_info){0}, (void **)&binary, RTLD_DL_LINKMAP);
    return binary && *binary->l_name ? binary->l_name : own_program(memory);
}

const char *prebuilt_path(arena *memory, const char *name) {
    const char *relative = arena_format(memory, "%s/%s", prebuilt_folder, name);
    return path_resolved(memory, path_beside(memory, own_binary(memory), relative));
}
