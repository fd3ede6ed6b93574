#include "agents/knowledge/compiler/raptor.h"

#include "common/base/dynamic.h"

#ifdef __SANITIZE_ADDRESS__
/* Raptor 2.0.15 never frees the datatypes of literals in N-Quads. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:raptor_new_uri_from_counted_string";
}
#endif

typedef void *entity_loader(const char *url, const char *id, void *parser);

static void *load_no_entity(const char *url, const char *id, void *parser) {
    (void)url, (void)id, (void)parser;
    return NULL;
}

/* Raptor's own options keep out general entities, but libxml2 fetches parameter entities itself. */
static bool forbid_external_entities(void *library) {
    void (*set_loader)(entity_loader *);
    if (!dynamic_bind(library, "xmlSetExternalEntityLoader", &set_loader))
        return false;
    set_loader(load_no_entity);
    return true;
}

bool raptor_library_load(raptor_library *self, error *err) {
    void *library = dlopen("libraptor2.so.0", RTLD_NOW);
#define RAPTOR_BIND(name) &&dynamic_bind(library, "raptor_" #name, &self->name)
    return (library RAPTOR_FUNCTIONS(RAPTOR_BIND) && forbid_external_entities(library)) ||
           fail(err, "ontologies are read by Raptor: %s; install the package libraptor2-0",
                dlerror());
}
