/* An agent's know-how between two steps. */
#include "agents/minds/goals/know_how.h"

void archive_know_how(archive *file, know_how *self) {
    archive_each (file, known, &self->skills) {
        if (!known->is_given)
            known->skill = archive_message(file, known->skill, &wits__skill__descriptor, NULL);
        archive_each (file, deed, &known->deeds) {
            *deed = archive_message(file, *deed, &wits__deed__descriptor, NULL);
            archive_require(file, *deed);
        }
        archive_require(file, known->skill || known->deeds.count > 0);
        archive_u32(file, &known->revision);
        archive_u64(file, &known->note);
    }
    archive_u32(file, &self->revision);
}
