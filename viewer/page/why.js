// Asks why, and shows the chain of causes over the panel.
import { choice, choose, onChoice } from "./choice.js";
import { byId, el, show } from "./dom.js";
import { agentButton, linkButton, nothing, row, tickButton, whyButton } from "./parts.js";
import { counted, explained, provenance } from "./words.js";

/**
 * @param {Step} step
 * @param {string} joint The word that leads to it from the step above.
 * @returns {HTMLElement}
 */
function branch(step, joint) {
  const { agent, note, causes = [], more, source } = step;
  const grounds = step.kind === "message" ? "message" : source !== "reasoned" && provenance(step);
  return el(
    "li",
    {},
    el(
      "div.node",
      {},
      el("p", {}, joint && el("em.quiet", {}, `${joint} `), agentButton(agent), " ", step.words),
      el(
        "p.small",
        {},
        tickButton(step.tick),
        " ",
        grounds && el("span.badge", {}, grounds),
        " ",
        step.repeat && el("span.quiet", {}, "explained elsewhere in this answer"),
        more && note
          ? linkButton(`${counted(more, "more cause")}`, { why: { agent, note } })
          : null,
      ),
    ),
    causes.length > 0 &&
      el(
        "ul",
        {},
        causes.map((cause) => branch(cause, cause.inferred ? "after" : "because")),
      ),
  );
}

/** @type {(question: Question, answer: Answer) => Child} */
function answered(question, { answer, others = [] }) {
  return [
    answer
      ? el("ul.tree", {}, branch(answer, ""))
      : nothing(`${question.agent} has noted no reason for that.`),
    answer &&
      el(
        "p.small.quiet",
        {},
        "“Because” is a cause that the agent named. “After” is a link that Wits drew, where it named none.",
      ),
    others.length > 0 && el("h3", {}, "You could also ask about"),
    el(
      "ul.rows",
      {},
      others.map(({ agent, note, message, tick, words }) =>
        row(`${agent} ${words}`, whyButton({ agent, note, message, tick }, words)),
      ),
    ),
  ];
}

/** @param {Source} source */
export function startWhy(source) {
  const sheet = byId("why");
  /** @type {Element | null} */
  let asker = null;

  /** @param {Question} question */
  async function open(question) {
    if (!sheet.contains(document.activeElement)) asker = document.activeElement;
    sheet.hidden = false;
    byId("panel").inert = true;
    show(byId("why-answer"), nothing("Following the chain…"));
    byId("why-title").focus();
    const body = await source
      .why(question.note ? question : { tick: choice.tick, ...question })
      .then(
        (answer) => answered(question, answer),
        (error) => nothing(explained(error)),
      );
    if (choice.why === question) show(byId("why-answer"), body);
  }

  function close() {
    const hadFocus = sheet.contains(document.activeElement);
    sheet.hidden = true;
    byId("panel").inert = false;
    if (hadFocus)
      (asker instanceof HTMLElement && asker.isConnected ? asker : byId("panel")).focus();
  }

  byId("why-close").addEventListener("click", () => choose({ why: null }));
  onChoice((changed) => {
    if (changed.has("why")) void (choice.why ? open(choice.why) : close());
    else if (changed.has("panel")) choose({ why: null });
  });
}
