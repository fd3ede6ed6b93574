// What stands around the map: the switches above it, and the legend below.
import { choice } from "./choice.js";
import { byId, el, show } from "./dom.js";
import { choiceButton } from "./parts.js";
import { NO_TRAIT, traitsOffered } from "./tints.js";

const SORTS = /** @type {const} */ (["agents", "places", "objects"]);

/** @param {{believing: boolean, hasTies: boolean, isNetwork: boolean, isFollowing: boolean}} state */
export function showSwitches({ believing, hasTies, isNetwork, isFollowing }) {
  const { agent } = choice;
  show(
    byId("views"),
    hasTies &&
      el(
        "div.joined",
        {},
        choiceButton("Places", { layout: "places" }, !isNetwork),
        choiceButton("Network", { layout: "network" }, isNetwork),
      ),
    agent &&
      !isNetwork &&
      el(
        "div.joined.shrinks",
        {},
        choiceButton("Real world", { view: "world" }, !believing),
        choiceButton(`As ${agent} believes`, { view: "beliefs" }, believing),
      ),
    agent
      ? el(
          "button.icon",
          {
            "data-choose": '{"agent":""}',
            "aria-label": `Let go of ${agent}`,
            title: "Select nobody",
          },
          "×",
        )
      : el("p.quiet.hint", {}, "Click an agent to look into its mind."),
  );
  byId("follow").hidden = !agent;
  byId("follow").setAttribute("aria-pressed", String(isFollowing));
}

/** @type {(picture: Picture) => [Look | undefined, number][]} */
function placeTally({ plan, placeLooks }) {
  const { numbers, table } = placeLooks;
  return [
    ...plan.rooms.map(
      (room) => /** @type {[Look | undefined, number]} */ ([placeLooks.of(room.number), 1]),
    ),
    ...plan.grids.flatMap(({ number: first, columns, rows, look }) => {
      const counts = new Uint32Array(table.length);
      for (let cell = first; cell < first + columns * rows; cell++)
        counts[cell < numbers.length ? numbers[cell] : 0]++;
      return table.map((own, at) => /** @type {[Look, number]} */ ([own ?? look, counts[at]]));
    }),
  ];
}

/** What each colour of a sort means, and how many have it. @type {(picture: Picture, sort: Sort) => {color: string | undefined, words: string}[]} */
export function tintKeys(picture, sort) {
  const tint = picture.tints[sort];
  if (!tint) return [];
  if (sort === "places") return tint.keys(placeTally(picture));
  return tint.keys(
    (sort === "agents" ? picture.figures : picture.items).map(({ look }) => [look, 1]),
  );
}

/** @type {(picture: Picture, sort: Sort) => Child} */
function tintLegend(picture, sort) {
  const offered = traitsOffered(picture.plan.run, sort);
  const picked = picture.tints[sort]?.trait ?? NO_TRAIT;
  if (!offered.length || picture.beliefs || (picture.isNetwork && sort !== "agents")) return null;
  return el(
    "li.tint",
    {},
    el(
      "select",
      { name: sort, "aria-label": `Colour ${sort} by` },
      [NO_TRAIT, ...offered].map((trait) =>
        el(
          "option",
          { value: trait, selected: trait === picked || undefined },
          trait === NO_TRAIT ? `Colour ${sort} by…` : `${sort} by ${trait}`,
        ),
      ),
    ),
    tintKeys(picture, sort).map(({ color, words }) =>
      el(
        "span",
        {},
        el(`i.key.${sort === "agents" ? "agent" : "thing"}`, { "--fill": color }),
        words,
      ),
    ),
  );
}

/** Only those of the signs that this run has. @param {Picture} picture */
function signsOf({ plan, items, beliefs, selected, ties, fates, tints, isNetwork }) {
  const { run } = plan;
  if (beliefs)
    return {
      chosen: selected,
      other: "others, where they really are",
      dark: "unknown",
      guessed: "guessed",
      stale: "stale",
      heard: "heard of",
    };
  const hasFates = run.agents.length > run.first_born;
  return {
    agent: !tints.agents && "agent",
    chosen: selected,
    tie: ties.length > 0 && (isNetwork || selected) && "tie",
    born: hasFates && "just born",
    died: (hasFates || fates.length > 0) && "just died",
    thing: items.length > 0 && !tints.objects && "object",
    door: plan.doorways.length > 0 && !isNetwork && "doorway",
    shut: items.some((item) => item.doorway) && "closed door",
  };
}

/** @type {(picture: Picture | null, hasKnowers: boolean) => void} */
export function showLegend(picture, hasKnowers) {
  if (!picture) return show(byId("legend"));
  const { selected, figures } = picture;
  show(
    byId("legend"),
    SORTS.map((sort) => tintLegend(picture, sort)),
    Object.entries({ ...signsOf(picture), marked: hasKnowers && "has come to know it" }).map(
      ([key, words]) => words && el("li", {}, el(`i.key.${key}`), words),
    ),
    selected &&
      !figures.some(({ name }) => name === selected) &&
      el("li", {}, `${selected} is not in the world at this tick.`),
  );
}
