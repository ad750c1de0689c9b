const { EventEmitter } = require('events');
class Db extends EventEmitter { constructor() { super(); this.emit('ready'); } }
const db = new Db();
db.once('ready', () => console.log('ready'));
