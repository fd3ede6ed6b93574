"""Agents written with the Python SDK, in real runs."""

import textwrap

from harness import BUILD, ROOT, play, write

EXAMPLES = ROOT / "agents/examples"


def program(body, name="agent.py"):
    """Writes a program around the body of an agent's class."""
    head = "import wits\nfrom wits import logic, schema\n\n\nclass Tested(wits.Agent):"
    write(f"{head}{textwrap.indent(textwrap.dedent(body), '    ')}\n\nwits.run(Tested)\n", name)


def printed(run, name):
    return run.output_of(name).splitlines()


def test_the_rambler_gives_the_digest_of_the_c_one_with_many_in_a_process():
    scenario = """
        places: {hall: , room: {count: 3, doors: [hall]}}
        agents: {rambler: {count: 4, in: hall, run: COMMAND}}
    """
    in_c = play(scenario.replace("COMMAND", f"['{BUILD}/wits-rambler']"))
    in_python = play(
        scenario.replace("COMMAND", f"[python3, '{EXAMPLES}/rambler.py']"), "--per-process", 3
    )
    assert in_python.digest == in_c.digest and in_python.result["processes"] == 2
    assert in_python.log("say") and in_python.log("enter")


def test_mail_topics_replies_bounces_the_directory_and_settings():
    program("""
        def start(self):
            self.settings["seen"].append(self.name)
            self.subscribe("news")
            if self.name == "clerk_3":
                self.unsubscribe("news")
            if self.name == "clerk_1":
                print(self.settings)
                self.wake_at(5)

        def step(self, percept):
            if self.tick == 5:
                self.publish(b"\\0\\xff", topic="news", act="request", conversation="poll")
                print("sent", self.mail("lost", to="nobody"))
                self.ask_directory()
                self.wake_at(9)
            for m in percept.messages:
                print(self.tick, self.name, m.sender, m.act, m.content, m.conversation, m.by_mail)
                if m.topic:
                    self.reply(m, "aye", act="agree")
            for bounce in percept.bounces:
                print("bounced", bounce.message_id, schema.BounceCause.Name(bounce.cause))
            if percept.directory:
                print(*percept.directory.agents, *percept.directory.topics)
            self.finish(self.name != "clerk_1" or self.tick == 9)

        def stop(self):
            print("stopped", self.name, self.settings["seen"])
    """)
    run = play(
        """
        places: {hall: }
        agents:
          clerk: {count: 3, in: hall, run: [python3, agent.py], settings: {seen: [], é: 1.5}}
        """,
        *("--per-process", 3),
    )
    assert printed(run, "clerk_1") == [
        "{'seen': ['clerk_1'], 'é': 1.5}",
        "sent 2",
        "bounced 2 BOUNCE_CAUSE_UNKNOWN_NAME",
        "clerk_1 clerk_2 clerk_3 news",
        "6 clerk_2 clerk_1 request b'\\x00\\xff' poll True",
        "7 clerk_1 clerk_2 agree aye poll True",
        *(f"stopped clerk_{n} ['clerk_{n}']" for n in (1, 2, 3)),
    ]
    assert run.result["ticks"] == 10


def test_it_asks_a_built_in_agent_notes_the_answer_and_hands_over_a_whole_decision():
    program("""
        def step(self, percept):
            if percept.joined:
                self.say(schema.Where(type="cup"), act="query")
            for message in percept.messages:
                match message.content:
                    case schema.Sightings(sightings=[seen]):
                        told = self.note(seen, told_in=message)
                        self.note(schema.Note(gone="saucer"), causes=[told])
                        self.act("put", "cup", "shelf", on_top=True)
                        action = schema.Action(verb="take", target=seen.thing)
                        return schema.Decision(action=action, notes=[{"id": 7, "remark": "mine"}])
            if percept.outcome:
                print(self.note(percept.things[0], source="seen"), self.seat.name, self.tick > 2)
                self.finish()
    """)
    run = play("""
        places: {hall: }
        objects: {type: cup, name: cup, in: hall}
        agents: {ann: {in: hall, run: [python3, agent.py]}, bob: {in: hall}}
        expect: holding(ann, cup)
    """)
    assert printed(run, "ann") == ["8 ann True"] and run.result["refusals"] == 0
    assert run.mind("ann")["things"]["cup"]["source"] == "seen"


def test_it_gives_a_lesson_to_a_built_in_agent_and_reads_one():
    program("""
        def step(self, percept):
            if percept.joined:
                x, weight = logic.Variable(0), logic.Variable(1)
                rule = logic.rule(
                    logic.holds("light", x),
                    logic.holds("weight", x, weight),
                    logic.compare(weight, "<", 2.5),
                    logic.fails("color", x, "Dark red"),
                )
                goal, theory = logic.holds("light", "cup"), schema.Theory(rules=[rule])
                lesson = schema.Lesson(goal=goal, things=["cup"], theory=theory)
                self.say(lesson, to="pupil", act="explain")
            for message in percept.messages:
                match message.content:
                    case schema.Verdict(reason=reason) if message.to == self.name:
                        print(reason)
                    case schema.Invitation():
                        self.reply(message, act="agree")
                        self.reply(message)
                    case schema.Lesson(theory=theory):
                        print(*map(logic.text, theory.rules))
                        self.reply(message, schema.Verdict(status=1), act="agree")
            self.finish()
    """)
    run = play("""
        ticks: 100
        places: {hall: }
        objects: {type: cup, name: cup, in: hall, attributes: {weight: 1}}
        agents:
          tutor: {in: hall, run: [python3, agent.py]}
          pupil: {in: hall}
          dean:
            in: hall
            theory: {rules: "fine(X) :- weight(X, W), (W + 1) * 2 =< 4."}
            tasks: [wait: 20, {teach: fine(cup), to: tutor}]
    """)
    [learned] = run.log("learn", "pupil")
    assert learned["rule"] == "light(A) :- weight(A,B), B < 2.5, \\+ color(A,'Dark red')."
    assert printed(run, "tutor") == ["learned", "fine(A) :- weight(A,B), ((B + 1) * 2) =< 4."]


def test_what_it_feels_lasts_until_it_stops_or_the_agent_leaves():
    program("""
        def step(self, percept):
            print(self.tick, *(token for _, token in self.feels))
            self.wake_at(self.tick + 2)
    """)
    run = play("""
        ticks: 9
        places: {hall: {area: [0, 0, 1, 1]}}
        objects:
          - {type: bell, name: bell, in: hall, sensations: {listen: ring}}
          - {type: rose, name: rose, in: hall, sensations: {smell: sweet}}
        agents: {ann: {in: hall, run: [python3, agent.py]}}
        events:
          - {tick: 3, remove: bell}
          - {tick: 4, leave: ann}
          - {tick: 6, remove: rose}
          - {tick: 8, join: ann}
    """)
    assert printed(run, "ann") == ["0 ring sweet", "2 ring sweet", "3 sweet", "8"]


def test_an_exception_reaches_the_user_with_the_name_the_tick_and_the_traceback():
    program("""
        def step(self, percept):
            self.wake_at(3)
            if self.tick == 3 and self.name == "ann_2":
                self.divide()

        def divide(self):
            return 1 / 0
    """)
    scenario = "{places: {hall: }, agents: {ann: {count: 2, in: hall, run: [python3, agent.py]}}}"
    run = play(scenario, "--per-process", 2, status=1)
    assert printed(run, "ann_1")[:2] == [
        "ann_2 failed at tick 3:",
        "Traceback (most recent call last):",
    ]
    for part in ("ann_2 failed at tick 3:", "in divide", "ZeroDivisionError"):
        assert part in run.stderr


def test_an_agent_that_fails_and_is_slow_to_exit_fails_the_run_with_its_error():
    program("""
        def step(self, percept):
            import atexit, time
            atexit.register(time.sleep, 1)
            1 / 0
    """)
    scenario = (
        "{places: {hall: }, restarts: 0, agents: {ann: {in: hall, run: [python3, agent.py]}}}"
    )
    run = play(scenario, status=1)
    assert run.result["ending"] == "failed"
    assert "ZeroDivisionError" in run.stderr and "disconnected" not in run.stderr


def test_answers_too_large_for_one_frame_are_split():
    program("""
        def step(self, percept):
            self.note("x" * 3_000_000)
            self.finish()
    """)
    scenario = "{places: {hall: }, agents: {ann: {count: 7, in: hall, run: [python3, agent.py]}}}"
    result = play(scenario, "--per-process", 7).result
    assert (result["refusals"], result["ending"]) == (0, "all finished")
