// Mistakes with `new` read as they do in V8.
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

attempt(() => new count);
attempt(() => new count());
attempt(() => new shop.shelf.Box());
attempt(() => new shop.open());
attempt(() => Promise(() => {}));
attempt(() => { class Till extends Object { constructor() { this.cash = 0; } } new Till(); });
