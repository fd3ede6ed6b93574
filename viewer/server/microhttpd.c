#include "viewer/server/microhttpd.h"

#include "common/base/dynamic.h"

bool microhttpd_load(microhttpd *self, error *err) {
    void *library = dlopen("libmicrohttpd.so.12", RTLD_NOW);
#define MICROHTTPD_BIND(name) &&dynamic_bind(library, "MHD_" #name, &self->name)
    return (library MICROHTTPD_FUNCTIONS(MICROHTTPD_BIND)) ||
           fail(err,
                "the viewer is served by libmicrohttpd: %s; install the package libmicrohttpd12, "
                "or use `wits report`",
                dlerror());
}
