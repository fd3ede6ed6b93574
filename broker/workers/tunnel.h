/* One end of the line between a broker and a worker. Parcels come out at the other end once each
 * and in order, however many envelopes are lost or repeated. All zeroes is a new one. */
#pragma once

#include "common/wire/wire.h"
#include "wits/worker.pb-c.h"

#define PARCEL(KIND, member, content) \
    WIRE_ENVELOPE(Parcel, parcel, WITS__PARCEL__KIND_##KIND, member, content)

enum { WORKER_ID_BYTES = 16, TUNNEL_PULSE_MS = 100, TUNNEL_PARCELS_PER_RECEIPT = 512 };

typedef struct {
    VEC(buffer) kept; /* Not acknowledged yet. */
    uint64_t first_kept, next_to_send, received;
    size_t kept_bytes, unacknowledged_bytes, unacknowledged_parcels;
    uint32_t retries, failed_attempt;
    bool has_found_gap;
} tunnel;

void tunnel_put(tunnel *self, const Wits__Parcel *parcel);

/* Whether an envelope should go now. One must go every TUNNEL_PULSE_MS in any case. */
bool tunnel_has_news(const tunnel *self);
/* Replaces what `out` holds with the next envelope. */
void tunnel_write(tunnel *self, slice worker_id, buffer *out);

/* Returns the index of the envelope's first new parcel. The caller must take all from there on. */
size_t tunnel_take(tunnel *self, const Wits__Envelope *envelope);

void tunnel_free(tunnel *self);

bool is_envelope(slice frame);
/* NULL, with the reason, if it is malformed or of other versions. `sender` is for that reason. */
const Wits__Envelope *envelope_read(arena *memory, slice frame, const char *sender, error *err);
void envelope_write_refusal(const char *reason, buffer *out);
void envelope_write_enrolment(slice key, buffer *out);
