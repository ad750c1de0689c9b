async function* source(name) {
  try {
    yield 1;
  } finally {
    await null;
    console.log(name, 'closed');
  }
}
globalThis.source = source;
const body = (name) => `for await (const item of source('${name}')) break; console.log('${name}', 'left');`;
const AsyncFunction = (async () => {}).constructor;

(async () => {
  await eval(`(async () => { ${body('direct')} })`)();
  await (0, eval)(`(async () => { ${body('indirect')} })`)();
  await new AsyncFunction(body('constructed'))();
  console.log(String(new Function('a', 'try { a.b = 1 } catch (error) { return error.message }')));
  console.log(new Function('a', 'try { a.b = 1 } catch (error) { return error.message }')());
  console.log(Object.getPrototypeOf(AsyncFunction) === Function, AsyncFunction.name);

  const grid = [[1]];
  try {
    for (let row = 0; row < 2; row++) {
      for (let column = 0; column < 1; column++) grid[0][0] += grid[row][column];
    }
  } catch (error) {
    console.log(error.message);
  }
})();
