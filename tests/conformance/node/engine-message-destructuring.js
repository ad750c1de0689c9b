// Taking apart what is not there reads as it does in V8.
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

attempt(() => { const { size } = nothing; });
attempt(() => { const [first] = shop; });
attempt(() => { const [first] = nothing; });
attempt(() => { for (const item of nothing); });
attempt(() => nothing[0]);

function findOwner() {
  return shop.owner;
}
attempt(() => { const { name } = shop.owner; });
attempt(() => { const { name: called } = findOwner(); });
attempt(() => { const size = 1, { name } = nothing; });
attempt(() => { const { name = 'nobody' } = shop.owner; });
attempt(() => { const {} = nothing; });
attempt(() => { const { size } = Object.keys(nothing); });
