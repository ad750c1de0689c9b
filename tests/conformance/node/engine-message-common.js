// The commonest mistakes read as they do in V8.
function attempt(action) {
  try {
    action();
    console.log('no error');
  } catch (error) {
    console.log(`${error.name}: ${error.message.split('\n')[0]}`);
  }
}
const shop = { shelf: {}, owner: null, open: () => ({}) };
const count = 1;
let nothing;

attempt(() => nothing.size);
attempt(() => shop.owner.name);
attempt(() => { nothing.size = 1; });
attempt(() => misspelt);
attempt(() => { 'use strict'; undeclared = 1; });
attempt(() => { early; let early; });
attempt(() => { new Early(); class Early {} });
attempt(() => { count = 2; });
attempt(() => { count++; });
attempt(() => nothing());
attempt(() => shop.shelf.fill());
attempt(() => shop.open().close());
attempt(() => shop?.close());
attempt(() => count.then(() => {}));
attempt(() => [...count]);
attempt(() => { for (const item of shop.shelf); });
attempt(() => new Promise());
attempt(() => new Promise(1));
attempt(() => new Array(-1));
attempt(() => Object.keys(nothing));
attempt(() => 1n + 1);
attempt(() => { class Till {} Till(); });
attempt(() => { 'use strict'; Object.freeze({ price: 1 }).price = 2; });
attempt(() => { const ring = {}; ring.next = ring; JSON.stringify(ring); });
attempt(() => JSON.parse(''));
attempt(() => (function again() { again(); })());
attempt(() => setTimeout(1));
attempt(() => queueMicrotask());
attempt(() => process.nextTick('soon'));
