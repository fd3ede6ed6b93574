"""The JavaScript SDK, in real processes. Run `npm ci` in agents/ first."""

import contextlib
import json
import os
import re
import select
import shutil
import struct
import subprocess
import textwrap
from pathlib import Path

import pytest
import zmq
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from harness import BUILD, PATIENCE_SECONDS, ROOT, play, wits, write

AGENTS = ROOT / "agents"
SDK = AGENTS / "sdk/js"
EXAMPLES = AGENTS / "examples"
WHOLE_ENVIRONMENT = dict(os.environ)


@pytest.fixture(autouse=True)
def without_certificates(monkeypatch):
    """Where these are set, Node parses them at every start. Only npm needs them."""
    monkeypatch.delenv("NODE_EXTRA_CA_CERTS", raising=False)


def call(*command, status=0, **options):
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def example(name):
    return json.dumps(["node", str(EXAMPLES / f"{name}.mjs")])


def agent(body, options="{}"):
    """Writes a program around the body of a class, and gives the command that runs it."""
    if not Path("node_modules").exists():
        Path("node_modules").symlink_to(AGENTS / "node_modules")
    head = 'import { Act, Agent, BounceCause, run, Source } from "wits-agent";\n'
    write(
        f"{head}await run(class extends Agent {{{textwrap.dedent(body)}}}, {options});", "agent.mjs"
    )
    return ["node", "agent.mjs"]


def printed(run, name):
    return run.output_of(name).splitlines()


# The package


def test_the_generated_code_is_in_step_with_the_schemas():
    def contents(folder):
        return {path.name: path.read_text() for path in Path(folder).glob("wits/*")}

    call("node", SDK / "scripts/generate.mjs", "fresh")
    assert "wire_pb.ts" in contents("fresh")
    assert contents(SDK / "src/generated") == contents("fresh"), "run `npm run generate` in agents/"


def test_the_package_has_the_version_of_wits_and_its_lock_names_no_registry():
    version = json.loads((SDK / "package.json").read_text())["version"]
    assert version in wits("--version").stdout.split()
    locked = json.loads((AGENTS / "package-lock.json").read_text())["packages"].values()
    assert [entry["resolved"] for entry in locked if "resolved" in entry] == ["sdk/js"]


def test_the_packed_sdk_runs_an_example_and_the_manual_outside_the_checkout():
    write("{}", "package.json")
    call("npm", "pack", "--ignore-scripts", "--pack-destination", Path.cwd(), cwd=SDK)
    [package] = Path.cwd().glob("*.tgz")
    call(
        "npm",
        "install",
        "--prefer-offline",
        "--no-audit",
        "--no-fund",
        package,
        env=WHOLE_ENVIRONMENT,
    )
    assert not Path("node_modules/wits-agent").is_symlink()

    manual = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/javascript.md").read_text(), re.S)
    )
    write(manual["js"], "grabber.mjs")
    assert len(play(manual["yaml"]).log("take", "gus")) == 2

    misuse = """
        import type { Agent } from "wits-agent";
        // @ts-expect-error
        export const misspelt = (agent: Agent) => agent.act("wait", { tiks: 1 });
        // @ts-expect-error
        export const mixed = (agent: Agent) => agent.say({ case: "where", value: "cup" });
    """
    sources = write(manual["ts"], "asker.mts"), write(misuse, "misuse.mts")
    strict = "--strict", "--module", "nodenext", "--lib", "es2022,webworker", "--skipLibCheck"
    call(AGENTS / "node_modules/.bin/tsc", *strict, *sources)
    shutil.copy(EXAMPLES / "greeter.mjs", ".")
    run = play("""
        places: {kitchen: }
        objects: {type: cup, name: mug, in: kitchen}
        agents:
          ann: {in: kitchen}
          asker: {in: kitchen, run: [node, asker.mjs], settings: {wants: cup}}
          greeter: {in: kitchen, run: [node, greeter.mjs], count: 2}
    """)
    assert printed(run, "asker") == ["mug kitchen"]
    assert "greeter_1 heard greeter_2 say: Hello!" in printed(run, "greeter_1")


# The examples


def test_the_rambler_gives_the_digest_of_the_c_one_however_it_is_packed():
    def digest(command, *options):
        scenario = f"""
            places: {{hall: , "café": {{count: 4, doors: [hall]}}}}
            agents: {{"zoë": {{in: hall, count: 3, run: {command}}}}}
        """
        run = play(scenario, "--seed", 7, *options)
        assert run.log("say") and len(run.log("enter")) > 10
        return run.digest

    in_c = digest([str(BUILD / "wits-rambler")])
    assert digest(example("rambler"), "--per-process", 2) == in_c


def test_the_rambler_conforms():
    assert "conforms" in wits("conform", "--", "node", EXAMPLES / "rambler.mjs").stdout


def test_the_fetcher_passes_a_false_tip_and_opens_what_it_must():
    teller = agent("""
        step({ joined }) {
          const sightings = ["nowhere", "attic", "store"].map((name) => (
            { thing: "key", type: "key", place: { name } }
          ));
          if (joined) this.say({ case: "sightings", value: { sightings } });
          this.finish();
        }
    """)
    run = play(f"""
        places: {{hall: , attic: {{doors: [hall]}}, store: {{doors: [hall]}}}}
        objects:
          - {{type: crate, in: store, count: 12, size: 2}}
          - {{type: box, in: [attic, store], count: 2, lid: closed}}
          - {{type: chest, name: chest, in: store, lid: closed}}
          - {{type: tin, name: tin, in: chest, lid: closed}}
          - {{type: key, name: key, in: tin}}
          - {{type: key, name: spare, in: store}}
        agents:
          teller: {{in: hall, run: {teller}}}
          fetcher: {{in: hall, run: {example("fetcher")}}}
        expect:
          - inside(key, hall), \\+ holding(_, key), inside(spare, store)
    """)
    assert run.rooms_entered("fetcher") == ["attic", "hall", "store", "hall"]
    [joining], [putting] = run.log("join", "fetcher"), run.log("put", "fetcher")
    assert putting["at"] == joining["at"] and run.result["ticks"] < 1000


# The protocol, in runs


def test_mail_topics_bounces_the_directory_and_alarms():
    command = agent("""
        start() { this.subscribe("news"); }
        async step({ messages, bounces, directory }) {
          await new Promise(setImmediate);
          const log = (...words) => console.log(this.tick, this.name, ...words);
          if (this.tick === 0 && this.name === "a_1") {
            const bytes = Uint8Array.of(0, 255);
            this.mail("a_2", bytes, { act: Act.QUERY, conversation: "talk" });
            bytes.fill(1);
            this.publish("news", "héllo 🙂");
            this.lost = this.mail("nobody");
            this.askDirectory();
            this.wakeAt(9);
          }
          for (const heard of messages) {
            log(heard.sender, Act[heard.act], `${heard.content.value}/${heard.conversation}`);
            if (heard.act === Act.QUERY) this.reply(heard, "yes", { act: Act.AGREE });
            this.unsubscribe("news");
          }
          if (this.tick === 9) this.lost = this.publish("news", "again");
          for (const { cause, messageId } of bounces)
            log(BounceCause[cause], messageId === this.lost);
          if (directory) log(`${directory.agents} ${directory.topics}`);
          this.finish(this.name !== "a_1" || this.tick > 9);
        }
        stop() { console.log(this.name, "stops"); }
    """)
    scenario = f"{{places: {{hall: }}, agents: {{a: {{in: hall, count: 2, run: {command}}}}}}}"
    assert printed(play(scenario, "--per-process", 2), "a_1") == [
        "1 a_1 UNKNOWN_NAME true",
        "1 a_1 a_1,a_2 news",
        "1 a_2 a_1 QUERY 0,255/talk",
        "1 a_2 a_1 INFORM héllo 🙂/",
        "2 a_1 a_2 AGREE yes/talk",
        "10 a_1 NO_SUBSCRIBER true",
        "a_1 stops",
        "a_2 stops",
    ]


def test_agents_in_one_process_share_neither_settings_nor_a_changed_profile():
    command = agent("""
        step() {
          const wasChanged = Reflect.set(this.profile.places[0], "name", "");
          console.log(JSON.stringify(this.settings), wasChanged);
          this.settings.list.push(this.name);
          this.finish();
        }
    """)
    scenario = f"""
        places: {{hall: }}
        agents:
          a:
            in: hall
            count: 2
            knows: {{places: all}}
            run: {command}
            settings: {{list: [1, 2.5, no, true], deep: {{empty: }}}}
    """
    line = '{"list":[1,2.5,"no",true],"deep":{"empty":null}} false'
    assert printed(play(scenario, "--per-process", 2), "a_1") == [line, line]


def test_sensations_arrive_and_notes_reach_the_mind():
    command = agent("""
        step({ joined, things, sensing, outcome }) {
          if (joined) {
            this.seen = this.note({ case: "thing", value: things[0] }, { source: Source.SEEN });
            this.act("taste", things[0].name);
          }
          for (const { stream, token } of sensing?.started ?? [])
            console.log(this.note(`${stream} is ${token}`, { causes: [this.seen] }));
          if (outcome) this.finish();
        }
    """)
    run = play(f"""
        places: {{garden: }}
        objects: {{type: fig, name: fig, in: garden, sensations: {{taste: sweet}}}}
        agents: {{ann: {{in: garden, run: {command}}}}}
    """)
    assert printed(run, "ann") == ["2n"]
    assert "notes: taste is sweet" in wits("log", run.folder, "--all").stdout
    assert run.mind("ann")["things"]["fig"]["source"] == "seen"


def test_a_lesson_from_a_c_instructor_is_passed_on_to_a_c_learner():
    command = agent("""
        step({ messages }) {
          for (const heard of messages.filter(({ to }) => to === this.name)) {
            const { case: kind, value } = heard.content;
            if (kind === "invitation") {
              this.reply(heard, undefined, { act: Act.AGREE });
              this.reply(heard);
            } else if (kind === "lesson") {
              this.reply(heard, { case: "verdict", value: { status: 1 } }, { act: Act.AGREE });
              this.say(heard.content, { to: "child", act: Act.EXPLAIN, conversation: "again" });
            } else if (kind === "verdict") {
              console.log(heard.sender, value.reason);
              this.finish();
            }
          }
        }
    """)
    write("dirty(X) :- type(X, cup), state(X, used).", "chores.pl")
    run = play(f"""
        places: {{kitchen: }}
        objects: {{type: cup, name: mug, in: kitchen, attributes: {{state: used}}}}
        agents:
          parent: {{in: kitchen, theory: chores.pl, tasks: [{{teach: dirty(mug), to: relay}}]}}
          relay: {{in: kitchen, run: {command}}}
          child: {{in: kitchen}}
    """)
    assert printed(run, "relay") == ["child learned"]
    [learned] = run.log("learn", "child")
    assert "state(A,used)" in learned["rule"]


def test_an_exception_names_the_agent_the_tick_and_the_line():
    command = agent("""
        step() {
          if (this.name === "a_2" && this.tick === 3) this.nothing.here();
          this.wakeAt(this.tick + 3);
        }
    """)
    scenario = f"{{places: {{hall: }}, agents: {{a: {{in: hall, count: 3, run: {command}}}}}}}"
    stderr = wits("run", write(scenario), "--per-process", 3, status=1).stderr
    assert re.search(r"a_2 failed at tick 3:\nTypeError: .*\n +at .*agent\.mjs:4:", stderr), stderr


# The protocol, against a broker that the test plays


@pytest.fixture(scope="module")
def wire(tmp_path_factory):
    """Gives the class of a message, by its name."""
    compiled = tmp_path_factory.mktemp("schemas") / "all"
    schemas = "wits/wire.proto", "wits/turn.proto"
    call("protoc", "--include_imports", f"-o{compiled}", *schemas, cwd=ROOT / "schemas")
    pool = descriptor_pool.DescriptorPool()
    files = descriptor_pb2.FileDescriptorSet.FromString(compiled.read_bytes()).file
    for file in files:
        pool.Add(file)
    return lambda name: message_factory.GetMessageClass(pool.FindMessageTypeByName(f"wits.{name}"))


class Broker:
    """Starts one agent process, and has heard its hello."""

    def __init__(self, wire, cleanup, body, lifeline=None, options="{}"):
        self.wire = wire
        self.socket = cleanup.enter_context(zmq.Context.instance().socket(zmq.ROUTER))
        self.socket.linger, self.socket.rcvtimeo = 1000, PATIENCE_SECONDS * 1000
        self.socket.bind("tcp://127.0.0.1:*")
        given = {"WITS_BROKER": self.socket.last_endpoint.decode(), "WITS_TOKEN": "open"}
        if lifeline:
            given["WITS_LIFELINE"] = str(lifeline)
        process = subprocess.Popen(
            agent(body, options),
            env=os.environ | given,
            pass_fds=[lifeline] if lifeline else [],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.process = cleanup.enter_context(process)
        cleanup.callback(process.kill)
        self.hello = self.receive().hello

    def receive(self):
        self.peer, frame = self.socket.recv_multipart()
        return self.wire("ToBroker").FromString(frame)

    def send_bytes(self, frame):
        self.socket.send_multipart([self.peer, frame])

    def send(self, **kind):
        self.send_bytes(self.wire("FromBroker")(**kind).SerializeToString())

    def welcome(self, *names):
        seats = [{"agent": n, "name": name, "random_state": n} for n, name in enumerate(names)]
        self.send(welcome={"seats": seats, "profiles": [{}]})
        return self

    def turn(self, tick, agents=(0,)):
        self.send(turn={"tick": tick, "percepts": {"agents": agents, "lengths": [0] * len(agents)}})
        return self

    def decision(self):
        return self.wire("Decision").FromString(self.receive().answer.decisions.joined)

    def ending(self):
        stderr = self.process.communicate(timeout=PATIENCE_SECONDS)[1]
        return self.process.returncode, stderr


@pytest.fixture
def broker(wire):
    with contextlib.ExitStack() as cleanup:
        yield lambda body, **options: Broker(wire, cleanup, body, **options)


def test_a_restored_agent_goes_on_as_the_saved_one_does(broker):
    body = """
        steps = 0;
        start() { this.note("started"); }
        step() { this.say(`${++this.steps} ${this.random.next()}`); this.note("stepped"); }
        async save() { return Uint8Array.of(this.steps); }
        restore([steps]) { this.steps = steps; }
    """
    first = broker(body).welcome("ann", "not started")
    # SplitMix64's first number from the state 0.
    assert first.turn(0).decision().messages[0].text == f"1 {0xE220A8397B1DCDAF}"
    first.send(snapshot_request={"tick": 4})
    snapshot = first.receive().snapshot
    assert (snapshot.tick, snapshot.states.agents) == (4, [0])
    assert snapshot.states.joined == struct.pack("<QQQB", 0x9E3779B97F4A7C15, 1, 2, 1)

    second = broker(body).welcome("ann", "not started")
    second.send(restore=snapshot)
    assert second.turn(5).decision() == first.turn(5).decision()


def test_unknown_frames_refusals_and_a_large_turn_are_taken_in_stride(broker):
    peer = broker("step() { this.say(new Uint8Array(3 << 20)); }").welcome("a", "b", "c")
    peer.send_bytes(b"\xfa\x01\x00")
    peer.send(refusal={"detail": "too late"})
    peer.send(snapshot_request={})
    assert peer.receive().snapshot.unsupported
    peer.turn(0, agents=[0, 1, 2])
    frames = []
    while sum(frames, []) != [0, 1, 2]:
        frames.append(list(peer.receive().answer.decisions.agents))
    assert len(frames) > 1
    peer.send(end={})
    peer.socket.close()
    assert peer.ending() == (0, "the broker refused something: too late\n")


def test_a_bad_call_throws_where_it_is_made_and_decides_nothing(broker):
    mistakes = {
        'act("wait", { tiks: 1 })': 'Action has no field "tiks"; it has verb, target,',
        'act("wait", { ticks: 1.5 })': "Action.ticks must be a whole number, not 1.5",
        'act("wait", { ticks: -1 })': "Action.ticks must be an unsigned number of 32 bits",
        'act("take", null)': "Action.target must be a string, not null",
        'say("a\\0b")': "Message.content.text must be Unicode text without a NUL",
        'say("\\ud83d")': "Message.content.text must be Unicode text without a NUL",
        "say(7)": "Message.content must be { case, value }",
        'say("hi", { act: "query" })': "Message.act must be a member of Act",
        'note({ case: "classification", value: { confidence: NaN } })': "must be a finite number",
        'note("why", { causes: 1n })': "Note.causes must be an array",
        "subscribe(7)": "Decision.subscribe[0] must be a string",
        "wakeAt(0)": "wakeAt needs a whole tick after 0",
        "random.below(0.5)": "the bound must be a whole number",
        "random.choice([])": "there is nothing to choose from",
    }
    tries = "".join(f"try {{ this.{m}; }} catch (e) {{ this.note(e.message); }}" for m in mistakes)
    decision = broker(f"step() {{ {tries} }}").welcome("ann").turn(0).decision()
    for note, expected in zip(decision.notes, mistakes.values(), strict=True):
        assert expected in note.remark
    assert [field.name for field, _ in decision.ListFields()] == ["notes"]


@pytest.mark.parametrize(
    ("mistake", "shown"),
    [
        ("await null; throw new RangeError('no');", "RangeError: no\n    at "),
        ("Promise.reject(new Error('stray'));", "Error: stray\n    at "),
        ("setTimeout(() => this.say('late'));", "Error: an agent can decide only during its step"),
    ],
)
def test_a_failure_in_asynchronous_code_is_laid_to_its_own_agent(broker, mistake, shown):
    peer = broker(f"async step() {{ if (this.name === 'bob') {{ {mistake} }} }}")
    status, stderr = peer.welcome("ann", "bob", "cy").turn(6, agents=[0, 1, 2]).ending()
    assert status == 1 and stderr.startswith(f"bob failed at tick 6:\n{shown}")


@pytest.mark.parametrize(
    ("percepts", "complaint"),
    [
        ({"agents": [0], "lengths": [5]}, "whose columns do not fit together"),
        ({"agents": [0], "lengths": [1], "joined": b"\xff"}, "ann a percept that is malformed"),
        ({"agents": [9], "lengths": [0]}, "agent number 9, which is not here"),
    ],
)
def test_a_bad_turn_is_explained_in_one_line(broker, percepts, complaint):
    peer = broker("step() {}").welcome("ann")
    peer.send(turn={"percepts": percepts})
    status, stderr = peer.ending()
    assert status == 1 and complaint in stderr and stderr.count("\n") == 1


def test_an_agent_that_is_not_admitted_says_why(broker):
    peer = broker("step() {}", options="{ names: ['bob'] }")
    assert (peer.hello.token, peer.hello.agents) == ("open", ["bob"])
    peer.send(refusal={"detail": "wrong token"})
    assert peer.ending() == (1, "the broker refused us: wrong token\n")
    assert call("node", "agent.mjs", status=1).stderr.startswith("WITS_BROKER is not set")
    astray = os.environ | {"WITS_BROKER": "nonsense", "WITS_TOKEN": "open"}
    assert "cannot connect to nonsense" in call("node", "agent.mjs", status=1, env=astray).stderr


def test_an_agent_ends_when_its_broker_dies(broker):
    peer = broker("step() {}").welcome("ann")
    peer.turn(0).decision()
    peer.socket.close()
    assert peer.ending() == (1, "the broker has gone\n")


def test_an_agent_stuck_in_a_loop_ends_with_the_launcher(broker):
    lifeline, launcher = os.pipe()
    peer = broker("step() { console.log('stuck'); for (;;); }", lifeline=lifeline)
    peer.welcome("ann").turn(0)
    assert select.select([peer.process.stdout], [], [], PATIENCE_SECONDS)[0]
    assert peer.process.stdout.readline() == "stuck\n"
    os.close(launcher)
    assert peer.ending()[0] != 0
    # The other processes of a run block on this same descriptor.
    assert os.get_blocking(lifeline)
    os.close(lifeline)
