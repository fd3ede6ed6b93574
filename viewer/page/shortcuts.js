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

/** These mean nothing in a number or a menu, so they work there too. */
const OF_TIME = [" ", ".", "[", "]"];

export function watchShortcuts() {
  // Space presses a button that the keyboard has moved to, but not one that was merely clicked.
  let isPointing = false;
  document.addEventListener("pointerdown", () => (isPointing = true));

  /** @param {KeyboardEvent} event */
  function isTaken({ key, target }) {
    if (!(target instanceof Element)) return false;
    if (key === " " && target.matches("button, select")) return !isPointing;
    if (target.matches("select, input[type=number]")) return !OF_TIME.includes(key);
    return target.matches("input[type=text]");
  }

  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") isPointing = false;
    if (event.defaultPrevented || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if (event.key === "Escape") choose({ why: null });
    const act = SHORTCUTS.get(event.key);
    if (!act || isTaken(event)) return;
    event.preventDefault();
    if (event.target === byId("tick")) {
      byId("tick").dispatchEvent(new Event("change")); // What was typed takes effect first.
      byId("scrub").focus();
    }
    act();
  });
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && !isTaken(event)) event.preventDefault();
  });
}
