// How many ticks events.once, events.on and captureRejections take.
const { EventEmitter, once, on, errorMonitor, getEventListeners } = require('events');

const emitter = new EventEmitter();
once(emitter, 'data').then((args) => console.log('once', args));
once(emitter, 'never').catch((error) => console.log('once failed', error.message));
const events = on(emitter, 'data');
(async () => {
  try {
    for await (const args of events) {
      console.log('on', args);
    }
  } catch (error) {
    console.log('on failed', error.message);
  }
})();
emitter.on(errorMonitor, (error) => console.log('monitor', error.message));
emitter.emit('data', 1, 2);
emitter.emit('data', 3);
emitter.emit('error', new Error('broken'));
console.log(getEventListeners(emitter, 'data'), emitter.listenerCount('error'));

const capturing = new EventEmitter({ captureRejections: true });
capturing.on('go', () => Promise.reject(new Error('captured')));
capturing.on('error', (error) => console.log(error.message));
capturing.emit('go');
let chain = Promise.resolve();
for (let tick = 1; tick <= 7; tick++) {
  chain = chain.then(() => console.log('tick', tick));
}
