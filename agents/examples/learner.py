"""The built-in mind takes the lessons and does the tasks. When a learned rule matches, this agent
adds something of its own: it mails the agent `tells` where each X of the query `about` is."""

import wits
from wits.minds import MindAgent


class Learner(MindAgent):
    def start(self) -> None:
        self.told: set[str] = set()

    def review(self, percept: wits.Percept, decision: wits.schema.Decision) -> None:
        if not any(note.match.rules for note in decision.notes):
            return
        for found in self.mind.ask(self.settings["about"]):
            if (thing := str(found["X"])) not in self.told:
                self.told.add(thing)
                self.mail(self.mind.where(thing), to=self.settings["tells"])


if __name__ == "__main__":
    wits.run(Learner)
