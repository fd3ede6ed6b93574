#include "cli/room_table.h"

#include "common/text.h"

const char *const room_landmarks[] = {"room id", "object type", "room", "object", NULL};

bool room_table_column(table *rooms, const char *const *titles, uint32_t *out, error *err) {
    *out = table_column(rooms, titles);
    return *out != NONE || node_fail(rooms->header, err,
                                     "no column is named \"%s\"; the header should be room_id, "
                                     "room_type, object_type and count",
                                     text_joined(&rooms->memory, titles[0]));
}
