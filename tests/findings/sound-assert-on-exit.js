const assert = require('node:assert');
const { EventEmitter, once } = require('node:events');
class Client extends EventEmitter {
  connect() { setTimeout(() => this.emit('ready'), 30); }
}
const loadConfig = () => new Promise((r) => setTimeout(r, 10, { room: 'a' }));
let joined = null;
async function start() {
  const client = new Client();
  const ready = once(client, 'ready');
  client.connect();
  const cfg = await loadConfig();
  await ready;
  joined = cfg.room;
}
start();
process.on('exit', () => assert.strictEqual(joined, 'a'));
