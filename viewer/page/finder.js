// The search box for agents.
import { choose } from "./choice.js";
import { clamp } from "./collections.js";
import { byId, el, inputById, show } from "./dom.js";
import { number } from "./words.js";

const MOST_OFFERED = 12;

/** So that "Student 42" finds student_42, and "zoe" finds Zoë. @param {string} name */
function folded(name) {
  return name
    .normalize("NFD")
    .replace(/[\s_\-\p{M}]/gu, "")
    .toLowerCase();
}

/**
 * @param {() => string[]} agents
 * @param {() => void} onFound
 */
export function startFinder(agents, onFound) {
  const input = inputById("find");
  const list = byId("found");
  /** @type {string[]} */
  let offered = [];
  let active = 0;

  /** @param {boolean} open */
  function setOpen(open) {
    list.hidden = !open;
    input.setAttribute("aria-expanded", String(open));
    input.setAttribute("aria-activedescendant", open && offered.length ? `found-${active}` : "");
  }

  /** @param {number} wanted The position of the offer to highlight. */
  function offer(wanted) {
    const text = folded(input.value);
    const matching = agents().filter((name) => folded(name).includes(text));
    if (text) matching.sort((a, b) => a.length - b.length);
    offered = matching.slice(0, MOST_OFFERED);
    active = clamp(wanted, 0, offered.length - 1);
    const rest = matching.length - offered.length;
    const remark = rest
      ? `and ${number(rest)} more: keep typing`
      : !offered.length && "No agent has such a name";
    show(
      list,
      offered.map((name, index) =>
        el("li", { id: `found-${index}`, role: "option", "aria-selected": index === active }, name),
      ),
      remark && el("li.quiet", { role: "option", "aria-disabled": true }, remark),
    );
    setOpen(true);
  }

  /** @param {string | undefined} agent */
  function accept(agent) {
    if (agent === undefined) return;
    input.value = "";
    choose({ agent, why: null });
    onFound();
    byId("map").focus();
  }

  input.addEventListener("focus", () => offer(0));
  input.addEventListener("input", () => offer(0));
  input.addEventListener("blur", () => setOpen(false));
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") offer(active + 1);
    else if (event.key === "ArrowUp") offer(active - 1);
    else if (event.key === "Enter") accept(offered[active]);
    else if (event.key === "Escape") setOpen(false);
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => {
    event.preventDefault(); // Or the box would lose the focus, and close.
    accept(offered[[...list.children].findIndex((option) => option === event.target)]);
  });
}
