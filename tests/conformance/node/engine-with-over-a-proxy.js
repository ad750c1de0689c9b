/* eslint-disable no-with, no-undef */
const asked = [];
const spy = new Proxy({}, { has: (unused, name) => asked.push(name) && false });
with (spy) {
  for (const n of [1, 2]) console.log(`n is ${n}`);
}
console.log([...new Set(asked)]);

const sandbox = (names) => new Proxy(names, { has: () => true });
const render = new Function('scope', 'with (scope) { user.visits = 1; return `${user.name}` }');
console.log(render(sandbox({ user: { name: 'Ann' } })));

with (sandbox({ setTimeout, say: console.log })) {
  setTimeout(() => {
    try {
      missing();
    } catch (error) {
      say(error.name);
    }
  });
}
