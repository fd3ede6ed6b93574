// Puts goals into English for the story, where they are simple enough. Why? has them as written.

const ATOM = "[\\w-]+";
const LITERAL = `(?:\\\\\\+ )?${ATOM}\\(${ATOM}, ?${ATOM}\\)`;
const GOAL = new RegExp(`(achieve |plans, for )(${LITERAL}(?:, ${LITERAL})*)(?=[":]|$)`, "g");
const VERBS = new Map([
  ["holding", "holds"],
  ["above", "is on"],
  ["inside", "is in"],
  ["type", "is a"],
]);

/** Or "" if it would have to show a variable. @param {string} goal */
function sentenceOf(goal) {
  const literals = [...goal.matchAll(/(\\\+ )?([\w-]+)\(([\w-]+), ?([\w-]+)\)/g)];
  /** @param {string} term */
  const isVariable = (term) => /^[A-Z_]/.test(term);
  const types = literals.filter(
    ([, not, name, one, type]) => !not && name === "type" && isVariable(one) && !isVariable(type),
  );
  const named = new Set();
  /** @param {string} term */
  function noun(term) {
    const type = types.find(([, , , one]) => one === term)?.[4];
    const article = named.has(term) ? "the" : /^[aeiou]/.test(type ?? "") ? "an" : "a";
    named.add(term);
    return type ? `${article} ${type}` : isVariable(term) ? "" : term;
  }
  const clauses = literals
    .filter((literal) => !types.includes(literal))
    .map(([, not, name, one, other]) => {
      const [subject, object] = [noun(one), noun(other)];
      if (not) return subject && name === "type" && other === "_" ? `${subject} is gone` : "";
      return subject && object && `${subject} ${VERBS.get(name) ?? `has ${name}`} ${object}`;
    });
  const saysAll =
    clauses.every(Boolean) &&
    types.every(([, , , one]) => named.has(one)) &&
    new Set(types.map(([, , , one]) => one)).size === types.length;
  return saysAll ? clauses.join(" and ") : "";
}

/**
 * "achieve holding(ann, S), type(S, stew)" becomes "see that ann holds a stew".
 * @param {string} words
 */
export function withPlainGoals(words) {
  return words.replace(GOAL, (all, lead, goal) => {
    const sentence = sentenceOf(goal);
    return sentence ? `${lead === "achieve " ? "see that" : "plans, so that"} ${sentence}` : all;
  });
}
