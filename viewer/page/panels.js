// The tabs, and the panel that is open.
import { choice, choose, onChoice } from "./choice.js";
import { byId, el, show } from "./dom.js";
import { beliefsPanel } from "./panel-beliefs.js";
import { conceptsPanel } from "./panel-concepts.js";
import { expectationsPanel } from "./panel-expectations.js";
import { lessonsPanel } from "./panel-lessons.js";
import { modelPanel } from "./panel-model.js";
import { ratesPanel } from "./panel-rates.js";
import { sensesPanel } from "./panel-senses.js";
import { spreadPanel } from "./panel-spread.js";
import { storyPanel } from "./panel-story.js";
import { talkPanel } from "./panel-talk.js";
import { capped, choiceButton, encoded, nothing } from "./parts.js";
import { refresher } from "./refresher.js";
import { explained } from "./words.js";

const REST_MS = 300;
const MOST_AGENTS_OFFERED = 12;
const PANELS = [
  storyPanel,
  beliefsPanel,
  talkPanel,
  lessonsPanel,
  ratesPanel,
  sensesPanel,
  conceptsPanel,
  expectationsPanel,
  spreadPanel,
  modelPanel,
];

function openPanel() {
  return PANELS.find(({ id }) => id === choice.panel) ?? PANELS[0];
}

function showTabs() {
  const open = openPanel();
  show(
    byId("tabs"),
    PANELS.map(({ id, title }) =>
      el(
        "button",
        {
          id: `tab-${id}`,
          role: "tab",
          tabindex: id === open.id ? 0 : -1,
          "aria-selected": id === open.id,
          "aria-controls": "panel",
          "data-choose": encoded({ panel: id, pick: "", why: null }),
        },
        title,
      ),
    ),
  );
  byId("panel").setAttribute("aria-labelledby", `tab-${open.id}`);
}

/** @param {KeyboardEvent} event */
function moveAmongTabs(event) {
  const at = PANELS.indexOf(openPanel());
  const to = new Map([
    ["ArrowLeft", at - 1],
    ["ArrowRight", at + 1],
    ["Home", 0],
    ["End", -1],
  ]).get(event.key);
  if (to === undefined) return;
  event.preventDefault();
  const { id } = PANELS[(to + PANELS.length) % PANELS.length];
  choose({ panel: id, pick: "" });
  byId(`tab-${id}`).focus();
}

/** @type {(panel: Panel, context: PanelContext) => Promise<Child>} */
async function bodyOf(panel, context) {
  if (context.lastTick < 0) return nothing("The run has not begun.");
  if (context.agent || !panel.needsAgent)
    return panel.render(context).catch((error) => nothing(explained(error)));
  return [
    nothing("This panel looks into one mind. Choose whose."),
    el(
      "div.choices",
      {},
      capped(
        context.run.agents,
        MOST_AGENTS_OFFERED,
        (agent) => choiceButton(agent, { agent }),
        "span",
      ),
    ),
  ];
}

/**
 * @param {import("./player.js").Player} player
 * @param {import("./stage.js").Stage} stage
 * @returns {(urgent: boolean) => void} What shows the panel anew.
 */
export function startPanels(player, stage) {
  const sheet = byId("panel");
  const refresh = refresher(async () => {
    const { agent, tick, pick } = choice;
    const panel = openPanel();
    /** @type {Knower[]} */
    let marked = [];
    const body = await bodyOf(panel, {
      ...choice,
      source: player.source,
      run: stage.plan.run,
      lastTick: player.reel ? player.status.last_tick : -1,
      beliefs: () => stage.beliefsOf(agent, tick),
      figures: player.reel?.tick === tick ? stage.plan.figures(player.reel, 0) : null,
      placeName: (place) => stage.plan.place(place)?.name,
      mark: (knowers) => (marked = knowers),
    });
    if (panel !== openPanel() || agent !== choice.agent) return;
    if (sheet.dataset.panel !== panel.id || sheet.dataset.agent !== agent) sheet.scrollTop = 0;
    const hadFocus = sheet.contains(document.activeElement);
    show(
      sheet,
      el("h2", {}, panel.title, agent && el("span.quiet", {}, ` · ${agent}`)),
      el("p.about", {}, panel.about),
      body,
    );
    if (hadFocus && !sheet.contains(document.activeElement)) sheet.focus({ preventScroll: true });
    Object.assign(sheet.dataset, { panel: panel.id, agent, tick, pick });
    stage.mark(marked);
  }, REST_MS);

  showTabs();
  byId("tabs").addEventListener("keydown", moveAmongTabs);
  player.addEventListener("move", () => refresh(true), { once: true });
  onChoice((changed) => {
    if (changed.has("panel")) showTabs();
    refresh(!changed.has("tick") || !player.playing);
  });
  return refresh;
}
