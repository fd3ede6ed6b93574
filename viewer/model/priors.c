#include "viewer/model/priors.h"

#include <math.h>

#include "agents/knowledge/expectation.h"
#include "common/base/output.h"

static json_t *work_out(commonsense *sense, const char *place_type) {
    json_t *chances = json_object();
    kind place = commonsense_place(sense, place_type);
    id_list classes = id_list_copy(commonsense_contents(sense, place));
    vec_each (category, &classes) {
        double chance =
            expectation_of(sense, place, commonsense_thing_meaning(sense, *category)).chance;
        json_object_set_new(chances, commonsense_meaning_name(sense, *category),
                            json_plain_number(round(chance * 1000) / 1000));
    }
    vec_free(&classes);
    return chances;
}

json_t *priors_in(priors *self, const char *place_type) {
    if (self->sense && !json_object_get(self->known, place_type))
        json_object_set_new(self->known, place_type, work_out(self->sense, place_type));
    return json_object_get(self->known, place_type);
}
