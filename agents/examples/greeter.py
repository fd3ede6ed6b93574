"""A whole agent: it greets whoever comes within earshot, and prints what it hears."""

import wits


class Greeter(wits.Agent):
    def step(self, percept: wits.Percept) -> None:
        for other in percept.company or ():
            if other.in_earshot:
                self.say("Hello!", to=other.name)
        for heard in percept.messages:
            if isinstance(heard.content, str):
                print(f"{self.name} heard {heard.sender} say: {heard.content}")
        self.finish()


if __name__ == "__main__":
    wits.run(Greeter)
