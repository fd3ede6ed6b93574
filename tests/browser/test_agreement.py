"""At seeded random ticks and agents, every panel and every Why? agrees with the commands, on the
server and in a report. `./dev browser -m full_size` tries more examples, ticks and buttons."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pytest
from browsing import Page
from showing import LEFT_OUT, TITLES, Runs

QUICK = ["kitchen", "office", "forager", "onboarding", "inn", "epidemic"]
OTHERS = ["laboratory", "playground", "campus", "first-day", "haulage", "schelling", "wolf-sheep"]
EFFECTS = ["appear", "change", "move", "remove", "spawn", "tie", "untie"]
SMALL_STEPS = ["enter", "go", "join", "report", "inspect", "classify"]
# Reads the open panel, and the answers of its Why? buttons: all, or so many spread among them.
READ = """
const [most, done] = arguments;
const all = (selector, within = panel) => [...within.querySelectorAll(selector)];
const texts = (selector, within) => all(selector, within).map((each) => each.textContent);
const ticks = (selector, within) =>
  all(selector, within).map((each) => JSON.parse(each.dataset.choose).tick);
const panel = document.getElementById("panel");
const buttons = all("[data-choose*='\\"why\\":{']");
const read = {
  text: panel.textContent,
  cards: all(".card").map((card) => ({
    title: card.firstChild.textContent, text: card.textContent, rows: texts(".row, tbody tr", card),
  })),
  story: ticks("ol.rows .tick"),
  talk: ticks(".exchange .tick"),
  felt: texts(".timeline strong"),
  fluents: all(".graph button").map((each) => each.title),
  knowers: texts(".node.leaf > .name"),
  piece: panel.querySelector("select")?.value,
  answers: [],
};
const sheet = document.getElementById("why");
const stride = Math.ceil(buttons.length / (most || Infinity)) || 1;
const asked = buttons.filter((_, at) => at % stride === stride >> 1);
(async () => {
  for (const choose of asked.map((each) => each.dataset.choose)) {
    const asker = document.body.appendChild(document.createElement("i"));
    asker.dataset.choose = choose;
    asker.click();
    asker.remove();
    while (sheet.ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve));
    const steps = all(".node", sheet).map((node) =>
      [ticks(".tick", node)[0], texts(".step", node)[0], /\\d more cause/.test(node.textContent)]);
    read.answers.push({ question: JSON.parse(choose).why, steps, text: sheet.textContent });
  }
  document.getElementById("why-close").click();
  done(read);
})();
"""
Json = Any


def concerns(entry: Json, agent: str) -> bool:
    named = [entry.get(key) for key in ("agent", "other", "object")]
    return not agent or agent in named + entry.get("heard_by", entry.get("recipients", []))


class Moment:
    """What the commands say of one agent, or of everyone, at one tick."""

    def __init__(self, runs: Runs, name: str, agent: str, tick: int) -> None:
        self.runs, self.name, self.agent, self.tick = runs, name, agent, tick
        self.whole_past = [entry for entry in runs.log(name) if entry["tick"] <= tick]
        self.past = [entry for entry in self.whole_past if concerns(entry, agent)]
        self.mind = runs.mind(name, agent, tick) if agent else {}

    def of_kinds(self, *kinds: str) -> list[Json]:
        return [entry for entry in self.past if entry["kind"] in kinds]

    def story(self, shown: Json) -> None:
        unwanted = ["note", "sense", *([] if self.agent else SMALL_STEPS)]
        told = [entry["tick"] for entry in self.past if entry["kind"] not in unwanted]
        assert shown["story"] == told[::-1][:40]
        rows = [row for card in shown["cards"] for row in card["rows"]]
        started = [
            each for each in self.mind.get("tasks", {}).values() if each["state"] == "started"
        ]
        listed = [row for row in rows if row.startswith(("Task: ", "Set aside: "))]
        assert len(listed) == len(started)
        for title in (each["title"] for each in started if "achieve" not in each["title"]):
            assert any(row.endswith(f": {title}Why?") for row in listed)
        intents = [
            e["note"]["intent"] for e in self.of_kinds("note") if "intent" in e.get("note", {})
        ]
        chosen = [row for row in rows if row.startswith("Last chose: ")]
        assert len(chosen) == bool(intents and self.agent)
        assert all(
            intents[-1].get(key, "") in row for row in chosen for key in ("target", "reason")
        )

    def beliefs(self, shown: Json) -> None:
        rows = {card["title"].rpartition(" (")[0]: card["rows"] for card in shown["cards"]}
        counts = {
            c["title"].rpartition(" (")[0]: int(c["title"].rpartition(" (")[2][:-1])
            for c in shown["cards"]
        }
        of_things = ["Things", "Heard of", "Stale beliefs"]
        things = [*self.mind["things"].items(), *self.mind["hearsay"].items()]
        assert sum(counts.get(title, 0) for title in of_things) == len(things)
        for row in (row for title in of_things for row in rows.get(title, [])):
            assert any(
                row.startswith(f"{name}: ")
                and all(
                    f" {thing[key]}" in row for key in ("type", "on", "held_by") if key in thing
                )
                and (f"in {thing.get('place')}" in row or bool({"inside", "on"} & set(thing)))
                for name, thing in things
            ), row
        for title, key in {
            "Places": "places",
            "Rules": "rules",
            "Know-how": "skills",
            "Tasks": "tasks",
        }.items():
            assert counts.get(title, 0) == len(self.mind[key])
        for row in rows.get("Places", []):
            place = self.mind["places"][row.partition(": ")[0]]
            assert (place["type"] or "type unknown") in row and place["guessed"] == ("guess" in row)
        for row, task in zip(
            rows.get("Tasks", []), sorted(self.mind["tasks"], key=int), strict=False
        ):
            assert row.startswith("{title} {state}".format(**self.mind["tasks"][task]))
        assert all(rule in shown["text"] for rule in self.mind["rules"])

    def talk(self, shown: Json) -> None:
        assert (
            sorted(shown["talk"]) == [each["tick"] for each in self.of_kinds("say", "mail")][-60:]
        )

    def lessons(self, shown: Json) -> None:
        lessons = {each["conversation"] for each in self.of_kinds("lesson")}
        cards = [card for card in shown["cards"] if " teaches " in card["text"]]
        if "earlier lessons" in shown["text"]:
            assert len(shown["cards"]) >= 20 and len(cards) <= len(lessons)
        else:
            assert len(cards) == len(lessons)
            assert all(each.get("rule", "") in shown["text"] for each in self.of_kinds("learn"))

    def rates(self, shown: Json) -> None:
        assert bool(shown["cards"]) == bool(self.mind["rates"])
        for card in shown["cards"][:1]:
            rates = self.mind["rates"][card["title"].partition(", after")[0]]
            assert len(card["rows"]) == min(60, len(rates))
            endings = {thing: f"{round(rate, 2):,g}Why?" for thing, rate in rates.items()}
            for row in card["rows"]:
                assert any(row.startswith(a) and row.endswith(b) for a, b in endings.items()), row

    def senses(self, shown: Json) -> None:
        assert sorted(shown["felt"]) == self.runs.felt(self.name, self.agent, self.tick)

    def concepts(self, shown: Json) -> None:
        fluents = self.mind["concepts"].get("fluents", [])[:60]
        assert shown["fluents"] == [
            ", ".join(map(" ".join, each["sensations"])) for each in fluents
        ]

    def expectations(self, shown: Json) -> None:
        held = self.mind["affordances"].values()
        assert {card["title"] for card in shown["cards"]} == {each["thing"] for each in held}
        deeds = Counter((e["kind"], e.get("object")) for e in self.past if e["agent"] == self.agent)
        for card in shown["cards"]:
            own = [each for each in held if each["thing"] == card["title"]]
            assert len(card["rows"]) == len(own)
            for each in own:
                done = deeds[each["verb"], each["thing"]]
                assert (
                    f"{each['verb']}: {f'done {done:,} time' if done else 'never'}" in card["text"]
                )
                assert f"{int(each.get('confidence', 0) * 100 + 0.5)}% sure" in card["text"]

    def spread(self, shown: Json) -> None:
        kind, _, name = (shown["piece"] or "").partition(" ")

        def tells_of_it(entry: Json) -> bool:
            note = entry.get("note", {})
            place, tried = note.get("place", {}), note.get("affordance", {})
            about = {
                "rule": [entry["kind"] in ("learn", "inherit") and entry.get("rule")],
                "place": [
                    "type" in place and place["name"],
                    entry["kind"] == "classify" and entry["type"] != "unknown" and entry["place"],
                ],
                "thing": [note.get("thing", {}).get("name"), note.get("hearsay", {}).get("thing")],
                "affordance": [f"{tried.get('verb')} {tried.get('thing')}"],
            }
            return name in about.get(kind, [])

        knowers = [*dict.fromkeys(e["agent"] for e in self.whole_past if tells_of_it(e))]
        assert sorted(shown["knowers"]) == sorted(knowers[:150])
        assert bool(knowers) == bool(kind)

    def model(self, shown: Json) -> None:
        assert len(shown["cards"]) == min(10, len(self.of_kinds("consult")))


def steps_of(step: Json) -> Iterator[Json]:
    yield step
    for cause in step["causes"]:
        yield from steps_of(cause)


def check_start(runs: Runs, name: str, number: int, start: Json) -> None:
    """That the answer for an entry is about that very entry."""
    [entry] = runs.ask(name, f"entries?after={number - 1}&limit=1")["entries"]
    if "heard_by" in entry or "recipients" in entry:
        assert (start["agent"], start["message"]) == (entry["agent"], entry["id"])
    elif start is None:  # Only the world's own doings may have no reason.
        assert entry["kind"] in ("enter", "report", "failed")
    elif start["kind"] == "event":
        assert entry["kind"] in [*EFFECTS, "open"] and start["event"].items() <= entry.items()
    elif start["kind"] == "intent":
        verb = {"enter": "go", "failed": entry.get("verb")}.get(entry["kind"], entry["kind"])
        own = (
            e for e in runs.log(name) if e["agent"] == entry["agent"] and e["tick"] < entry["tick"]
        )
        notes = [e["note"] for e in own if e.get("note", {}).get("intent", {}).get("verb") == verb]
        assert start["note"] == notes[-1]["id"]
    else:
        assert start["kind"] == "action" and start["agent"] == entry["agent"]


def check_answer(runs: Runs, name: str, shown: Json, asks_the_command: bool) -> None:
    question = "&".join(f"{key}={value}" for key, value in shown["question"].items())
    answer = runs.ask(name, f"why?{question}")
    start = answer.get("answer")
    if "entry" in shown["question"]:
        check_start(runs, name, shown["question"]["entry"], start)
    else:
        assert {key: start[key] for key in ("agent", "note")} == shown["question"]
    if start and "note" in start and asks_the_command:
        assert answer == json.loads(
            runs.printed("why", name, start["agent"], "--json", f"--note={start['note']}")
        )
    steps = [*steps_of(start)] if start else []
    expected = [[step["tick"], f"{step['agent']} {step['words']}"] for step in steps]
    listed = [step[:2] for step in shown["steps"]]
    rest = iter(expected)  # A very deep answer goes on behind a link.
    assert listed == expected or (
        any(step[2] for step in shown["steps"]) and all(step in rest for step in listed)
    )
    explained = [(s["agent"], s["tick"], s["words"]) for s in steps if s["causes"]]
    for step in steps:
        assert (
            not step.get("repeat")
            or answer["cut"]
            or (step["agent"], step["tick"], step["words"]) in explained
        )


def compare(page: Page, runs: Runs, name: str, moments: int, buttons: int) -> None:
    chance = random.Random(name)
    lively = [e for e in runs.log(name) if e["agent"] and e["kind"] not in ("join", "go", "enter")]
    agents = runs.ask(name, "run")["agents"]
    last = runs.ask(name, "status")["last_tick"]
    picked = [e for e in chance.sample(lively, moments + 1) if e["agent"] in agents]
    wishes = [(e["agent"], min(last, e["tick"] + chance.randrange(30))) for e in picked]
    views = [(agent, tick, title.lower()) for agent, tick in wishes[1:] for title in TITLES]
    views += [("", wishes[0][1], panel) for panel in ("story", "talk", "lessons", "spread")]

    def read_all(address: str) -> Iterator[Json]:
        page.open(address + "#tick=0")
        for agent, tick, panel in views:
            page.look(tick, agent, panel)
            yield page.driver.execute_async_script(READ, buttons)

    served, reported = [*read_all(runs.address(name))], [*read_all(runs.report(name))]
    is_partial = "This report is partial" in page.text("#notices")
    oracles = {wish: Moment(runs, name, *wish) for wish in {view[:2] for view in views}}
    for (agent, tick, panel), shown, in_report in zip(views, served, reported, strict=True):
        print(f"#agent={agent}&tick={tick}&panel={panel}")
        getattr(oracles[agent, tick], panel)(shown)
        for index, answer in enumerate(shown["answers"]):
            check_answer(runs, name, answer, asks_the_command=index == 0 or not buttons)
        if LEFT_OUT in in_report["text"]:
            assert is_partial
            rows = {row for card in shown["cards"] for row in card["rows"]}
            if "cannot tell what is stale" not in in_report["text"]:
                assert all(row in rows for card in in_report["cards"] for row in card["rows"])
        else:
            assert {**in_report, "answers": None} == {**shown, "answers": None}
        for answer in in_report["answers"]:
            if LEFT_OUT in answer["text"]:
                assert is_partial and not answer["steps"]
            else:
                check_answer(runs, name, answer, asks_the_command=False)
    assert any(answer["steps"] for shown in reported for answer in shown["answers"])


@pytest.mark.parametrize("name", QUICK)
def test_the_page_agrees_with_the_commands(page: Page, runs: Runs, name: str) -> None:
    compare(page, runs, name, moments=1, buttons=3)


@pytest.mark.full_size
@pytest.mark.parametrize("name", QUICK + OTHERS)
def test_every_button_agrees_with_the_commands(page: Page, runs: Runs, name: str) -> None:
    compare(page, runs, name, moments=3, buttons=0)
