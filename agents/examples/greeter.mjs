// A whole agent: it greets whoever comes within earshot, and prints what it hears.
import { Agent, run } from "wits-agent";

class Greeter extends Agent {
  step({ company, messages }) {
    for (const other of company?.figures ?? [])
      if (other.inEarshot) this.say("Hello!", { to: other.name });
    for (const { sender, content } of messages)
      if (content.case === "text")
        console.log(`${this.name} heard ${sender} say: ${content.value}`);
    this.finish();
  }
}

await run(Greeter);
