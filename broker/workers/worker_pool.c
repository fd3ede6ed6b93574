#include "broker/workers/worker_pool.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "broker/sockets/gate.h"
#include "broker/workers/tunnel.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/names.h"
#include "common/base/text.h"
#include "common/net/keys.h"
#include "common/storage/run_folder.h"

enum { UNSTEADY_MS = 3 * TUNNEL_PULSE_MS };

typedef struct {
    enum { WORKER_ARRIVING, WORKER_READY, WORKER_GONE } state;
    const char *name;
    buffer address; /* Of its latest connection. */
    tunnel line;
    uint32_t silent_ms, unpulsed_ms;
    size_t agents;
    bool runs_users_programs;
    uint32_t runnable, cores;
} worker;

typedef struct {
    uint32_t worker; /* NONE until it is placed. */
    Wits__Start *start;
    const char *log;
} placement;

struct worker_pool {
    const Wits__Plan *plan;
    router *socket;
    worker_pool_owner owner;
    names ids; /* Numbered like `workers`. */
    VEC(worker) workers;
    VEC(placement) placements; /* By ticket. */
    id_list unplaced;
    bool has_mustered, is_dismissed;
    uint32_t waited_ms;
    int knowledge;
    arena memory, envelope_memory;
    buffer encoded, address;
};

worker_pool *worker_pool_new(const Wits__Plan *plan, router *socket, worker_pool_owner owner) {
    worker_pool *self = memory_new(1, sizeof *self);
    *self = (worker_pool){plan, socket, owner,

                          .knowledge = open(plan->network->knowledge_path, O_RDONLY | O_CLOEXEC)};

    return self;
}

void worker_pool_destroy(worker_pool *self) {
    if (!self)
        return;
    vec_each (each, &self->workers) {
        vec_free(&each->address);
        tunnel_free(&each->line);
    }
    if (self->knowledge >= 0)
        close(self->knowledge);
    vec_free(&self->workers);
    vec_free(&self->unplaced);
    vec_free(&self->encoded);
    vec_free(&self->address);
    names_free(&self->ids);
    arena_free(&self->memory);
    arena_free(&self->envelope_memory);
    vec_free(&self->placements);
    free(self);
}

static void tell_core(const worker_pool *self, broker_event event) {
    self->owner.handle(self->owner.context, &event);
}

static uint32_t count_in_state(const worker_pool *self, unsigned state) {
    uint32_t count = 0;
    vec_each (each, &self->workers)
        count += each->state == state;
    return count;
}

uint32_t worker_pool_size(const worker_pool *self) {
    return (uint32_t)self->workers.count - count_in_state(self, WORKER_GONE);
}

bool worker_pool_has_mustered(const worker_pool *self) {
    return self->has_mustered;
}

void worker_pool_add_load(const worker_pool *self, broker_event *event) {
    vec_each (each, &self->workers) {
        if (each->state != WORKER_READY || each->cores == 0 ||
            (uint64_t)each->runnable * event->cores <= (uint64_t)event->runnable * each->cores)
            continue;
        event->runnable = each->runnable;
        event->cores = each->cores;
    }
}

static uint32_t least_loaded(const worker_pool *self) {
    uint32_t best = NONE;
    for (uint32_t i = 0; i < self->workers.count; i++)
        if (self->workers.items[i].state == WORKER_READY &&
            (best == NONE || self->workers.items[i].agents < self->workers.items[best].agents))
            best = i;
    return best;
}

static void place_processes(worker_pool *self) {
    self->has_mustered |= count_in_state(self, WORKER_READY) >= self->plan->network->workers;
    if (!self->has_mustered || least_loaded(self) == NONE)
        return;
    vec_each (ticket, &self->unplaced) {
        placement *placed = &self->placements.items[*ticket];
        if (placed->worker == NONE) {
            placed->worker = least_loaded(self);
            self->workers.items[placed->worker].agents += placed->start->agent_count;
        }
        worker *host = &self->workers.items[placed->worker];
        host->runs_users_programs |= placed->start->program && placed->start->program->n_command;
        tunnel_put(&host->line, PARCEL(START, start, placed->start));
    }
    self->unplaced.count = self->waited_ms = 0;
}

void worker_pool_start(worker_pool *self, const Wits__Start *start) {
    while (self->placements.count <= start->ticket)
        vec_push(&self->placements, (placement){.worker = NONE});
    placement *placed = &self->placements.items[start->ticket];
    placed->start = wire_copy(&self->memory, &start->base);
    placed->log = run_folder_log(&self->memory, self->plan->run_folder, "agent", start->agent);
    vec_push(&self->unplaced, start->ticket);
    place_processes(self);
}

void worker_pool_settle(worker_pool *self, Wits__Life *settled) {
    uint32_t index = self->placements.items[settled->ticket].worker;
    if (index != NONE && self->workers.items[index].state != WORKER_GONE)
        tunnel_put(&self->workers.items[index].line, PARCEL(SETTLED, settled, settled));
}

/* To the core, each of its processes has died. */
static void lose_worker(worker_pool *self, uint32_t index, const char *how) {
    worker *lost = &self->workers.items[index];
    lost->state = WORKER_GONE;
    tunnel_free(&lost->line);
    const char *news = arena_format(&self->memory, "%s %s", lost->name, how);
    if (self->is_dismissed && *how && lost->runs_users_programs)
        self->owner.tell_of_bad_stop(self->owner.context, news);
    if (self->is_dismissed)
        return;
    self->owner.tell_user(self->owner.context, news);
    Wits__Death death = WITS__DEATH__INIT;
    death.cause = arena_format(&self->memory, "was on %s, which %s", lost->name, how);
    for (; death.ticket < self->placements.count; death.ticket++) {
        placement *placed = &self->placements.items[death.ticket];
        if (placed->worker != index)
            continue;
        placed->worker = NONE;
        death.life = placed->start->life;
        tell_core(self, (broker_event){BROKER_DEATH, .death = &death});
    }
}

static void brief(worker_pool *self, uint32_t index, const char *host) {
    worker *come = &self->workers.items[index];
    come->name = arena_format(&self->memory, "worker %u (%.200s)", index + 1, host);
    struct stat status = {0};
    fstat(self->knowledge, &status);
    Wits__Briefing briefing = WITS__BRIEFING__INIT;
    briefing.knowledge_hash = self->plan->network->knowledge_hash;
    briefing.knowledge_size = (uint64_t)status.st_size;
    briefing.patience_ms = self->plan->network->patience_ms;
    briefing.exit_ms = self->plan->exit_ms;
    tunnel_put(&come->line, PARCEL(BRIEFING, briefing, &briefing));
}

static void send_knowledge(worker_pool *self, worker *to, uint64_t offset) {
    /* Small, since the pulses behind a piece must get through a slow link in time. */
    const size_t piece_bytes = MIB;
    uint8_t *piece = arena_take(&self->envelope_memory, piece_bytes);
    ssize_t size = pread(self->knowledge, piece, piece_bytes, (off_t)offset);
    if (size > 0)
        tunnel_put(&to->line,
                   PARCEL(KNOWLEDGE, knowledge, wire_bytes((slice){piece, (size_t)size})));
    else
        tell_core(self, (broker_event){BROKER_FAULT,
                                       .reason = "cannot read the knowledge base for a worker"});
    self->waited_ms = 0;
}

/* The core knows a carried peer by its worker's id and its address there. */
static void pass_on(worker_pool *self, uint32_t index, const Wits__Carried *carried) {
    self->address.count = 0;
    buffer_add(&self->address, names_text(&self->ids, index), WORKER_ID_BYTES);
    buffer_add(&self->address, carried->address.data, carried->address.len);
    broker_event event = {carried->disconnected  ? BROKER_DISCONNECTED
                          : carried->many_frames ? BROKER_MANY_FRAMES
                                                 : BROKER_FRAME,
                          buffer_slice(&self->address), .frame = wire_slice(carried->frame)};
    if (carried->oversized > FRAME_SOFT_LIMIT_BYTES)
        event.frame = (slice){NULL, carried->oversized};
    tell_core(self, event);
}

static bool holds(const worker_pool *self, uint32_t index, uint32_t ticket) {
    return ticket < self->placements.count && self->placements.items[ticket].worker == index;
}

/* Like any log, it may be lost when the disk is full. */
static void keep_output(const worker_pool *self, const Wits__Output *output) {
    int log = open(self->placements.items[output->ticket].log,
                   O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (log < 0)
        return;
    file_write_all(log, wire_slice(output->text));
    close(log);
}

static void take_death(worker_pool *self, const worker *from, Wits__Death death) {
    if (death.has_failed)
        self->owner.show_last_words(self->owner.context, self->placements.items[death.ticket].log);
    death.cause = arena_format(&self->envelope_memory, "on %s %s", from->name, death.cause);
    tell_core(self, (broker_event){BROKER_DEATH, .death = &death});
}

static void take_parcel(worker_pool *self, uint32_t index, const Wits__Parcel *parcel) {
    worker *from = &self->workers.items[index];
    switch (parcel->kind_case) {
    case WITS__PARCEL__KIND_CARRIED:
        pass_on(self, index, parcel->carried);
        break;
    case WITS__PARCEL__KIND_ARRIVAL:
        brief(self, index, parcel->arrival);
        break;
    case WITS__PARCEL__KIND_KNOWLEDGE_FROM:
        send_knowledge(self, from, parcel->knowledge_from);
        break;
    case WITS__PARCEL__KIND_READY:
        from->state = WORKER_READY;
        place_processes(self);
        break;
    case WITS__PARCEL__KIND_LAUNCHED:
        if (!parcel->launched->world && holds(self, index, parcel->launched->ticket))
            tell_core(self, (broker_event){BROKER_LAUNCHED, .launched = parcel->launched});
        break;
    case WITS__PARCEL__KIND_LOAD:
        from->runnable = parcel->load->runnable;
        from->cores = parcel->load->cores;
        break;
    case WITS__PARCEL__KIND_DEATH:
        if (!parcel->death->world && holds(self, index, parcel->death->ticket))
            take_death(self, from, *parcel->death);
        break;
    case WITS__PARCEL__KIND_OUTPUT:
        if (holds(self, index, parcel->output->ticket))
            keep_output(self, parcel->output);
        break;
    case WITS__PARCEL__KIND_FAREWELL:
        lose_worker(self, index,
                    self->is_dismissed && !*parcel->farewell
                        ? ""
                        : arena_format(&self->envelope_memory, "left: %s", parcel->farewell));
        break;
    default:
        break;
    }
}

static void send_refusal(worker_pool *self, slice address, const char *reason) {
    envelope_write_refusal(reason, &self->encoded);
    router_send(self->socket, address, buffer_slice(&self->encoded));
}

static bool enrol(worker_pool *self, slice address, slice key, error *err) {
    if (key.size != KEY_BYTES || !gate_enrol(self->plan->network, &self->memory, key))
        return fail(err, "all the workers that were launched have come, so their key is spent");
    envelope_write_enrolment(key, &self->encoded);
    router_send(self->socket, address, buffer_slice(&self->encoded));
    return true;
}

static bool vet(worker_pool *self, const broker_event *event, const Wits__Envelope *envelope,
                peer_user user, error *err) {
    const Wits__Network *network = self->plan->network;
    if (event->pass && event->pass->enrols)
        return enrol(self, event->address, wire_slice(envelope->enrolment), err);
    if (network->secret_key.len > 0 && !(event->pass && event->pass->worker))
        return fail(err, "its key is not among those of the workers");
    if (network->secret_key.len == 0 && user != PEER_THIS_USER)
        return fail(err, "it is another user's, and without keys only the run's own user can be "
                         "a worker; give the run --key and --allow");
    if (network->workers == 0)
        return fail(err, "this run takes no workers; start it with --workers");
    if (envelope->worker.len != WORKER_ID_BYTES)
        return fail(err, "the worker has no proper id");
    bool is_new = names_find_bytes(&self->ids, envelope->worker.data, WORKER_ID_BYTES) == NONE;
    return !is_new || (envelope->received == 0 && !self->is_dismissed) ||
           fail(err, "the worker came for another run than this; start it again");
}

void worker_pool_take(worker_pool *self, const broker_event *event, peer_user user) {
    if (self->plan->network->secret_key.len == 0 && user == PEER_UNKNOWN)
        return; /* Its connection has gone. A worker makes another, and sends the same again. */
    arena_reset(&self->envelope_memory);
    error err;
    const Wits__Envelope *envelope =
        envelope_read(&self->envelope_memory, event->frame, "a worker", &err);
    if (!envelope || !vet(self, event, envelope, user, &err)) {
        send_refusal(self, event->address, err.message);
        tell_core(self, (broker_event){BROKER_TURNED_AWAY, .reason = err.message});
        return;
    }
    if (event->pass && event->pass->enrols)
        return;
    uint32_t index = names_add_bytes(&self->ids, envelope->worker.data, WORKER_ID_BYTES);
    if (index == self->workers.count)
        vec_push(&self->workers, (worker){.name = "a worker"});
    worker *from = &self->workers.items[index];
    from->silent_ms = 0;
    from->address.count = 0;
    buffer_add(&from->address, event->address.bytes, event->address.size);
    size_t i = from->state == WORKER_GONE ? 0 : tunnel_take(&from->line, envelope);
    for (; i < envelope->n_parcels && from->state != WORKER_GONE; i++) {
        const Wits__Parcel *parcel =
            wire_read(&self->envelope_memory, parcel, wire_slice(envelope->parcels[i]), &err);
        if (parcel)
            take_parcel(self, index, parcel);
        else
            lose_worker(self, index, "sent something malformed");
    }
    if (from->state == WORKER_GONE)
        send_refusal(self, event->address, "the run has gone on without this worker");
}

bool worker_pool_carry(worker_pool *self, slice address, slice frame) {
    uint32_t index = address.size > WORKER_ID_BYTES
                         ? names_find_bytes(&self->ids, address.bytes, WORKER_ID_BYTES)
                         : NONE;
    if (index == NONE)
        return false;
    Wits__Carried carried = WITS__CARRIED__INIT;
    carried.address =
        wire_bytes((slice){address.bytes + WORKER_ID_BYTES, address.size - WORKER_ID_BYTES});
    carried.frame = wire_bytes(frame);
    if (self->workers.items[index].state != WORKER_GONE)
        tunnel_put(&self->workers.items[index].line, PARCEL(CARRIED, carried, &carried));
    return true;
}

void worker_pool_flush(worker_pool *self) {
    vec_each (each, &self->workers) {
        while (each->state != WORKER_GONE &&
               (tunnel_has_news(&each->line) || each->unpulsed_ms >= TUNNEL_PULSE_MS)) {
            tunnel_write(&each->line, (slice){0}, &self->encoded);
            router_send(self->socket, buffer_slice(&each->address), buffer_slice(&self->encoded));
            each->unpulsed_ms = 0;
        }
    }
}

static void give_up_waiting(worker_pool *self) {
    const Wits__Network *network = self->plan->network;
    error why;
    if (self->has_mustered)
        error_set(&why, "every worker was lost, and no other came within %g s",
                  network->arrival_ms / 1000.0);
    else
        error_set(&why, "%u of %u worker%s came within %g s", count_in_state(self, WORKER_READY),
                  network->workers, text_plural(network->workers), network->arrival_ms / 1000.0);
    if (!self->has_mustered && *network->launcher)
        error_append(&why,
                     "; logs/workers.log has what %s said, and if its job was still in the queue, "
                     "--wait gives it more time",
                     network->launcher);
    else if (!self->has_mustered)
        error_append(&why, "; start `wits worker` on each host, or give more time with --wait");
    tell_core(self, (broker_event){BROKER_FAULT, .reason = why.message});
}

void worker_pool_pass_time(worker_pool *self, uint32_t elapsed_ms) {
    uint32_t patience_ms = self->plan->network->patience_ms;
    for (uint32_t index = 0; index < self->workers.count; index++) {
        worker *each = &self->workers.items[index];
        each->unpulsed_ms += TUNNEL_PULSE_MS / 2; /* Also while the run's own time stands still. */
        each->silent_ms += elapsed_ms;
        if (each->state != WORKER_GONE && each->silent_ms >= patience_ms)
            lose_worker(self, index,
                        arena_format(&self->memory, "was silent for %g s", patience_ms / 1000.0));
    }
    self->waited_ms += self->unplaced.count > 0 ? elapsed_ms : 0;
    if (self->waited_ms >= self->plan->network->arrival_ms && !self->is_dismissed)
        give_up_waiting(self);
}

bool worker_pool_is_steady(const worker_pool *self) {
    vec_each (each, &self->workers)
        if (each->state == WORKER_READY && each->silent_ms >= UNSTEADY_MS)
            return false;
    return self->unplaced.count == 0;
}

void worker_pool_dismiss(worker_pool *self, const Wits__Closing *closing) {
    Wits__Dismissal dismissal = WITS__DISMISSAL__INIT;
    dismissal.reason = closing->reason;
    self->is_dismissed = true;
    self->unplaced.count = 0;
    vec_each (each, &self->workers)
        if (each->state != WORKER_GONE)
            tunnel_put(&each->line, PARCEL(DISMISSAL, dismissal, &dismissal));
}

void worker_pool_abandon(worker_pool *self) {
    for (uint32_t index = 0; index < self->workers.count; index++)
        if (self->workers.items[index].state != WORKER_GONE)
            lose_worker(self, index, "was left before its agents had exited");
}
