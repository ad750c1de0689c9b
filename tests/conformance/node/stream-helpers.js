// The helpers of Readable call ahead of their reader, up to `concurrency`, and keep the order.
const { Readable } = require('stream');

// Each line says what happened, and after how many rounds of microtasks.
async function scene(name, run) {
  let round = 0;
  const seen = [];
  const count = () => ++round < 90 && queueMicrotask(count);
  const log = (what) => {
    seen.push(`${what}@${round}`);
  };
  queueMicrotask(count);
  await run(log).catch((error) => log(error.name));
  await new Promise((resolve) => setTimeout(resolve));
  console.log(`${name}:`, seen.join(' '));
}

const numbers = () => Readable.from([1, 2, 3, 4]);
const logged = (log, convert) => (value) => {
  log(`call${value}`);
  return convert(value);
};

async function slowly(value) {
  for (let round = 0; round < 20 - 4 * value; round++) {
    await null;
  }
  return value;
}

function refuse(value) {
  if (value === 2) {
    throw new RangeError('two');
  }
}

const uses = {
  map: (log) => numbers().map(logged(log, (value) => value * 2)).toArray(),
  concurrent: (log) => numbers().map(logged(log, slowly), { concurrency: 2 }).toArray(),
  filter: (log) => numbers().filter(logged(log, (value) => value % 2)).toArray(),
  flatMap: (log) => numbers().take(2).flatMap(logged(log, (value) => [value, value])).toArray(),
  slice: (log) => numbers().drop(1).take(2).map(logged(log, String)).toArray(),
  forEach: (log) => numbers().forEach(logged(log, slowly), { concurrency: 3 }),
  some: (log) => numbers().some(logged(log, (value) => value === 2)),
  every: (log) => numbers().every(logged(log, (value) => value < 3)),
  find: (log) => numbers().find(logged(log, (value) => value > 1)),
  reduce: (log) => numbers().reduce(logged(log, (total) => total + 1)),
  empty: () => Readable.from([]).reduce(Math.max),
  failure: (log) => numbers().forEach(logged(log, refuse)),
  misuse: async () => numbers().map(String, { concurrency: 0 }),
  signal(log) {
    const controller = new AbortController();
    const abort = logged(log, () => controller.abort());
    return numbers().map(abort, { signal: controller.signal }).toArray();
  },
};

async function main() {
  for (const [name, use] of Object.entries(uses)) {
    await scene(name, async (log) => log(await use(log)));
  }
}

main();
