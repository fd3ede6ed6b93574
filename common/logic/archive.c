#include "common/logic/archive.h"

void archive_constant(archive *self, constant *value) {
    archive_up_to(self, &value->kind, CONSTANT_DECIMAL);
    if (value->kind == CONSTANT_ATOM)
        value->atom = archive_text(self, value->atom);
    else if (value->kind == CONSTANT_INTEGER)
        archive_i64(self, &value->integer);
    else
        archive_double(self, &value->decimal);
}
