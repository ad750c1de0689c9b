import './fixtures/answer.mjs';

async function count(specifier) {
  let rounds = 0;
  (function again() {
    if (++rounds < 30) queueMicrotask(again);
  })();
  const loaded = await import(specifier);
  console.log(specifier, rounds, Object.keys(loaded).includes('join'), loaded.answer);
}

for (const specifier of ['./fixtures/answer.mjs', 'node:path', 'node:util', 'path']) {
  await new Promise((wake) => setImmediate(wake));
  await count(specifier);
}
