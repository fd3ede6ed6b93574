"""A character that takes two seconds over each thought, as one with a language model might."""

import time

import wits

SECONDS = 2
REMARKS = ["All inns are alike.", "No two inns are alike.", "I must think again."]


class Scholar(wits.Agent):
    def step(self, percept: wits.Percept) -> None:
        time.sleep(SECONDS)
        self.say(self.random.choice(REMARKS))
        self.act("wait")


if __name__ == "__main__":
    wits.run(Scholar)
