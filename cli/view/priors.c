#include "cli/view/priors.h"

#include <math.h>

#include "agents/minds/knowledge/expectation.h"
#include "cli/output.h"

json_t *priors_to_json(commonsense *sense, const char *place_type) {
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
