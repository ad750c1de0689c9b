const EventEmitter = require('events');

const emitter = new EventEmitter().setMaxListeners(0);
let heard = [];
const named = (name) => Object.defineProperty(() => heard.push(name), 'name', { value: name });
const [a, b, c, d] = [...'abcd'].map(named);
const names = () => emitter.listeners('x').map((listener) => listener.name).join(' ');
function send(title) {
  const wasHeard = emitter.emit('x');
  console.log(title, wasHeard, heard.join(' '), '| left:', names());
  heard = [];
}

emitter.once('x', function changer() {
  emitter.off('x', b).on('x', d).prependOnceListener('x', c);
});
emitter.on('x', a).on('x', b).once('x', c);
send('changes wait for the next:');
send('next:');

emitter.removeAllListeners('x');
emitter.on('x', a).on('x', b).once('x', a).on('x', c).on('x', a).on('x', d);
for (let i = 0; i < 4; i++) {
  emitter.off('x', a);
  console.log('the last goes:', names(), emitter.listenerCount('x'), emitter.listenerCount('x', a));
}

emitter.removeAllListeners('x').once('x', a).on('x', b);
emitter.on('x', emitter.rawListeners('x')[0]);
send('one wrapper twice:');

emitter.removeAllListeners('x').once('x', () => emitter.emit('x'));
emitter.once('x', a).on('x', b).once('x', c);
send('from within:');
emitter.off('x', b).once('x', d);
send('only once:');
send('nobody:');
