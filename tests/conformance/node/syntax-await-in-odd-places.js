// An await keeps its meaning in headers, keys, templates and operands.
(async () => {
  const box = { isSelf() { return this === box; } };
  console.log((await box).isSelf(), typeof await box, (await 2) ** 2, new (await Map)());
  class Keys { [await 'field'] = 1; later = async () => await 3; }
  console.log(new Keys(), await new Keys().later());
  let round = 0;
  while (await round++ < 2) console.log('while', round);
  for (await 0; await round < 5; await round++);
  console.log(`${await round}`, ...await [1], void await 0, !await 0, await-1, await`text`);
  console.log((await function () {}).name === '', await/x/.test('x'));
  for await (var { size = await 3 } of [{}]) console.log(size);
  outer: also: for await (const x of [1, 2, 3]) {
    for await (const y of [1, 2]) {
      if (y === 2) continue outer;
      if (x === 3) break also;
      console.log(x, y);
    }
  }
  if (round === 0) for await (const x of []); else console.log('else');
  async function* odd() {
    yield
    1;
    yield yield 2;
    return 4, 5;
  }
  const steps = odd();
  for (let sent = 0; sent < 4; sent++) console.log(await steps.next(sent));
})();
