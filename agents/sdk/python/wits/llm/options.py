"""What an agent can choose, going by its memory."""

from collections.abc import Iterable

from wits import schema
from wits.llm import focus
from wits.llm.choices import Option, Text
from wits.llm.memory import Memory

EVERYONE = "everyone"

KIND = Text("a kind of thing", 40)
GOAL = Text("facts to make true")
FACTS = "type(X, kind), inside(X, Y), holding(Self, X), color(X, C), open(X), ATTRIBUTE(X, V)"


def valid_actions(memory: Memory, *, anywhere: bool = False) -> list[Option]:
    """The world's actions, with a `target` and an `other` as `Agent.act` takes them. `anywhere`
    adds things that are out of sight, for a mind that will find them."""
    things = [t for t in focus.things_in_mind(memory) if anywhere or memory.is_at_hand(t)]
    held = [thing.name for thing in things if memory.holds(thing)]
    loose = [thing.name for thing in things if not thing.fixed and not thing.held_by]
    shut = [thing.name for thing in things if thing.lid == schema.LID_CLOSED]
    ajar = [thing.name for thing in things if thing.lid == schema.LID_OPEN]
    names = [thing.name for thing in things]
    company = [figure.name for figure in focus.company_in_mind(memory)]
    people = focus.people_in_mind(memory) if anywhere else company
    places = [place.name for place in focus.other_places_in_mind(memory)]
    options = [
        Option("go", "Walk there.", {"target": places + people}),
        Option("search", "Look closely round this place."),
        Option("inspect", "See its details.", {"target": names}),
        Option("take", "Pick it up.", {"target": loose}),
        Option("put", "Put it down, or into something.", {"target": held, "other": ["", *ajar]}),
        Option("give", "Hand it over.", {"target": held, "other": people}),
        Option("open", "Open it.", {"target": shut}),
        Option("close", "Close it.", {"target": ajar}),
    ]
    for skill in focus.skills_in_mind(memory):
        used = skill.when + skill.then
        fields = {"target": names + company if "Target" in used else ["", *names]}
        fields |= {"other": held} if "Other" in used else {}
        options.append(Option(skill.verb, "Do that.", fields))
    return _possible(options)


def valid_goals() -> list[Option]:
    """What the built-in mind works out how to do."""
    return [
        Option("fetch", "Find one, and bring it here.", {"kind": KIND}),
        Option("find", "Search until you see one.", {"kind": KIND}),
        Option("explore", "Visit every place."),
        Option("achieve", f"Plan and do it. Facts are like {FACTS}.", {"goal": GOAL}),
    ]


def valid_talk(memory: Memory, concepts: Iterable[str]) -> list[Option]:
    """`concepts` are those that it has rules for."""
    near = [figure.name for figure in focus.company_in_mind(memory) if figure.in_earshot]
    people = focus.people_in_mind(memory)
    reachable = near if memory.agent.profile.without_mail else list(dict.fromkeys(near + people))
    lesson = {"to": people, "example": [thing.name for thing in focus.things_in_mind(memory)]}
    words = Text("your words")
    rule = {"concept": Text("a new word", 40), "means": Text("facts about X")}
    options = [
        Option("say", "Speak.", {"to": reachable + [EVERYONE] * bool(near), "text": words}),
        Option("ask", "Ask where one is.", {"to": near, "kind": KIND}),
        Option("request", "Have them fetch one.", {"to": people, "kind": KIND}),
        Option("delegate", "Have them achieve it.", {"to": people, "goal": GOAL}),
        Option("teach", "Explain what you know.", {**lesson, "concept": list(concepts)}),
        Option("define", "Teach a rule of your own.", {**lesson, **rule}),
    ]
    return _possible(options)


def valid_pauses(is_busy: bool) -> list[Option]:
    if is_busy:
        return [Option("continue", "Go on with your task."), Option("stop", "Drop your task.")]
    return [
        Option("wait", "Choose again after so long.", {"ticks": [5, 10, 20, 60, 240, 1000]}),
        Option("finish", "Rest until someone speaks to you."),
    ]


def _possible(options: list[Option]) -> list[Option]:
    return [option for option in options if option.is_possible]
