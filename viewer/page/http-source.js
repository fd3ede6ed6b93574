// A run as the viewer's server gives it.

/**
 * @param {string} route
 * @param {Record<string, string | number | undefined>} query
 * @param {string} method
 */
async function ask(route, query = {}, method = "GET") {
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== "") fields.set(name, String(value));
  }
  const response = await fetch(`${route}?${fields}`, { method }).catch(() => {
    throw new Error(
      "The viewer does not answer. Start it again, and open the address that it prints.",
    );
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @type {Source} */
export const httpSource = {
  status: () => ask("status"),
  run: () => ask("run"),
  scene: (tick, ticks, every) => ask("scene", { tick, ticks, every }),
  mind: (agent, tick) => ask("mind", { agent, tick }),
  entries: (query) =>
    ask("entries", {
      ...query,
      kinds: query.kinds?.join(),
      but: query.but?.join(),
      order: "newest",
    }),
  concepts: (agent, tick) => ask("concepts", { agent, tick }),
  moments: () => ask("moments"),
  measures: () => ask("measures"),
  pieces: () => ask("spread"),
  knowers: ({ kind, name }) => ask("spread", { kind, name }),
  why: (question) => ask("why", { ...question }),
  control: (order, pace) => ask("control", { do: order, pace }, "POST"),
  kindsLacking: () => [],
  leftOut: [],
};
