// An agent with a memory and a random stream: it takes doors at random, and now and then stops to
// say where it is. rambler.c and rambler.py do the same, and give the same digest.
import { Agent, run } from "wits-agent";

const MOVES = 20;
const MOST_DOORS = 64;

class Rambler extends Agent {
  place;
  moves = 0;

  step({ entered, joined, outcome }) {
    this.place = entered ?? this.place;
    if (!joined && !outcome) return;
    if (this.moves++ === MOVES) return this.finish();
    const doors = this.place.doors.slice(0, MOST_DOORS);
    const door = doors[this.random.below(doors.length + 1)];
    if (door) return this.act("go", door.to);
    this.say(this.place.name);
    this.act("wait", { ticks: 1 + this.random.below(3) });
  }
}

await run(Rambler);
