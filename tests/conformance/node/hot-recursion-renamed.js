// A function that calls itself by name calls whatever has that name.
/* eslint-disable no-func-assign */
function fib(n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}
console.log(fib(25));
let calls = 0;
const plain = fib;
fib = (n) => (calls++, plain(n));
console.log(fib(20), calls);
fib = Math.abs;
console.log(plain(25));
fib = plain;
let converted = 0;
console.log(fib({ valueOf: () => (converted++, 20) }), converted, fib('20'));
const zero = (n, sign) => (n < 1 ? sign : zero(n - 1, sign) + zero(n - 1, sign));
console.log(zero(12, 0), zero(12, -0), zero(12, NaN));
function make() {
  let ways = (n) => (n < 2 ? 1 : ways(n - 1) + ways(n - 2));
  return { ways, rename: (other) => (ways = other) };
}
const [first, second] = [make(), make()];
first.rename(second.ways);
console.log(first.ways(20));
second.rename(() => 100);
console.log(first.ways(20));
const deep = (n) => (n < 1 ? 1 : deep(n - 1) + deep(0));
try {
  deep(1e7);
} catch (error) {
  console.log(error.name, deep(1000));
}
