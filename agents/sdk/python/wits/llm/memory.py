"""What an agent has perceived and been told, in a form that can be put into words."""

from collections import deque
from collections.abc import Iterable

from wits import schema
from wits.agent import Agent
from wits.llm.quoting import quote, word
from wits.percept import Percept
from wits.talk import Message

MOST_EVENTS = 30

_ENDINGS = {
    schema.TASK_STATE_DONE: "have done",
    schema.TASK_STATE_GAVE_UP: "gave up",
    schema.TASK_STATE_PUT_OFF: "put off",
}


class Memory:
    """Make it in `start`, and give it every percept. Its tables have the latest news last."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.here = ""
        self.places = {place.name: place for place in agent.profile.places}
        self.things: dict[str, schema.Thing] = {}
        self.in_sight: set[str] = set()  # Of the things.
        self.company: list[schema.Figure] = []
        self.people: dict[str, None] = {}  # Whom it has seen or heard from.
        self.skills = {skill.verb: skill for skill in agent.profile.skills}
        self.rules: dict[str, str] = {}  # The concept of each that it has learned.
        self.tasks: dict[int, str] = {}  # The titles of those under way.
        self.events: deque[tuple[int, str]] = deque(maxlen=MOST_EVENTS)
        self.fresh_events = 0  # The latest so many are described as news. Reset it after a choice.

    def remember(self, event: str, tick: int | None = None) -> None:
        """Adds a sentence to its history. `quote` whatever comes from others."""
        self.events.append((self.agent.tick if tick is None else tick, event))
        self.fresh_events += 1

    def perceive(self, percept: Percept) -> None:
        for tick, part in percept.meanwhile or [(self.agent.tick, percept)]:
            self._see(part)
            if part.outcome and not part.outcome.succeeded:
                deed = f"{word(part.outcome.verb)} {word(part.outcome.target or 'here')}"
                self.remember(f"You failed to {deed}: {word(part.outcome.reason)}.", tick)
            for message in part.messages:
                self._hear(message, tick)
            for bounce in part.bounces:
                self.remember(f"Your message did not reach {word(bounce.to or 'anyone')}.", tick)

    def take_notes(self, notes: Iterable[schema.Note]) -> None:
        """Learns what a built-in mind has been told, has worked out and has forgotten."""
        for note in notes:
            match note.WhichOneof("change"):
                case "place":
                    self._learn_place(note.place)
                case "classification" if note.classification.place in self.places:
                    guess = note.classification
                    self._learn_place(schema.Place(name=guess.place, type=guess.type, guessed=True))
                case "hearsay" if note.hearsay.thing not in self.in_sight:
                    told = note.hearsay
                    self._learn_place(told.place)
                    self._learn(
                        schema.Thing(name=told.thing, type=told.type, place=told.place.name)
                    )
                case "gone" | "faded":
                    self._forget(note.gone or note.faded)
                case "skill":
                    self.skills[note.skill.verb] = note.skill
                case "rule":
                    self.rules[note.rule.text] = note.rule.concept_name
                case "forgotten":
                    self.rules.pop(note.forgotten.text, None)
                case "task":
                    self._follow(note.task)

    def holds(self, thing: schema.Thing) -> bool:
        return thing.held_by == self.agent.name

    def is_at_hand(self, thing: schema.Thing) -> bool:
        return thing.name in self.in_sight or self.agent.name in (thing.held_by, *thing.inside)

    def _see(self, percept: Percept) -> None:
        if percept.entered:
            self.here, self.in_sight = percept.entered.name, set()
            self._learn_place(percept.entered)
        for thing in percept.things:
            self._learn(thing)
            self.in_sight.add(thing.name)
        for name in percept.gone:
            self._forget(name)
        if percept.survey == schema.SURVEY_COMPLETE:
            for thing in list(self.things.values()):
                if thing.place == self.here and not thing.inside and not self.is_at_hand(thing):
                    self._forget(thing.name)
        if percept.company is not None:
            self.company = list(percept.company)
            for figure in reversed(self.company):
                self._meet(figure.name)

    def _learn(self, seen: schema.Thing) -> None:
        thing = schema.Thing()
        thing.CopyFrom(seen)
        if before := self.things.pop(thing.name, None):
            thing.type, thing.color = thing.type or before.type, thing.color or before.color
            thing.attributes.extend(() if thing.inspected else before.attributes)
        self.things[thing.name] = thing

    def _meet(self, name: str) -> None:
        self.people[name] = self.people.pop(name, None)  # Now it is the last.

    def _forget(self, name: str) -> None:
        self.things.pop(name, None)
        self.in_sight.discard(name)

    def _learn_place(self, news: schema.Place) -> None:
        place = schema.Place()
        place.CopyFrom(self.places.pop(news.name, news))
        if news.type and (place.guessed or not place.type or not news.guessed):
            place.type, place.guessed = news.type, news.guessed
        known = {door.to for door in place.doors}
        place.doors.extend(door for door in news.doors if door.to not in known)
        for door in place.doors:
            self.places.setdefault(door.to, schema.Place(name=door.to))
        self.places[place.name] = place

    def _hear(self, message: Message, tick: int) -> None:
        self._meet(message.sender)
        hearer = "you" if message.to == self.agent.name else word(message.to or "everyone")
        match message.content:
            case str(text):
                said = f": {quote(text)}"
            case dict():
                said = f": {quote(message.raw.json)}"
            case schema.Commission(task=task):
                said = f" the task {quote(task.title)}"
            case schema.Where(type=kind, thing=thing) if hearer == "you":
                said = f": where is {word(thing or kind)}?"
            case schema.Sightings(sightings=sightings) if hearer == "you":
                tips = [f"{word(s.thing)} is in {word(s.place.name)}" for s in sightings[:3]]
                said = f" that {', and '.join(tips) or 'they know of none'}."
            case _:
                return
        verb = "mails" if message.by_mail else "says to"
        act = "" if message.act == "inform" else f" ({message.act})"
        self.remember(f"{word(message.sender)} {verb} {hearer}{act}{said}", tick)

    def _follow(self, task: schema.TaskReport) -> None:
        if task.state == schema.TASK_STATE_STARTED:
            self.tasks[task.number] = task.title
            return
        self.tasks.pop(task.number, None)
        detail = f": {quote(task.detail)}" if task.detail else "."
        self.remember(f"You {_ENDINGS[task.state]} {quote(task.title)}{detail}")
