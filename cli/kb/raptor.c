#include "cli/kb/raptor.h"

#include <dlfcn.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
/* Raptor 2.0.15 never frees the datatypes of literals in N-Quads. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:raptor_new_uri_from_counted_string";
}
#endif

/* ISO C has no cast from an object's pointer to a function's. */
static bool bind(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

bool raptor_library_load(raptor_library *self, error *err) {
    void *library = dlopen("libraptor2.so.0", RTLD_NOW);
#define RAPTOR_BIND(name) &&bind(library, "raptor_" #name, &self->name)
    return (library RAPTOR_FUNCTIONS(RAPTOR_BIND)) ||
           fail(err, "ontologies are read by Raptor: %s; install the package libraptor2-0",
                dlerror());
}
