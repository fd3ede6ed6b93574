"""A contract net. The manager asks the hauliers what a load would cost, and takes the least."""

import sys

import wits


class Manager(wits.Agent):
    async def main(self) -> None:
        for load in self.settings["loads"]:
            bids = await self.call_for_bids({"tons": load}, service="haulage")
            cheapest = min(bids, key=lambda bid: bid.fields["price"])
            if await self.award(cheapest, bids, within=50):
                self.report("paid", cheapest.fields["price"])


class Haulier(wits.Agent):
    async def main(self) -> None:
        self.finish()  # The run need not go on for its sake.
        while call := await self.receive(act="cfp"):
            price = call.fields["tons"] * (10 + self.random.below(10))
            self.reply(call, {"price": price}, act="propose")
            verdict = await self.receive(conversation=call.conversation, within=5)
            if verdict and verdict.act == "accept proposal":
                await self.sleep(call.fields["tons"])
                self.reply(verdict, "delivered")


if __name__ == "__main__":
    wits.run({"manager": Manager, "haulier": Haulier}[sys.argv[1]])
