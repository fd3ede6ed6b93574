/* What workers send, into the broker's worker pool: whole envelopes, and parcels in sound ones. */
#include "../script.h"
#include "broker/workers/tunnel.h"
#include "broker/workers/worker_pool.h"

enum { SEND_PARCEL, SEND_ENVELOPE, PASS_TIME, DISMISS, STEP_KINDS };
enum { WORKERS = 2, TICKETS = 3, PATIENCE_MS = 200 };
static const ProtobufCMessageDescriptor *const payload_types[STEP_KINDS] = {
    [SEND_PARCEL] = &wits__parcel__descriptor, [SEND_ENVELOPE] = &wits__envelope__descriptor};

typedef struct {
    worker_pool *workers;
    tunnel lines[WORKERS];
} harbour;

static void order_start(worker_pool *workers, uint32_t ticket) {
    Wits__Start start = WITS__START__INIT;
    start.ticket = ticket;
    worker_pool_start(workers, &start);
}

/* As the core would, it answers each frame and restarts each process. */
static void handle(void *context, const broker_event *event) {
    worker_pool *workers = ((harbour *)context)->workers;
    if (event->kind == BROKER_FRAME)
        worker_pool_carry(workers, event->address, text_slice("an answer"));
    if (event->kind != BROKER_DEATH)
        return;
    fuzz_require(!event->death->world && event->death->ticket < TICKETS,
                 "a worker reports only the deaths of agents", event->death->cause);
    order_start(workers, event->death->ticket);
}

static void ignore(void *context, const char *text) {
    (void)context, (void)text;
}

static Wits__Plan *make_plan(void) {
    Wits__Plan *plan = wire_new(&fuzz_memory, plan);
    plan->network = wire_new(&fuzz_memory, network);
    plan->network->workers = 1;
    plan->run_folder = wire_text(fuzz_path(""));
    plan->network->patience_ms = plan->network->arrival_ms = PATIENCE_MS;
    plan->network->knowledge_path = wire_text(fuzz_write("base", text_slice("knowledge")));
    for (int i = 0; i < TICKETS; i++) {
        Wits__Ticket *ticket = wire_new(&fuzz_memory, ticket);

        wire_append(&fuzz_memory, plan, tickets, ticket);
    }
    return plan;
}

static void take_step(harbour *self, script_step step) {
    uint8_t id[WORKER_ID_BYTES] = {step.who % WORKERS};
    buffer frame = {0};
    const Wits__Parcel *parcel =
        step.kind == SEND_PARCEL ? wire_decode(&fuzz_memory, parcel, step.payload) : NULL;
    if (parcel) {
        tunnel_put(&self->lines[*id], parcel);
        tunnel_write(&self->lines[*id], (slice){id, sizeof id}, &frame);
    } else if (step.kind == SEND_ENVELOPE) {
        tunnel_write(&(tunnel){0}, (slice){id, sizeof id}, &frame);
        buffer_add(&frame, step.payload.bytes, step.payload.size); /* Later fields win. */
    } else if (step.kind == PASS_TIME) {
        worker_pool_pass_time(self->workers, step.who);
    } else if (step.kind == DISMISS) {
        worker_pool_dismiss(self->workers, &(Wits__Closing)WITS__CLOSING__INIT);
    }
    if (frame.count > 0)
        worker_pool_take(self->workers,
                         &(broker_event){BROKER_FRAME, {id, 1}, .frame = buffer_slice(&frame)},
                         PEER_THIS_USER);
    worker_pool_flush(self->workers);
    vec_free(&frame);
}

/* Nobody connects to it. It is kept, since its threads cost more than an input does. */
static router *idle_socket(void) {
    static router *socket;
    error err;
    if (!socket)
        socket = router_open(arena_format(&fuzz_memory, "ipc://%s", fuzz_path("socket")), &err);
    fuzz_require(socket != NULL, "a socket opens", socket ? "" : err.message);
    return socket;
}

static void run(slice input) {
    harbour self = {0};
    self.workers = worker_pool_new(make_plan(), idle_socket(),
                                   (worker_pool_owner){&self, handle, ignore, ignore, ignore});
    for (uint32_t ticket = 0; ticket < TICKETS; ticket++)
        order_start(self.workers, ticket);
    for (script_step step; script_next(&input, &step);)
        take_step(&self, step);
    for (int i = 0; i < WORKERS; i++)
        tunnel_free(&self.lines[i]);
    worker_pool_destroy(self.workers);
}

static void make_seeds(void) {
    Wits__Carried carried = WITS__CARRIED__INIT;
    carried.address = carried.frame = wire_bytes(text_slice("ann"));
    Wits__Output output = WITS__OUTPUT__INIT;
    output.text = carried.frame;
    Wits__Death death = WITS__DEATH__INIT;
    const Wits__Parcel *parcels[] = {PARCEL(ARRIVAL, arrival, wire_text("one")),
                                     PARCEL(KNOWLEDGE_FROM, knowledge_from, 0),
                                     PARCEL(READY, ready, true),
                                     PARCEL(CARRIED, carried, &carried),
                                     PARCEL(OUTPUT, output, &output),
                                     PARCEL(DEATH, death, &death),
                                     PARCEL(FAREWELL, farewell, wire_text("tired"))};
    buffer script = {0};
    for (size_t i = 0; i < COUNT_OF(parcels) * WORKERS; i++) {
        script_add_message(&script, SEND_PARCEL, i % WORKERS, &parcels[i / WORKERS]->base);
        script_add(&script, (script_step){SEND_ENVELOPE, .who = i % WORKERS});
        script_add(&script, (script_step){PASS_TIME, .who = 1});
    }
    script_add(&script, (script_step){.kind = DISMISS});
    fuzz_sow(buffer_slice(&script));
    vec_free(&script);
}

const fuzz_target envelope_target = {"envelope", run, make_seeds, payload_types, STEP_KINDS};
