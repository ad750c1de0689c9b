'use strict';
const say = (error) => console.log(`${error.name}: ${error.message}`);
function attempt(action) {
  try {
    action();
  } catch (error) {
    say(error);
  }
}
Promise.all(Promise.resolve(1), Promise.resolve(2)).catch(say);
Promise.allSettled(() => {}).catch(say);
attempt(() => new Set(40 + 2));
attempt(() => new Map({ a: 1 }));
attempt(() => Array.from(null));
attempt(() => (({ name }) => name)());
attempt(() => {
  const settings = Object.freeze({ a: 1 });
  settings.b = 2;
});
attempt(() => {
  const settings = Object.freeze({ a: 1 });
  delete settings.a;
});
