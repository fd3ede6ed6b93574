// Starts the page on a server's run or a report's, and joins its parts.
import { choose, fromAddress } from "./choice.js";
import { byId, el, show, visible } from "./dom.js";
import { startFinder } from "./finder.js";
import { httpSource } from "./http-source.js";
import { startPanels } from "./panels.js";
import { Player } from "./player.js";
import { refresher } from "./refresher.js";
import { reportSource } from "./report-source.js";
import { watchShortcuts } from "./shortcuts.js";
import { Stage } from "./stage.js";
import { Timebar } from "./timebar.js";
import { startWhy } from "./why.js";
import { counted, explained } from "./words.js";

const POLL_MS = 200;
const MOMENTS_REST_MS = 2000;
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

/** @type {(run: Run, status: Status) => void} */
function showHeading(run, { ending, reading, live, problem }) {
  document.title = visible(`${run.name} · Wits`);
  show(byId("name"), run.name);
  const state = ending ? `ended: ${ending}` : live ? "running" : reading && "still being read";
  const facts = [
    counted(run.agents.length, "agent"),
    counted(run.places.length, "place"),
    `seed ${run.seed}`,
    state,
  ];
  show(byId("summary"), facts.filter(Boolean).join(" · "));
  notify({ caveat: run.caveat, problem });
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
    if (rest.agent && !stage.plan.run.agents.includes(rest.agent)) {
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
  addEventListener("hashchange", () => apply(fromAddress()));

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

async function start() {
  let status = await source.status();
  const player = new Player(source, status, complain);
  const stage = new Stage(player, await source.run());
  const timebar = new Timebar(player);
  const refreshMoments = refresher(
    () => source.moments().then((all) => timebar.setMoments(all), complain),
    MOMENTS_REST_MS,
  );
  startPanels(player, stage);
  startWhy(source);
  startFinder(
    () => stage.plan.run.agents,
    () => stage.map.track(),
  );
  watchTheme(stage);
  watchShortcuts();
  watchChoices(player, stage);
  showHeading(stage.plan.run, status);
  refreshMoments(true);

  while (status.reading || status.live) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (document.hidden) continue;
    const before = status;
    status = await source.status().catch((error) => {
      notify({ failure: explained(error) });
      return { ...before, reading: false, live: null };
    });
    if (status.edition !== stage.plan.run.edition) stage.setRun(await source.run());
    if (status.last_tick !== before.last_tick || !status.reading) refreshMoments(!status.reading);
    player.update(status);
    showHeading(stage.plan.run, status);
  }
}

start().catch((error) => notify({ failure: explained(error) }));
