/* A whole agent: it greets whoever comes within earshot, and prints what it hears. */
#include <stdio.h>

#include <wits/agent.h>

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    (void)state;
    for (size_t i = 0; percept->company && i < percept->company->n_figures; i++) {
        const Wits__Figure *other = percept->company->figures[i];
        if (other->in_earshot)
            wits_set_text(agent, wits_say(agent, other->name, WITS__ACT__ACT_INFORM), "Hello!");
    }
    for (size_t i = 0; i < percept->n_messages; i++) {
        const Wits__Message *heard = percept->messages[i];
        if (heard->content_case == WITS__MESSAGE__CONTENT_TEXT)
            printf("%s heard %s say: %s\n", wits_name(agent), heard->sender, heard->text);
    }
    wits_set_finished(agent, true);
}

int main(void) {
    return wits_run(&(wits_agent_kind){.step = step}, NULL);
}
