// Starts the page on a server's run or a report's, and joins its parts.
import { startAnimations } from "./animation.js";
import { Charts } from "./charts.js";
import { choice, choose, fromAddress } from "./choice.js";
import { byId, el, show, visible } from "./dom.js";
import { startFinder } from "./finder.js";
import { httpSource } from "./http-source.js";
import { startPanels } from "./panels.js";
import { Player } from "./player.js";
import { reportSource } from "./report-source.js";
import { watchShortcuts } from "./shortcuts.js";
import { Stage } from "./stage.js";
import { Timebar } from "./timebar.js";
import { startWhy } from "./why.js";
import { counted, explained, number, setClock } from "./words.js";

const POLL_MS = 200;
const IDLE_POLL_MS = 1500;
const COMPLAINT_MS = 8000;

const report = document.getElementById("report");
const source = report ? reportSource(JSON.parse(report.textContent ?? "")) : httpSource;

/** @type {Record<string, Word>} */
const notices = {};
if (source.leftOut.length) notices.leftOut = `This report is partial. ${source.leftOut.join(" ")}`;
let complaintTimer = 0;

/** @param {Record<string, Word>} news */
function notify(news) {
  Object.assign(notices, news);
  show(
    byId("notices"),
    [...new Set(Object.values(notices))].map((words) => words && el("p", {}, words)),
  );
}

/** @param {unknown} error */
function complain(error) {
  notify({ complaint: explained(error) });
  clearTimeout(complaintTimer);
  complaintTimer = setTimeout(() => notify({ complaint: null }), COMPLAINT_MS);
}

/** @param {Status} status */
function stateOf({ ending, missed, reading, live }) {
  if (ending)
    return `ended: ${ending}${missed?.length ? `, but missed ${counted(missed.length, "expectation")}` : ""}`;
  if (live) return live.paused ? "paused" : "running";
  return reading && "still being read";
}

/** @type {(plan: Stage["plan"], status: Status) => void} */
function showHeading({ run, cellCount }, status) {
  document.title = visible(`${run.name} · Wits`);
  show(byId("name"), run.name);
  const born = run.agents.length - run.first_born;
  const facts = [
    `${counted(run.first_born, "agent")}${born ? ` and ${number(born)} born` : ""}`,
    counted(run.places.length + cellCount, "place"),
    `seed ${run.seed}`,
  ];
  const isAmiss = status.missed?.length || status.reason;
  show(
    byId("summary"),
    el("span.facts", {}, facts.join(" · ")),
    " ",
    el(isAmiss ? "span.state.amiss" : "span.state", {}, stateOf(status)),
  );
  notify({
    caveat: run.caveat,
    problem: status.problem,
    reason: status.reason && `The run failed: ${status.reason}`,
    missed: status.missed?.length ? `Expected in vain: ${status.missed.join("  |  ")}` : null,
  });
}

/** @param {Stage} stage */
function watchTheme(stage) {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const { style } = document.documentElement;
  prefersDark.addEventListener("change", () => stage.map.restyle());
  byId("theme").addEventListener("click", () => {
    const dark = style.colorScheme ? style.colorScheme === "dark" : prefersDark.matches;
    style.colorScheme = dark ? "light" : "dark";
    stage.map.restyle();
  });
}

/** @type {(player: Player, stage: Stage) => void} */
function watchChoices(player, stage) {
  /** @param {Partial<Choice>} change */
  function apply({ tick, ...rest }) {
    const mayBeBorn = player.status.reading; // Later than the viewer has read so far.
    if (rest.agent && !stage.plan.agentNumbers.has(rest.agent) && !mayBeBorn) {
      complain(`This run has no agent called ${rest.agent}.`);
      rest.agent = "";
    }
    choose(rest);
    if (tick !== undefined) player.seek(tick);
  }
  document.addEventListener("click", ({ target }) => {
    const change =
      target instanceof Element && target.closest("[data-choose]")?.getAttribute("data-choose");
    if (change) apply(JSON.parse(change));
  });
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.name) choose({ [target.name]: target.value });
  });
  addEventListener("hashchange", ({ newURL }) => apply(fromAddress(newURL)));

  const { agents } = stage.plan.run;
  const linked = location.hash !== "";
  const wasFollowing = history.state === true; // That outlasts a reload, but is no part of a link.
  apply({
    ...fromAddress(),
    ...(!linked && agents.length === 1 && { agent: agents[0], view: "world" }),
  });
  player.addEventListener("change", () => {
    if (history.state !== player.following) history.replaceState(player.following, "");
  });
  if (player.status.live && (!linked || wasFollowing)) player.follow();
}

/** Days that go by the clock start asleep, so they open where the most is going on. @param {Player} player */
async function openAtTheBusiest(player) {
  const { busiest } = await source.moments();
  if (choice.tick === 0 && !player.playing) player.seek(busiest);
}

/** @param {number} ms */
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

async function start() {
  const [first, run] = [await source.status(), await source.run()];
  let awaitsOpening = run.clock !== null && location.hash === "" && !first.live;
  setClock(run.clock);
  const player = new Player(source, first, complain);
  const stage = new Stage(player, run);
  const timebar = new Timebar(player);
  const charts = new Charts(player);
  const agents = () => stage.plan.run.agents;
  const refreshPanel = startPanels(player, stage);
  startWhy(source, agents);
  startFinder(agents, () => stage.map.track());
  startAnimations(stage);
  watchTheme(stage);
  watchShortcuts();
  watchChoices(player, stage);
  player.addEventListener("change", () => showHeading(stage.plan, player.status));

  /** @type {(status: Status, before?: Status) => Promise<void>} */
  async function take(status, before) {
    if (status.edition > stage.plan.run.edition) stage.setRun(await source.run());
    player.update(status);
    if (
      status.last_tick === before?.last_tick &&
      status.reading === before.reading &&
      !status.missed === !before.missed
    )
      return;
    timebar.refreshMoments(!status.reading);
    refreshPanel(false);
    if (status.missed) await charts.load();
    if (awaitsOpening && !status.reading) await openAtTheBusiest(player);
    awaitsOpening &&= status.reading;
  }

  await take(first);
  // Even a page with nothing to wait for asks now and then, so as to say when the viewer has gone.
  while (!report) {
    const before = player.status;
    await sleep(before.reading || before.live ? POLL_MS : IDLE_POLL_MS);
    if (document.hidden) continue;
    try {
      await take(await source.status(), before);
      notify({ failure: null });
    } catch (error) {
      notify({ failure: explained(error) });
      player.update({ ...before, reading: false, live: null });
    }
  }
}

start().catch((error) => notify({ failure: explained(error) }));
