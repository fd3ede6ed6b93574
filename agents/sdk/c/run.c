/* The SDK's shell: it carries frames between the broker and the host. */
#include <stdio.h>

#include "agents/sdk/c/host.h"
#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/net/link.h"

static void complain(const char *preface, const char *text) {
    buffer line = {0};
    text_add_printable(&line, text);
    fprintf(stderr, "%s%s\n", preface, buffer_text(&line));
    vec_free(&line);
}

static bool send_on_link(void *link, const Wits__ToBroker *frame, error *err) {
    return link_send(link, frame, err);
}

static bool serve(broker_link *link, agent_host *host, error *err) {
    arena memory = {0};
    bool well = true;
    while (well) {
        arena_reset(&memory);
        const Wits__FromBroker *frame = link_receive(link, &memory, err);
        if (frame && frame->kind_case == WITS__FROM_BROKER__KIND_END)
            break;
        if (frame && frame->kind_case == WITS__FROM_BROKER__KIND_REFUSAL)
            complain("the broker refused something: ", frame->refusal->detail);
        well = frame && host_handle(host, frame, send_on_link, link, err);
        fflush(stdout); /* The log must be whole if this process is killed. */
    }
    arena_free(&memory);
    return well;
}

int wits_run(const wits_agent_kind *kind, const wits_options *options) {
    wits_options chosen = options ? *options : (wits_options){0};
    Wits__Hello hello = WITS__HELLO__INIT;
    hello.agents = (char **)chosen.names;
    hello.n_agents = chosen.name_count;
    hello.snapshots = host_offers_snapshots(kind);
    hello.answers_early = hello.births = true;
    hello.recalls = kind->recall != NULL;
    arena memory = {0};
    error err;
    const Wits__Welcome *welcome;
    broker_link *link = link_open(chosen.broker, hello, &memory, &welcome, &err);
    agent_host *host = link ? host_new(kind, welcome) : NULL;
    if (host)
        host->clock = clock_rough_seconds;
    bool well = host && serve(link, host, &err);
    if (!well)
        complain("", err.message);
    host_destroy(host);
    link_close(link);
    arena_free(&memory);
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
