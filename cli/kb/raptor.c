#include "cli/kb/raptor.h"

#include "common/dynamic.h"

#ifdef __SANITIZE_ADDRESS__
/* Raptor 2.0.15 never frees the datatypes of literals in N-Quads. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:raptor_new_uri_from_counted_string";
}
#endif

bool raptor_library_load(raptor_library *self, error *err) {
    void *library = dlopen("libraptor2.so.0", RTLD_NOW);
#define RAPTOR_BIND(name) &&dynamic_bind(library, "raptor_" #name, &self->name)
    return (library RAPTOR_FUNCTIONS(RAPTOR_BIND)) ||
           fail(err, "ontologies are read by Raptor: %s; install the package libraptor2-0",
                dlerror());
}
