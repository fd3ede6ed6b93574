"""Speech acts, dicts, alarms, services and coroutines, from every SDK."""

import typing

import pytest
from harness import CONFIGS, ROOT, Run, play, result_after_kills, wits
from programs import c, in_a_den, javascript, python, remarks
from wits import Act

HAULAGE = CONFIGS / "haulage.yaml"
FIPA = """accept proposal, agree, cancel, cfp, confirm, disconfirm, failure, inform, inform if,
    inform ref, not understood, propagate, propose, proxy, query if, query ref, refuse,
    reject proposal, request, request when, request whenever, subscribe"""


def test_a_manager_takes_the_cheapest_of_five_bids_in_under_35_lines():
    assert len((ROOT / "agents/examples/haulage.py").read_text().splitlines()) < 35
    run = Run(HAULAGE)
    mail = run.log("mail")
    for call in (each for each in mail if each["act"] == "cfp"):
        said = [each for each in mail if each["conversation"] == call["conversation"]]
        bids = {each["agent"]: each["json"]["price"] for each in said if each["act"] == "propose"}
        (winner,) = (each["to"] for each in said if each["act"] == "accept proposal")
        assert len(bids) == 5 and bids[winner] == min(bids.values())
        assert (said[-1]["agent"], said[-1]["text"]) == (winner, "delivered")
    assert Run(HAULAGE, "--per-process=3").digest == run.digest
    grouped = wits("log", run.folder, "--conversations").stdout.splitlines()
    assert grouped[0] == "manager/1" and '(cfp): {"tons": 3}, in manager/1, to be' in grouped[1]
    alone = wits("log", run.folder, "--conversation=manager/1").stdout.splitlines()
    assert alone == grouped[1 : len(alone) + 1] and len(alone) == 12


def test_coroutines_and_alarms_survive_kills_and_a_resume():
    whole = Run(HAULAGE).digest
    result = result_after_kills(HAULAGE, "--pace=20", seed=1)
    assert result["restarts"] > 0 and result["digest"] == whole and not result["diverged"]
    cut = Run(HAULAGE, "--ticks=8", "--set=snapshots=1", "--set=expect=[]")
    assert whole in wits("resume", cut.folder, "--ticks=1000").stdout


def test_one_conversation_in_three_languages_has_one_digest():
    programs = [
        python(
            "a.py",
            """
            async def main(self):
                await self.ask({"b": [1.0, 0.1, "é😀"], "a": {"z": None, "y": True}}, to="bob",
                               act="query if", within=7)
            """,
        ),
        javascript(
            "a.mjs",
            """async main() {
              const content = { a: { y: true, z: null }, b: [1, 0.1, "é😀"] };
              await this.ask("bob", content, { act: Act.QUERY_IF, within: 7 });
            }""",
        ),
        c(
            "a",
            r"""
            wits_set_finished(agent, !percept->joined && percept->n_messages > 0);
            if (!percept->joined) return;
            Wits__Message *sent = wits_mail(agent, "bob", WITS__ACT__ACT_QUERY_IF);
            wits_set_json(agent, sent,
                          "{ \"b\": [1e0, 0.10, \"\\u00e9😀\"], \"a\": {\"z\":null,\"y\":true}}");
            wits_open_conversation(agent, sent, 7);""",
        ),
    ]
    runs = [in_a_den(ann=f"run: {program}", bob="") for program in programs]
    assert len({run.digest for run in runs}) == 1
    asked, answer = runs[0].log("mail")
    assert asked["json"] == {"a": {"y": True, "z": None}, "b": [1, 0.1, "é😀"]}
    assert (asked["reply_by"], answer["act"]) == (7, "not understood")


def test_every_act_of_fipa_arrives_as_itself():
    acts = [" ".join(act.split()) for act in FIPA.split(",")]
    assert len(acts) == 22 and set(acts) < set(typing.get_args(Act))
    sender = f"""
        def step(self, percept):
            for act in {acts} if percept.joined else []:
                self.mail(to="bob", act=act)
            for message in percept.messages:
                self.note(message.act)
    """
    echo = "step({messages}) { for (const m of messages) this.reply(m, '', {act: m.act}); }"
    run = in_a_den(ann=f"run: {python('a.py', sender)}", bob=f"run: {javascript('b.mjs', echo)}")
    assert remarks(run) == [f"2 ann: {act}" for act in acts]


ALARMS = {
    python: """
        def step(self, percept):
            if percept.joined:
                for name, tick in [("tea", 9), ("egg", 3), ("bus", 9), ("nap", 5), ("egg", 4)]:
                    self.set_alarm(name, tick)
                self.cancel_alarm("nap")
                self.wake_at(7)
            self.note(f"[{' '.join(percept.alarms)}]")
    """,
    javascript: """step({ joined, alarms }) {
        if (joined) {
          for (const [name, tick] of [["tea", 9], ["egg", 3], ["bus", 9], ["nap", 5], ["egg", 4]])
            this.setAlarm(name, tick);
          this.cancelAlarm("nap");
          this.wakeAt(7);
        }
        this.note(`[${alarms.join(" ")}]`);
    }""",
    c: r"""
        const char *names[] = {"tea", "egg", "bus", "nap", "egg", "nap"};
        for (int i = 0; percept->joined && i < 6; i++)
            wits_set_alarm(agent, names[i], (int[]){9, 3, 9, 5, 4, 0}[i]);
        if (percept->joined) wits_wake_at(agent, 7);
        Wits__Note *note = wits_note(agent);
        note->change_case = WITS__NOTE__CHANGE_REMARK;
        note->remark = wits_allocate(agent, 99);
        size_t n = percept->n_alarms;
        sprintf(note->remark, "[%s%s%s]", n ? percept->alarms[0] : "", n > 1 ? " " : "",
                          n > 1 ? percept->alarms[1] : "");""",
}


@pytest.mark.parametrize("language", ALARMS)
def test_several_alarms_ring_each_at_its_tick_also_after_a_resume(language):
    program = language("a.mjs" if language is javascript else "a", ALARMS[language])
    run = in_a_den(ticks=6, ann=f"run: {program}")
    wits("resume", run.folder, "--ticks=20")
    assert remarks(run) == ["0 ann: []", "4 ann: [egg]", "7 ann: []", "9 ann: [bus tea]"]


# Limit: Alarms; services looked up in one turn
@pytest.mark.parametrize(("alarms", "services"), [(1000, 256), (1001, 1), (1, 257)])
def test_the_limits_of_alarms_and_look_ups(alarms, services):
    body = f"""
        def step(self, percept):
            self.note(str(len(percept.alarms)))
            if percept.joined:
                for n in range({alarms}):
                    self.set_alarm(str(n), 3)
                return schema.Decision(look_up=map(str, range({services})))
    """
    run = in_a_den(ann=f"run: {python('a.py', body)}")
    is_within = (alarms, services) == (1000, 256)
    assert ("3 ann: 1000" in remarks(run)) == is_within == (run.result["refusals"] == 0)


WAITS = {
    python: """
        async def main(self):
            self.note(str(await self.look_up("tea")).replace("'", '"').replace(" ", ""))
            slow, lost = (self.begin(self.ask("?", to=to, within=5)) for to in ("mute", "nobody"))
            self.note(f"bounced {await lost is None}".lower())
            self.note(f"late {await slow is None}".lower())
            self.note((await self.do("wait", ticks=2)).verb)
            self.mail({"n": 1}, to="ann")
            await self.sleep(3)
            self.note(str((await self.receive(sender="ann", within=0)).content["n"]))
            self.note(str(len(await self.call_for_bids("?", to=["bob", "nobody"], within=9))))
    """,
    javascript: """async main() {
        this.note(JSON.stringify(await this.lookUp("tea")));
        const ask = async (to, what) =>
          this.note(`${what} ${(await this.ask(to, "?", { within: 5 })) === undefined}`);
        await Promise.all([ask("mute", "late"), ask("nobody", "bounced")]);
        await new Promise((resolve) => setTimeout(resolve, 30));
        this.note((await this.do("wait", { ticks: 2 })).verb);
        this.mail("ann", { n: 1 });
        await this.sleep(3);
        this.note(String(contentOf(await this.receive({ sender: "ann", within: 0 })).n));
        this.note(`${(await this.callForBids("?", { to: ["bob", "nobody"], within: 9 })).length}`);
    }""",
}


@pytest.mark.parametrize("language", WAITS)
def test_what_a_coroutine_can_await(language):
    mute = python("m.py", "\ndef step(self, percept): self.offer('tea'); self.finish()")
    program = language("a.mjs" if language is javascript else "a.py", WAITS[language])
    run = in_a_den(ann=f"run: {program}", mute=f"run: {mute}", bob="offers: [tea, ale]")
    assert [line for line in remarks(run) if "ann:" in line] == [
        '1 ann: ["bob","mute"]',
        "2 ann: bounced true",
        "6 ann: late true",
        "8 ann: wait",
        "11 ann: 1",
        "13 ann: 0",
    ]
    assert run.result["ending"] == "all finished"


PORTERS = """
    places: {{hall: , shed: {{doors: [hall]}}, loft: {{doors: [shed]}}}}
    objects: [{{type: crate, name: crate, in: shed}}]
    agents:
      near: {{in: shed, offers: [porter], knows: {{places: all}}}}
      far: {{in: loft, offers: [porter], knows: {{places: all}}, tasks: [wait: 99]}}
      ann: {{in: hall, {}}}
"""
MANAGERS = {
    python: """
        async def main(self):
            work = schema.Commission(task=schema.Task(fetch="crate"), place="hall")
            bids = await self.call_for_bids(work, service="porter")
            done = await self.award(min(bids, key=lambda bid: bid.content.ticks), bids)
            self.note(f"{len(bids)} {done.sender}")
    """,
    javascript: """async main() {
        const value = { task: { kind: { case: "fetch", value: "crate" } }, place: "hall" };
        const bids = await this.callForBids({ case: "commission", value }, { service: "porter" });
        bids.sort((a, b) => Number(contentOf(a).ticks - contentOf(b).ticks));
        this.note(`${bids.length} ${(await this.award(bids[0], bids)).sender}`);
    }""",
}
BIDDERS = {
    python: """
        async def main(self):
            call = await self.receive(act="cfp")
            self.reply(call, schema.Bid(ticks=call.reply_by - self.tick), act="propose")
            order = await self.receive(conversation=call.conversation)
            self.reply(order, f"no {order.content.task.fetch} was needed")
    """,
    javascript: """async main() {
        const call = await this.receive({ act: Act.CFP });
        this.reply(call, { case: "bid", value: { ticks: 2 } }, { act: Act.PROPOSE });
        const order = await this.receive({ conversation: call.conversation });
        this.reply(order, `no ${contentOf(order).task.kind.value} was needed`);
    }""",
}


@pytest.mark.parametrize("language", MANAGERS)
def test_a_program_has_built_in_agents_bid_and_work(language):
    program = language("a.mjs" if language is javascript else "a.py", MANAGERS[language])
    run = play(PORTERS.format(f"run: {program}"), "--set=expect=inside(crate, hall)")
    assert any(line.endswith("ann: 2 near") for line in remarks(run))


@pytest.mark.parametrize("language", BIDDERS)
def test_a_program_wins_a_built_in_agents_contract(language):
    program = language("a.mjs" if language is javascript else "a.py", BIDDERS[language])
    scenario = PORTERS.format("tasks: [{request: {fetch: crate}, to: {offers: porter}}]")
    run = play(f"{scenario}      pat: {{in: hall, offers: [porter], run: {program}}}")
    assert run.log("done", "ann")[0]["detail"] == "pat has done it: no crate was needed"


@pytest.mark.parametrize(
    ("language", "body", "complaint"),
    [
        (python, "\npass", "needs a `step`, or an `async def main`"),
        (python, "\nasync def main(self): await self.sleep(2); 1 / 0", "ann failed at tick 2"),
        (python, "\nasync def main(self): await self.receive(act='cpf')", "no speech act"),
        (python, "\nasync def main(self): self.say({'a': {1}})", "cannot hold {1}"),
        (python, "\ndef step(self, _): self.say({'a': [2**63]})", "send it as text"),
        (python, "\nasync def main(self): await asyncio.sleep(1)", "use asyncio in an `async"),
        (python, "\nasync def main(self): ...\nasync def stop(self): ...", "cannot be async"),
        (javascript, "", "needs a `step`, or an `async main`"),
        (javascript, "async main() { await this.sleep(2); null.x; }", "ann failed at tick 2"),
        (javascript, "async step() { await this.sleep(2); }", "a step cannot wait"),
        (javascript, "step() { this.say({ a: NaN }); }", "nothing that JSON has"),
    ],
)
def test_a_mistake_is_explained(language, body, complaint):
    program = language("a.mjs" if language is javascript else "a.py", body)
    assert complaint in in_a_den("--set=restarts=0", ann=f"run: {program}", status=1).stderr


def test_json_that_is_no_object_bounces():
    body = """
        def step(self, percept):
            if percept.joined:
                return schema.Decision(messages=[schema.Message(json=t) for t in ("[]", "{", "{}")])
    """
    run = in_a_den(ann=f"run: {python('a.py', body)}")
    assert [entry["cause"] for entry in run.log("bounce")] == ["bad json"] * 2


REVISED = {
    python: "\ndef step(self, _): self.report('sum', self.parameters['a'] + self.settings['b'])",
    javascript: "step() { this.report('sum', this.parameters().a + this.settings.b); }",
    c: """const char *b = strchr(wits_settings(agent), ':') + 1;
          wits_report(agent, "sum", wits_parameter(agent, "a", 0) + atoi(b));""",
}


@pytest.mark.parametrize("language", REVISED)
def test_a_program_sees_parameters_and_settings_change(language):
    program = language("a.mjs" if language is javascript else "a.py", REVISED[language])
    changes = "[{tick: 2, set: {parameters.a: 2}}, {tick: 3, set: {agents.ann.settings.b: 20}}]"
    options = ["--set=parameters={a: 1}", f"--set=changes={changes}"]
    run = in_a_den(*options, ticks=5, ann=f"wake: every tick, settings: {{b: 10}}, run: {program}")
    assert [entry["value"] for entry in run.log("report")] == [11, 11, 12, 22, 22]
