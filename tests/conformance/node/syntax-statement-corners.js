// Directives, completion values and scopes that an inserted statement or block could disturb.
function strict() { 'first'; /* between */ 'use strict'
  return this }
function sloppy() { ('use strict'); return typeof this }
console.log(strict(), sloppy());
console.log(eval('1; for (var i = 0; i < 2; i++) i * 5'));
do console.log('once'); while (0) console.log('same line');
if (true) function hoisted() { return 'from an if' }
for (var n = 0; n < 2; n++) { function looped() { return 'from a loop' } }
console.log(hoisted(), looped());
switch (2) { default: case (() => 1)(): let inner = 'default'; console.log(inner) }
try { throw 1 } catch (caught) { var caught = 2; console.log(caught) }
console.log(caught);
var rounds = 0;
a: b: c: do { if (++rounds < 3) continue a; continue /* to */ b } while (rounds < 5);
with ({ rounds: 'shadowed' }) console.log(rounds);
const site = () => ((strings) => strings)`same`;
console.log(rounds, site() === site());
return;
console.log('never');
