// The floor plan in words, for a screen reader or the keyboard.
import { grouped } from "./collections.js";
import { el } from "./dom.js";
import { whereabouts } from "./paint-items.js";
import { agentButton, capped, staleMark, whyButton } from "./parts.js";
import { believedType, bestScores } from "./words.js";

const MOST_ROOMS = 60;
const MOST_PER_ROOM = 40;

/** @type {(item: Item, agent: string) => HTMLElement} */
function itemLine(item, agent) {
  const words = [`${item.name}: ${item.label}`, whereabouts(item), item.heard && "only heard of"];
  return el(
    "li",
    {},
    words.filter(Boolean).join(", "),
    " ",
    staleMark(item),
    item.belief && whyButton({ agent, note: item.belief.note_id }, item.name),
  );
}

/** @type {(figure: Figure, speech: Picture["speech"]) => HTMLElement} */
function figureLine({ name, verb }, speech) {
  return el(
    "li",
    {},
    agentButton(name),
    verb && ` (${verb})`,
    speech.has(name) && ` says: ${speech.get(name)}`,
  );
}

/** @param {Picture} picture */
export function mapInWords({ plan, items, figures, speech, selected, beliefs }) {
  const itemsIn = grouped(items, (item) => item.room);
  const figuresIn = grouped(figures, (figure) => figure.room);
  const here = figures.find((figure) => figure.name === selected)?.room;
  const known = [...plan.rooms.keys()].filter(
    (number) => !beliefs || beliefs.places.has(plan.rooms[number].name),
  );
  const unknown = plan.rooms.filter((room) => beliefs && !beliefs.places.has(room.name));
  known.sort((a, b) => Number(b === here) - Number(a === here));

  /** @param {number} number */
  function roomInWords(number) {
    const room = plan.rooms[number];
    const place = beliefs?.places.get(room.name);
    const scores = place ? bestScores(place) : [];
    const doors = plan.run.places[number].doors.map(({ to }) => plan.rooms[to]?.name);
    return el(
      "section",
      {},
      el(
        "h3",
        {},
        `${room.name}: ${place ? believedType(place) : room.type} `,
        place && whyButton({ agent: selected, note: place.note_id }, room.name),
      ),
      el(
        "p.quiet",
        {},
        plan.floors.length > 0 && (room.floor ? `Floor ${room.floor}. ` : "Ground floor. "),
        scores.length > 0 && `Scores: ${scores.join(", ")}. `,
        doors.length ? `Doors to ${doors.join(", ")}.` : "No doors.",
      ),
      el(
        "ul",
        {},
        capped(
          figuresIn.get(number) ?? [],
          MOST_PER_ROOM,
          (figure) => figureLine(figure, speech),
          "li",
        ),
        capped(itemsIn.get(number) ?? [], MOST_PER_ROOM, (item) => itemLine(item, selected), "li"),
      ),
    );
  }

  return [
    capped(known, MOST_ROOMS, roomInWords, "p"),
    unknown.length > 0 &&
      el(
        "section",
        {},
        el("h3", {}, `Unknown to ${selected}`),
        el(
          "ul",
          {},
          capped(unknown, MOST_ROOMS, (room) => el("li", {}, room.name), "li"),
        ),
      ),
  ];
}
