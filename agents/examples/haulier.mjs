// Bids for loads, like the hauliers of haulage.py.
import { Act, Agent, contentOf, run } from "wits-agent";

class Haulier extends Agent {
  async main() {
    this.finish(); // The run need not go on for its sake.
    for (;;) {
      const call = await this.receive({ act: Act.CFP });
      const { tons } = contentOf(call);
      this.reply(call, { price: tons * (10 + this.random.below(10)) }, { act: Act.PROPOSE });
      const verdict = await this.receive({ conversation: call.conversation, within: 5 });
      if (verdict?.act !== Act.ACCEPT_PROPOSAL) continue;
      await this.sleep(tons);
      this.reply(verdict, "delivered");
    }
  }
}

await run(Haulier);
