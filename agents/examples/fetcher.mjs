// Waits to be told where something is, fetches it to where it started, and finishes. If it is not
// there, the agent tries the other sightings that it has heard of, and else goes home to wait.
import { Act, Agent, Lid, run, Source } from "wits-agent";

class Fetcher extends Agent {
  home;
  tips = [];
  inSight = new Map();
  // A generator: each `yield` gives an action, and comes back with how that ended.
  errand;

  step({ entered, position, things, gone, messages, outcome }) {
    this.home ??= { place: entered.name, position };
    if (entered) this.inSight.clear();
    for (const thing of things) this.inSight.set(thing.name, thing);
    for (const name of gone) this.inSight.delete(name);
    for (const message of messages) this.listen(message);

    if (!this.errand && this.tips.length > 0) this.errand = this.followTips();
    else if (!outcome) return;
    const { done, value } = this.errand.next(outcome);
    if (!done) this.act(...value);
    else if (value) this.finish();
    else this.errand = undefined;
  }

  listen({ act, content, sender, id }) {
    if (act !== Act.INFORM || content.case !== "sightings") return;
    for (const tip of content.value.sightings.filter(({ place }) => place)) {
      const told = { source: Source.TOLD, origin: sender, messageId: id };
      this.note({ case: "hearsay", value: { ...tip, witness: tip.witness || sender } }, told);
      this.tips.push(tip);
    }
  }

  /** Returns whether something was brought home. */
  *followTips() {
    while (this.tips.length > 0) {
      const thing = yield* this.pickUp(this.tips.shift());
      if (!thing && this.tips.length > 0) continue;
      yield ["go", this.home.place];
      yield ["go", { position: this.home.position }];
      if (thing) return (yield ["put", thing]).succeeded;
    }
    return false;
  }

  /** Returns the name of the thing, once it is in hand. */
  *pickUp(tip) {
    const isWanted = ({ name, type }) => (tip.thing ? name === tip.thing : type === tip.type);
    const find = (test) => [...this.inSight.values()].find(test);
    if (!(yield ["go", tip.place.name]).succeeded) return undefined;
    if (!find(isWanted)) yield ["search"];
    const tried = new Set();
    while (!find(isWanted)) {
      const closed = find(({ name, lid }) => lid === Lid.CLOSED && !tried.has(name));
      if (!closed) {
        if (tip.thing) this.note({ case: "gone", value: tip.thing }, { source: Source.SEEN });
        return undefined;
      }
      tried.add(closed.name);
      yield ["open", closed.name];
    }
    const { name } = find(isWanted);
    return (yield ["take", name]).succeeded ? name : undefined;
  }
}

await run(Fetcher);
