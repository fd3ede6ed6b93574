#include "runner/processes/installation.h"

#include <unistd.h>

#include "common/base/files.h"

/* NULL if there is no such folder. */
static const char *folder_from(arena *memory, const char *program, const char *relative) {
    char *real = realpath(path_beside(memory, program, relative), NULL);
    const char *copy = real ? arena_text(memory, real) : NULL;
    free(real);
    return copy;
}

installation installation_find(arena *memory) {
    const char *program = own_program(memory);
    const char *beside = path_folder(memory, program);
    const char *data = folder_from(memory, program, DATA_FROM_PROGRAM);
    const char *libraries = folder_from(memory, program, LIBRARIES_FROM_PROGRAM);
    /* A build folder may lie within a prefix that holds another Wits. */
    bool is_built_here = access(arena_format(memory, "%s/wits-config.cmake", beside), F_OK) == 0;
    if (data && libraries && !is_built_here)
        return (installation){true, data, libraries};
    return (installation){false, shipped_source_folder, beside};
}

bool installation_check(const installation *self, arena *memory, error *err) {
    return access(arena_format(memory, "%s/configs", self->data), X_OK) == 0 ||
           fail(err,
                "cannot find the examples and SDKs, in %s from this program or in %s; install "
                "Wits whole, with `cmake --install` or its package",
                DATA_FROM_PROGRAM, self->data);
}
