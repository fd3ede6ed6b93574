"""Play an open seat from the terminal. configs/player.yaml says how to start."""

import argparse
import json
import os
import select
import sys
import time
from pathlib import Path

import wits
from wits import schema

PATIENCE_SECONDS = 10
HELP = """\
  go PLACE, THING or AGENT     look        search      wait TICKS
  take, inspect, open, close, point, touch or taste THING
  put THING [in|on THING]      give THING to AGENT     ACTION THING [with THING]
  say TEXT                     ask TYPE                mail AGENT TEXT
  here (what you know of this place)       help        quit"""


class Keyboard:
    """Lines of stdin. It does its own buffering, so that it can tell whether one is ready."""

    def __init__(self) -> None:
        self.pending = b""

    def line(self, wait: bool) -> str | None:
        while b"\n" not in self.pending:
            if not wait and not select.select([sys.stdin], [], [], 0)[0]:
                return None
            self.pending += os.read(sys.stdin.fileno(), 4096) or b"\nquit\n"
        line, _, self.pending = self.pending.partition(b"\n")
        return line.decode(errors="replace").replace("\0", "").strip()


def thing_in_words(thing: schema.Thing) -> str:
    facts = [f"{thing.color} {thing.type or 'something'}".strip()]
    if thing.lid:
        facts.append("open" if thing.lid == schema.LID_OPEN else "closed")
    if thing.held_by or thing.on or thing.inside:
        where = "held by" if thing.held_by else "on" if thing.on else "in"
        facts.append(f"{where} {thing.on or thing.inside[0]}")
    for attribute in thing.attributes:
        value = getattr(attribute.value, attribute.value.WhichOneof("value") or "text")
        facts.append(f"{attribute.name} {value}")
    return f"{thing.name} ({', '.join(facts)})"


def content_in_words(message: wits.Message) -> str:
    match message.content:
        case str(text):
            return "".join(c if c.isprintable() else " " for c in text)  # No terminal escapes.
        case schema.Sightings(sightings=seen) if seen:
            return "; ".join(f"{one.thing} was in {one.place.name}" for one in seen)
        case schema.Sightings():
            return "I don't know."
        case schema.Where(type=kind, thing=name):
            return f"Where is {name or 'a ' + kind}?"
        case schema.Places(places=places):
            return "I know " + ", ".join(f"{place.name} ({place.type})" for place in places)
    return f"({message.act} {message.raw.WhichOneof('content') or ''}".strip() + ")"


class Player(wits.Agent):
    def __init__(self, keyboard: Keyboard, live: bool) -> None:
        self.keyboard, self.live = keyboard, live
        self.place = schema.Place()
        self.things: dict[str, schema.Thing] = {}
        self.company: list[str] = []
        self.acting = self.has_quit = self.is_back = False

    def tell(self, news: str) -> None:
        print(f"[{self.tick}] {news}", flush=True)

    def start(self) -> None:
        self.tell(f"You are {self.name}. Type help for the commands.")

    def step(self, percept: wits.Percept) -> None:
        if self.has_quit:
            return
        if self.is_back:
            self.is_back = False
            self.tell("You are back.")
            self.tell_surroundings()
        self.remember(percept)
        self.narrate(percept)
        while not self.has_quit and (self.live or not self.acting):
            if not self.live:
                print(f"{self.name}> ", end="", flush=True)
            line = self.keyboard.line(wait=not self.live)
            if line is None:
                self.wake_at(self.tick + 1)
                break
            self.obey(line)

    def recall(self, tick: int, percept: wits.Percept, decision: schema.Decision) -> None:
        self.remember(percept)
        self.acting = self.acting or decision.HasField("action")
        self.has_quit = self.has_quit or decision.progress == schema.PROGRESS_FINISHED
        self.is_back = True

    def stop(self) -> None:
        self.tell("The run is over.")

    def remember(self, percept: wits.Percept) -> None:
        self.acting = self.acting and not percept.idle
        if place := percept.entered:
            self.place = place
            self.things = {name: t for name, t in self.things.items() if self.name in t.inside}
        self.things |= {thing.name: thing for thing in percept.things}
        for name in percept.gone:
            self.things.pop(name, None)
        if percept.company is not None:
            self.company = [other.name for other in percept.company]

    def narrate(self, percept: wits.Percept) -> None:
        if percept.entered:
            self.tell_place()
        if percept.things:
            self.tell("You see " + ", ".join(map(thing_in_words, percept.things)) + ".")
        for name in percept.gone:
            self.tell(f"{name} is gone.")
        if percept.company is not None:
            self.tell_company()
        for pointing in percept.pointings:
            self.tell(f"{pointing.agent} points at {pointing.target}.")
        for felt in percept.raw.sensing.started:
            self.tell(f"You sense {felt.stream}: {felt.token}.")
        for message in percept.messages:
            verb = "writes" if message.by_mail else "says"
            self.tell(f"{message.sender} {verb}: {content_in_words(message)}")
        for bounce in percept.bounces:
            self.tell(f"Your message did not reach {bounce.to}.")
        if outcome := percept.outcome:
            deed = f"{outcome.verb} {outcome.target}".strip()
            self.tell(
                f"Done: {deed}." if outcome.succeeded else f"Cannot {deed}: {outcome.reason}."
            )

    def tell_surroundings(self) -> None:
        self.tell_place()
        self.tell_company()
        for thing in self.things.values():
            self.tell(thing_in_words(thing))

    def tell_place(self) -> None:
        sign = f" Its sign says {self.place.type}." if self.place.type else ""
        doors = ", ".join(door.to for door in self.place.doors) or "nowhere"
        self.tell(f"You are in {self.place.name}.{sign} Doors lead to {doors}.")

    def tell_company(self) -> None:
        self.tell(f"With you: {', '.join(self.company) or 'nobody'}.")

    def obey(self, line: str) -> None:
        verb, _, rest = line.partition(" ")
        match verb.lower(), rest.strip():
            case "", _:
                pass
            case "quit", _:
                self.has_quit = True
                self.finish()
            case "here", _:
                self.tell_surroundings()
            case "say", text if text:
                self.say(text)
                self.attempt("say")
            case "ask", kind if kind:
                self.say(schema.Where(type=kind), act="query")
                self.attempt("wait", ticks=2)  # For the answer.
            case "mail", letter if " " in letter:
                to, text = letter.split(maxsplit=1)
                self.mail(text, to=to)
                self.attempt("wait")
            case "wait", ticks if not ticks or (ticks.isdecimal() and len(ticks) < 10):
                self.attempt("wait", ticks=int(ticks or 1))
            case "help" | "say" | "ask" | "mail" | "wait", _:
                print(HELP, flush=True)
            case verb, words:
                self.begin_on(verb, words)

    def begin_on(self, verb: str, words: str) -> None:
        if verb == "go":
            return self.attempt(verb, self.named(words.removeprefix("to ")))
        for preposition in (" in ", " on ", " to ", " with "):
            target, found, other = words.partition(preposition)
            if found:
                return self.attempt(verb, self.named(target), self.named(other), found == " on ")
        self.attempt(verb, self.named(words))

    def named(self, word: str) -> str:
        """A type will do for the name of a thing in sight."""
        names = [*self.things, *self.company, *(door.to for door in self.place.doors)]
        of_type = (name for name, thing in self.things.items() if thing.type == word)
        return word if not word or word in names else next(of_type, word)

    def attempt(
        self, verb: str, target: str = "", other: str = "", on_top: bool = False, ticks: int = 0
    ) -> None:
        longest = 200  # Bytes in a name. The broker drops an action with far longer ones.
        if any(len(word.encode()) > longest for word in (verb, target, other)):
            return self.tell("No name is that long.")
        self.act(verb, target, other, on_top=on_top, ticks=ticks)
        self.acting = True


def find_seat(run: Path, name: str | None) -> tuple[str, str, str]:
    """The broker's address, the token and the agent's name."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (run / "seats.json").exists():
        if time.monotonic() > give_up_at or (run / "result.json").exists():
            sys.exit(f"{run} holds no run that is waiting; start one with `wits run --out {run}`")
        time.sleep(0.05)
    offer = json.loads((run / "seats.json").read_text(encoding="utf-8"))
    tokens = {agent: seat["token"] for seat in offer["seats"] for agent in seat["agents"]}
    name = name or next(iter(tokens), "")
    if name not in tokens:
        sys.exit(f"there is no open seat for {name!r}; choose from {', '.join(tokens)}")
    return offer["broker"], tokens[name], name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, nargs="?", help="or set WITS_BROKER and WITS_TOKEN")
    parser.add_argument("--agent", help="whom to play, if several seats are open")
    parser.add_argument("--live", action="store_true", help="never keep the world waiting")
    options = parser.parse_args()
    broker, token, name = None, None, options.agent
    if options.run:
        broker, token, name = find_seat(options.run, name)
    keyboard = Keyboard()
    names = [name] if name else []
    wits.run(lambda: Player(keyboard, options.live), broker=broker, token=token, names=names)


if __name__ == "__main__":
    main()
