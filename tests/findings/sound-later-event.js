const { EventEmitter } = require('events');
class Store extends EventEmitter { state = 0; set(v) { this.state = v; this.emit('change', v); } }
const store = new Store();
store.set(1); // initial value
function mount() { const render = (v) => console.log('render', v); render(store.state); store.on('change', render); }
mount();
setTimeout(() => store.set(2), 10);
