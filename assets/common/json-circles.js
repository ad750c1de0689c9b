// V8's message for a structure that JSON.stringify finds circular, which shows the circle.

/** @typedef {{ key: string, holder: any }} Link how an object was reached, and the object */

/** Reads only data properties, so that no code of the program's runs twice.
 * @param {Link[]} path @param {Set<object>} finished
 * @returns {Link[] | undefined} from an object round to itself */
function findCircle(path, finished) {
  const { holder } = path[path.length - 1];
  const first = path.findIndex((link) => link.holder === holder);
  if (first < path.length - 1) {
    return path.slice(first);
  }
  if (typeof holder !== 'object' || !holder || 'toJSON' in holder || finished.has(holder)) {
    return undefined;
  }
  for (const name of Object.keys(holder)) {
    const key = Array.isArray(holder) ? `index ${name}` : `property '${name}'`;
    const { value } = Object.getOwnPropertyDescriptor(holder, name) ?? {};
    const circle = findCircle([...path, { key, holder: value }], finished);
    if (circle) {
      return circle;
    }
  }
  finished.add(holder);
  return undefined;
}

/** @param {Link} link */
const objectIn = ({ holder }) => `object with constructor '${holder.constructor?.name ?? 'Object'}'`;

/** @param {any} error @param {unknown} value */
function reword(error, value) {
  const isCircular = error instanceof TypeError && error.message === 'circular reference';
  const circle = isCircular && findCircle([{ key: '', holder: value }], new Set());
  if (!circle || host.profile.oldWording) {
    return;
  }
  const between = circle.slice(1, -1).map((link) => `|     ${link.key} -> ${objectIn(link)}`);
  if (between.length > 3) {
    between.splice(2, between.length - 3, '|     ...');
  }
  error.message = [
    'Converting circular structure to JSON',
    `--> starting at ${objectIn(circle[0])}`,
    ...between,
    `--- ${circle[circle.length - 1].key} closes the circle`,
  ].join('\n    ');
}

module.exports = { reword };
