// Keys that work anywhere on the page. index.html lists them for the user.
import { choice, choose } from "./choice.js";
import { byId } from "./dom.js";

/** @param {string} id */
const press = (id) => () => byId(id).click();

/** @type {Map<string, () => void>} */
const SHORTCUTS = new Map([
  [" ", press("play")],
  [",", press("back")],
  [".", press("step")],
  ["[", press("previous")],
  ["]", press("next")],
  ["+", press("zoom-in")],
  ["=", press("zoom-in")],
  ["-", press("zoom-out")],
  ["0", press("zoom-fit")],
  ["/", () => byId("find").focus()],
  ["b", () => choose({ view: choice.view === "world" ? "beliefs" : "world" })],
  ["w", () => choose({ why: choice.agent ? { agent: choice.agent } : null })],
]);

export function watchShortcuts() {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if (key === "Escape") choose({ why: null });
    const taken =
      key === " " ? "button, select, input:not([type=range])" : "select, input:not([type=range])";
    const act = SHORTCUTS.get(key);
    if (!act || (target instanceof Element && target.matches(taken))) return;
    event.preventDefault();
    act();
  });
}
