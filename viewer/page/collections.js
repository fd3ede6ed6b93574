// Helpers for lists, and for records whose keys are users' names.

/**
 * @template T, K
 * @param {Iterable<T>} values
 * @param {(value: T) => K} keyOf
 * @returns {Map<K, T[]>} In the order in which the keys first come.
 */
export function grouped(values, keyOf) {
  const groups = new Map();
  for (const value of values) {
    const key = keyOf(value);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(value);
  }
  return groups;
}

/**
 * Looks up a name, which may well be "constructor".
 * @template T
 * @param {Record<string, T> | undefined} record
 * @param {string | number} key
 */
export function own(record, key) {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
