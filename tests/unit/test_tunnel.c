#include "broker/workers/tunnel.h"
#include "check.h"
#include "common/base/random.h"

enum { SEEDS = 300, TROUBLED_STEPS = 600, CALM_ROUNDS = 4 };

typedef struct {
    tunnel line;
    VEC(slice) in_flight; /* From this end. */
    uint64_t put, taken;
    size_t parcels_sent, parcels_astray;
} line_end;

static void put_next(line_end *self) {
    tunnel_put(&self->line, PARCEL(KNOWLEDGE_FROM, knowledge_from, self->put++));
}

static void send_envelope(line_end *self) {
    buffer encoded = {0};
    tunnel_write(&self->line, (slice){0}, &encoded);
    vec_push(&self->in_flight, slice_copy(&test_memory, encoded.items, encoded.count));
    vec_free(&encoded);
}

static void deliver(line_end *from, line_end *to, size_t index) {
    const Wits__Envelope *envelope =
        envelope_read(&test_memory, from->in_flight.items[index], "it", &(error){{0}});
    REQUIRE(envelope);
    from->parcels_sent += envelope->n_parcels;
    for (size_t i = tunnel_take(&to->line, envelope); i < envelope->n_parcels; i++) {
        const Wits__Parcel *parcel =
            wire_decode(&test_memory, parcel, wire_slice(envelope->parcels[i]));
        to->parcels_astray += parcel->knowledge_from != to->taken++;
    }
}

static void lose_oldest(line_end *self) {
    slice *items = self->in_flight.items;
    memmove(items, items + 1, --self->in_flight.count * sizeof *items);
}

static void deliver_all(line_end *from, line_end *to) {
    for (size_t i = 0; i < from->in_flight.count; i++)
        deliver(from, to, i);
    from->in_flight.count = 0;
}

static void end_free(line_end *self) {
    tunnel_free(&self->line);
    vec_free(&self->in_flight);
}

static void take_troubled_step(line_end ends[2], random_stream *dice, double loss) {
    uint64_t side = random_below(dice, 2);
    line_end *from = &ends[side];
    line_end *to = &ends[1 - side];
    uint64_t roll = random_below(dice, 10);
    if (roll < 3) {
        put_next(from);
    } else if (roll < 6 || from->in_flight.count == 0) {
        send_envelope(from);
    } else if (roll == 6) { /* Out of turn, and again later. */
        deliver(from, to, random_below(dice, from->in_flight.count));
    } else {
        if (random_fraction(dice) >= loss)
            deliver(from, to, 0);
        lose_oldest(from);
    }
}

static bool survives_trouble(uint64_t seed) {
    random_stream dice = random_for(seed, "tunnel");
    double loss = random_fraction(&dice);
    line_end ends[2] = {0};
    for (int step = 0; step < TROUBLED_STEPS; step++)
        take_troubled_step(ends, &dice, loss);
    for (int turn = 0; turn < 2 * CALM_ROUNDS; turn++) {
        send_envelope(&ends[turn % 2]);
        deliver_all(&ends[turn % 2], &ends[1 - turn % 2]);
    }
    bool is_whole = true;
    for (int side = 0; side < 2; side++) {
        const line_end *each = &ends[side];
        is_whole &= each->put > 0 && ends[1 - side].taken == each->put &&
                    each->parcels_astray == 0 && each->line.kept_bytes == 0 &&
                    !tunnel_has_news(&each->line);
        end_free(&ends[side]);
    }
    return is_whole;
}

TEST(parcels_come_once_and_in_order_though_envelopes_are_lost_repeated_and_reordered) {
    uint64_t first_bad_seed = 0;
    for (uint64_t seed = 1; seed <= SEEDS && !first_bad_seed; seed++)
        first_bad_seed = survives_trouble(seed) ? 0 : seed;
    CHECK_NUMBER(first_bad_seed, 0);
}

TEST(one_gap_causes_one_retry_however_many_envelopes_follow_it) {
    enum { PARCELS = 10 };
    line_end near = {0};
    line_end far = {0};
    for (int i = 0; i < PARCELS; i++) {
        put_next(&near);
        send_envelope(&near);
    }
    lose_oldest(&near);
    while (near.in_flight.count > 0) {
        deliver(&near, &far, 0);
        lose_oldest(&near);
        send_envelope(&far);
        deliver_all(&far, &near);
        if (tunnel_has_news(&near.line))
            send_envelope(&near);
    }
    CHECK_NUMBER(far.taken, PARCELS);
    CHECK_NUMBER(near.parcels_sent, 2 * PARCELS - 1);
    end_free(&near);
    end_free(&far);
}

TEST(many_small_parcels_are_acknowledged_without_waiting_for_a_pulse) {
    line_end near = {0};
    line_end far = {0};
    for (int i = 0; i < TUNNEL_PARCELS_PER_RECEIPT; i++) {
        REQUIRE(!tunnel_has_news(&far.line));
        put_next(&near);
        send_envelope(&near);
        deliver_all(&near, &far);
    }
    CHECK(tunnel_has_news(&far.line));
    end_free(&near);
    end_free(&far);
}
