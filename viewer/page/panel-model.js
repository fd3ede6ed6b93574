// What was put to a language model, and what it answered.
import { el } from "./dom.js";
import { agentButton, card, consultation, nothing, tickButton, whyEntry } from "./parts.js";

const MOST_CALLS = 10;

/** @type {Panel} */
export const modelPanel = {
  id: "model",
  title: "Model",
  about: "Each call to a language model, word for word, with the latest first.",
  needsAgent: false,
  async render({ source, agent, tick }) {
    const { entries, more } = await source.entries({
      agent,
      kinds: ["consult"],
      to: tick,
      limit: MOST_CALLS,
    });
    if (!entries.length)
      return nothing(`${agent || "Nobody"} has ${agent ? "not " : ""}asked a model by this tick.`);
    return [
      entries.map((call) =>
        card(
          el(
            "div.heading",
            {},
            el("span", {}, agentButton(call.agent ?? ""), ", ", tickButton(call.tick)),
            whyEntry(call),
          ),
          consultation(call),
        ),
      ),
      more && el("p.quiet", {}, "Go back in time for earlier calls."),
    ];
  },
};
