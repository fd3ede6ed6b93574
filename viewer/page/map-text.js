// The floor plan in words, for a screen reader or the keyboard.
import { grouped } from "./collections.js";
import { el } from "./dom.js";
import { whereabouts } from "./paint-items.js";
import { placeInWords } from "./paint-rooms.js";
import { agentButton, capped, staleMark, whyButton } from "./parts.js";
import { believedType, bestScores, lookInWords, number } from "./words.js";

const MOST_ROOMS = 60;
const MOST_PER_ROOM = 40;

/** @type {(item: Item, agent: string) => HTMLElement} */
function itemLine(item, agent) {
  const words = [
    `${item.name}: ${item.label}`,
    whereabouts(item),
    lookInWords(item.look, "type"),
    item.heard && "only heard of",
  ];
  return el(
    "li",
    {},
    words.filter(Boolean).join(", "),
    " ",
    staleMark(item),
    item.belief && whyButton({ agent, note: item.belief.note_id }, item.name),
  );
}

/** @type {(figure: Figure, picture: Picture) => HTMLElement} */
function figureLine({ name, verb, look }, { speech, beliefs }) {
  const traits = !beliefs && lookInWords(look, "type");
  return el(
    "li",
    {},
    agentButton(name),
    verb && ` (${verb})`,
    traits && `, ${traits}`,
    speech.has(name) && ` says: ${speech.get(name)}`,
  );
}

/** @param {Picture} picture */
export function mapInWords(picture) {
  const { plan, items, figures, fates, selected, beliefs } = picture;
  const itemsIn = grouped(items, (item) => item.room);
  const figuresIn = grouped(
    figures.toSorted((a, b) => a.number - b.number),
    (figure) => figure.room,
  );
  const here = figures.find((figure) => figure.name === selected)?.room;
  // Of the cells, only those that hold something.
  const numbers = new Set([
    ...plan.rooms.map((room) => room.number),
    ...figuresIn.keys(),
    ...itemsIn.keys(),
  ]);
  const rooms = [...numbers].sort((a, b) => a - b).flatMap((each) => plan.place(each) ?? []);
  const known = rooms.filter((room) => !beliefs || beliefs.places.has(room.name));
  const unknown = plan.rooms.filter((room) => beliefs && !beliefs.places.has(room.name));
  known.sort((a, b) => Number(b.number === here) - Number(a.number === here));

  /** @param {Room} room */
  function roomInWords(room) {
    const place = beliefs?.places.get(room.name);
    const scores = place ? bestScores(place) : [];
    const doors = (plan.exits.get(room.number) ?? []).map(({ to }) => plan.place(to)?.name);
    return el(
      "section",
      {},
      el(
        "h3",
        {},
        `${room.name}: ${place ? believedType(place) : placeInWords(picture, room)} `,
        place && whyButton({ agent: selected, note: place.note_id }, room.name),
      ),
      el(
        "p.quiet",
        {},
        plan.floors.length > 0 && (room.floor ? `Floor ${room.floor}. ` : "Ground floor. "),
        scores.length > 0 && `Scores: ${scores.join(", ")}. `,
        doors.length ? `Doors to ${doors.join(", ")}.` : !("columns" in room) && "No doors.",
      ),
      el(
        "ul",
        {},
        capped(
          figuresIn.get(room.number) ?? [],
          MOST_PER_ROOM,
          (figure) => figureLine(figure, picture),
          "li",
        ),
        capped(
          itemsIn.get(room.number) ?? [],
          MOST_PER_ROOM,
          (item) => itemLine(item, selected),
          "li",
        ),
      ),
    );
  }

  return [
    plan.grids.map(({ name, columns, rows }) =>
      el(
        "p",
        {},
        `${name} is a grid of ${number(columns)} by ${number(rows)} cells. Those that hold something are listed.`,
      ),
    ),
    capped(
      fates.toSorted((a, b) => a.number - b.number),
      MOST_PER_ROOM,
      ({ name, verb }) => el("p", {}, `${name} ${verb === "born" ? "is born" : "dies"}.`),
      "p",
    ),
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
