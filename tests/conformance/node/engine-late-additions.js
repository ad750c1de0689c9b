// What V8 has, and QuickJS lacks or does otherwise.
class Late extends Error {
  constructor() {
    super('again');
    this.name = 'Late';
  }
}
console.log(new Late().stack.split('\n')[0], Object.keys(new Late()));
console.log(String(Promise.prototype.then));

Array.fromAsync([1, Promise.resolve(2)], (n) => n * 2).then(console.log);
Array.fromAsync({ length: 1, 0: 'only' }).then(console.log);
(async () => {
  for (let tick = 1; tick <= 9; tick++) {
    await null;
    console.log('tick', tick);
  }
})();
