const page = { rows: {}, count: 1 };
const api = { get: async () => null, none() {} };
const attempts = [
  async () => { const { data } = await api.get(); return data; },
  async () => { const [first] = await api.get(); return first; },
  async () => (await Promise.resolve({})).json(),
  () => { for (const row of api.get()) console.log(row); },
  () => { for (const row of page.rows) console.log(row); },
  () => { const [first] = api.none(); return first; },
  () => { const [first] = page; return first; },
  () => [...page.missing],
  () => new Promise((resolve) => resolve()).done(),
  () => 'a'.size(),
  () => page['rows'][page.count + 1](),
  () => [1, 'b'].foreach(),
  async () => { for await (const row of page.missing) console.log(row); },
  () => Object.freeze([2, 1]).sort((a, b) => a - b),
  () => Object.freeze([2]).sort((a, b) => a - b),
  () => [1n, 3n].sort((a, b) => a - b),
  () => Math.sqrt(4n),
  () => require('crypto').pbkdf2Sync('a', 'b', 0, 8, 'sha1'),
];
(async () => {
  for (const attempt of attempts) {
    try {
      console.log(await attempt());
    } catch (error) {
      console.log(error.message);
    }
  }
})();
