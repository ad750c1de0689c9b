/* eslint-disable no-undef, no-func-assign, no-unused-vars */
{
  function Animal() {}
  Animal.prototype.speak = () => 'woof';
}
console.log(new Animal().speak());

const listeners = new Set();
for (const n of [1]) {
  function listener() { return n; }
  listeners.add(listener);
}
console.log(listeners.delete(listener), listener());

var score = 0;
switch (score) {
  case 0:
    score = 5;
    // eslint-disable-next-line no-case-declarations
    function score() {}
    score = 6;
}
console.log(score);

let kept = 'outer';
try {
  function kept() {}
  kept = 'inner';
} finally {
  console.log(kept);
}
