/* The paper's grouping: base fluents with the same causes and the same effects. */
#include "agents/minds/concepts/structures.h"

void find_role_groups(concept_report *out) {
    size_t count = out->base_fluents.count;
    id_lists roles = id_lists_new(count); /* Its causes, then NONE, then its effects. */
    vec_each (each, &out->contexts)
        vec_push(&roles.items[each->effect], each->cause);
    vec_each (role, &roles)
        if (role->count > 0)
            vec_push(role, NONE);
    vec_each (each, &out->contexts)
        if (roles.items[each->cause].count > 0)
            vec_push(&roles.items[each->cause], each->effect);
    names distinct = {0};
    id_lists groups = id_lists_new(count);
    for (uint32_t index = 0; index < count; index++) {
        const id_list *role = &roles.items[index];
        if (role->count == 0 || *vec_last(role) == NONE)
            continue;
        id_list *group =
            &groups
                 .items[names_add_bytes(&distinct, role->items, role->count * sizeof *role->items)];
        vec_push(group, index);
    }
    vec_each (group, &groups)
        if (group->count > 1)
            vec_push(&out->role_groups, id_list_copy(group));
    id_lists_free(&groups);
    id_lists_free(&roles);
    names_free(&distinct);
}
