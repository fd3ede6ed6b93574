#include "runner/relay/turn_line.h"

#include <inttypes.h>

#include "common/base/random.h"
#include "common/json/mapping.h"
#include "common/wire/revisions.h"

static int add_piece(const char *text, size_t size, void *out) {
    buffer_add(out, text, size);
    return 0;
}

/* Consumes the value. */
static void add_value(buffer *out, json_t *value) {
    json_dump_callback(value, add_piece, out, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
}

static void add_message(buffer *out, const char *key, const ProtobufCMessage *message) {
    buffer_format(out, ",\"%s\":", key);
    add_value(out, wire_to_json(message));
}

/* It is copied and not parsed, so that its numbers stay as the scenario spelled them. */
static void add_object(buffer *out, const char *key, const char *json) {
    buffer_format(out, ",\"%s\":", key);
    for (const char *at = json; *at; at++)
        if (*at != '\n' && *at != '\r')
            vec_push(out, (uint8_t)*at);
}

static void add_changes(turn_writer *self, uint64_t tick, buffer *out) {
    const Wits__Welcome *run = self->welcome;
    const Wits__Profile *own = self->profile;
    const char *settings = revised_json(own->settings, own->revisions, own->n_revisions, tick);
    const char *parameters = revised_json(run->parameters, run->revisions, run->n_revisions, tick);
    if (settings != self->settings)
        add_object(out, "settings", settings);
    if (parameters != self->parameters)
        add_object(out, "parameters", parameters);
    self->settings = settings;
    self->parameters = parameters;
}

static void introduce(turn_writer *self, buffer *out) {
    /* Of 31 bits, which any language holds exactly and can seed its generator with. */
    random_stream own = {self->seat->random_state};
    buffer_format(out, ",\"seed\":%" PRIu64, 1 + random_below(&own, INT32_MAX));
    buffer_format(out, ",\"randomState\":\"%" PRIu64 "\",\"runSeed\":\"%" PRIu64 "\"",
                  self->seat->random_state, self->welcome->seed);
    Wits__Profile profile = *self->profile;
    profile.settings = wire_text("");
    profile.n_revisions = 0;
    add_message(out, "profile", &profile.base);
    if (self->welcome->clock)
        add_message(out, "clock", &self->welcome->clock->base);
    if (self->seat->heritage)
        add_message(out, "heritage", &self->seat->heritage->base);
    if (self->past.count > 0)
        buffer_format(out, ",\"past\":[%s]", buffer_text(&self->past));
    vec_free(&self->past);
    self->is_introduced = true;
}

void turn_writer_recall(turn_writer *self, uint64_t tick, const Wits__Percept *percept,
                        const Wits__Decision *decision) {
    buffer_format(&self->past, "%s{\"tick\":%" PRIu64, self->past.count > 0 ? "," : "", tick);
    add_message(&self->past, "percept", &percept->base);
    add_message(&self->past, "decision", &decision->base);
    buffer_add_text(&self->past, "}");
}

void turn_writer_write(turn_writer *self, uint64_t tick, const Wits__Percept *percept,
                       buffer *out) {
    buffer_add_text(out, "{\"agent\":");
    add_value(out, json_string(self->seat->name));
    buffer_format(out, ",\"tick\":%" PRIu64, tick);
    add_message(out, "percept", &percept->base);
    add_changes(self, tick, out);
    if (!self->is_introduced)
        introduce(self, out);
    buffer_add_text(out, "}\n");
}
