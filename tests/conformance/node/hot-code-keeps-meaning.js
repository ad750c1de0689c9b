// Code that has run many times does what it did at first.
const strings = new Set();
const tag = (parts) => strings.add(parts);
const tagged = () => tag`same`;
function shadowed(a, b) {
  'use strict';
  let total = arguments.length;
  var kept;
  outer: for (const step of [a, b, 3]) {
    switch (step % 3) {
      case 0:
        continue outer;
      case 1: {
        let total = 100;
        kept = total;
        break;
      }
      default:
        try {
          if (step) break outer;
        } finally {
          total += 10;
        }
    }
    total++
  }
  return [total, kept, typeof this] // no semicolon
}
class Shape {
  #sides;
  constructor(sides) { this.#sides = sides }
  get sides() { return this.#sides }
}
class Square extends Shape {
  constructor() { super(4); this.made = new.target.name }
}
let reads = 0;
const gate = { get open() { return ++reads < 5000 } };
const later = [];
let last;
for (let i = 0; i < 1000; i++) {
  tagged();
  last = [shadowed(i, i + 1), new Square().sides, new Square().made];
}
for (let i = 0; i < 1000; i++) later.push(() => i);
while (gate.open);
let rounds = 0;
again: do {
  if (Number(++rounds) % 2) continue again;
  last[1]++;
} while (Number(rounds) < 1000);
console.log(strings.size, last, later[999](), reads, rounds);
console.log(String(tagged), String(Square));
