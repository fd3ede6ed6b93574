// Conversations as sequence diagrams.
import { grouped } from "./collections.js";
import { contentOf } from "./decoding.js";
import { el } from "./dom.js";
import { agentButton, card, nothing, tickButton, whyEntry } from "./parts.js";
import { counted } from "./words.js";

const MOST_MESSAGES = 60;
const MOST_LIFELINES = 3;

/** @param {Entry} message */
function audienceOf(message) {
  return message.heard_by ?? message.recipients ?? [];
}

/**
 * Whom it was for if they got it, and otherwise whoever did.
 * @param {Entry} message
 */
function receiversOf(message) {
  const audience = audienceOf(message);
  return message.to && audience.includes(message.to) ? [message.to] : audience;
}

/** @param {Entry} message */
function threadOf(message) {
  return message.conversation ?? [message.agent, message.to ?? "anyone near"].sort().join(" and ");
}

/** @type {(message: Entry, lifelines: string[]) => HTMLElement} Without lifelines, it names both ends. */
function exchange(message, lifelines) {
  const from = lifelines.indexOf(message.agent ?? "");
  const receivers = receiversOf(message)
    .map((name) => lifelines.indexOf(name))
    .filter((to) => to >= 0);
  const content = contentOf(message);
  const audience = audienceOf(message);
  const unusual = audience.length !== 1 || audience[0] !== message.to;
  const reach =
    audience.length > 3 ? counted(audience.length, "agent") : audience.join(", ") || "nobody";
  const label = [
    el("strong", {}, message.act ?? ""),
    content && ` ${content.kind}`,
    message.kind === "mail" && " (mail)",
  ];
  const arrows = (receivers.length ? receivers : [from + (from ? -0.5 : 0.5)]).map((to, index) =>
    el(
      `div.arrow.${to < from ? "leftward" : "rightward"}`,
      { "--from": Math.min(from, to), "--span": Math.abs(to - from) },
      index === 0 && label,
    ),
  );
  return el(
    "li",
    {},
    el(
      lifelines.length ? "span.unseen" : "p.small",
      {},
      `${message.agent} to ${message.to ?? "anyone near"}: `,
    ),
    el(
      "div.exchange",
      {},
      el("span.small", {}, tickButton(message.tick)),
      el("div", {}, lifelines.length ? arrows : label),
      whyEntry(message),
    ),
    (content || unusual) &&
      el(
        "div.content",
        {},
        content?.body,
        unusual && el("p.small.quiet", {}, `It reached ${reach}.`),
      ),
  );
}

/** The offers in a call for proposals, the quickest first. @param {Entry[]} messages */
function bids(messages) {
  const offers = messages
    .filter(({ bid }) => bid)
    .sort((a, b) => (a.bid?.ticks ?? 0) - (b.bid?.ticks ?? 0));
  /** @param {Entry} offer */
  function line({ agent, bid, n }) {
    const verdict = messages.find(
      (each) => each.n > n && each.to === agent && each.act?.endsWith("proposal"),
    );
    const outcome = verdict && (verdict.act === "accept proposal" ? "accepted" : "rejected");
    return el(
      "li",
      {},
      agentButton(agent ?? ""),
      ` bids ${counted(bid?.ticks ?? 0, "tick")} `,
      outcome && el("span.badge", {}, outcome),
    );
  }
  return offers.length > 0 && el("ul.bids", { "aria-label": "Bids" }, offers.map(line));
}

/** @type {(title: string, messages: Entry[], selected: string) => HTMLElement} */
function diagram(title, messages, selected) {
  const needed = new Set(
    [...messages.map(({ agent }) => agent), selected].flatMap((name) => name || []),
  );
  const names = new Set([...needed, ...messages.flatMap(receiversOf)]);
  const lifelines = needed.size > MOST_LIFELINES ? [] : [...names].slice(0, MOST_LIFELINES);
  return card(
    title,
    bids(messages),
    el(
      lifelines.length ? "div.sequence" : "div.sequence.plain",
      { "--lifelines": lifelines.length },
      el(
        "div.actors",
        {},
        lifelines.map((name) => el("span", {}, agentButton(name))),
      ),
      el(
        "ol",
        {},
        messages.map((message) => exchange(message, lifelines)),
      ),
    ),
  );
}

/** @type {Panel} */
export const talkPanel = {
  id: "talk",
  title: "Talk",
  about:
    "The latest conversation comes first. Within each, time runs down, and every message is spelled out.",
  needsAgent: false,
  async render({ source, agent, tick }) {
    const { entries, more } = await source.entries({
      agent,
      kinds: ["say", "mail"],
      to: tick,
      limit: MOST_MESSAGES,
    });
    if (!entries.length)
      return nothing(agent ? `${agent} has said and heard nothing yet.` : "Nobody has spoken yet.");
    return [
      [...grouped(entries, threadOf)].map(([title, messages]) =>
        diagram(title, messages.reverse(), agent),
      ),
      more &&
        el(
          "p.quiet",
          {},
          `These are the last ${MOST_MESSAGES} messages. Go back in time for earlier ones.`,
        ),
    ];
  },
};
