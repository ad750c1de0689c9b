// Array.fromAsync closes an iterator that has failed, and waits for it.
function source(name, next) {
  const close = () => console.log(name, 'is closed') ?? {};
  return { [Symbol.asyncIterator]: () => ({ next, return: close }) };
}
async function* failing() {
  yield 1;
  throw 'generator';
}
Array.fromAsync(source('one', () => Promise.reject('rejected'))).catch(console.log);
Array.fromAsync(source('two', () => null.next)).catch((error) => console.log(error.name));
Array.fromAsync(failing()).catch(console.log);
Array.fromAsync([Promise.reject('item')]).catch(console.log);
let chain = Promise.resolve();
for (let tick = 1; tick < 8; tick++) {
  chain = chain.then(() => console.log('tick', tick));
}
