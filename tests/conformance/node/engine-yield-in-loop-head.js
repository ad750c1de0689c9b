function* rows() {
  outer: for (const [key, value] of Object.entries(yield 'table')) {
    for (const item of yield key) {
      if (item === value) continue outer;
      console.log(key, item);
    }
  }
}
const reader = rows();
console.log([undefined, { a: 2, b: 9 }, [1, 2, 3], [4]].map((given) => reader.next(given).value));

function* delegating() {
  for (const letter of yield* (function* inner() { return yield 'word'; })()) console.log(letter);
}
const speller = delegating();
speller.next();
speller.next('hi');

(async () => {
  const pages = (async function* all() {
    for await (const page of yield 'source') {
      if (page > 1) break;
      console.log('page', page);
    }
  })();
  await pages.next();
  console.log(await pages.next([Promise.resolve(1), 2, 3]));
})();
