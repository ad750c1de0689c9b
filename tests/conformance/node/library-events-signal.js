// A signal ends the waits of events.once and events.on.
const { EventEmitter, once, on } = require('events');

const emitter = new EventEmitter();
const controller = new AbortController();
const { signal } = controller;
once(emitter, 'data', { signal }).catch((error) => console.log('once', error.code, error.cause));
on(emitter, 'data', { signal }).next().catch((error) => console.log('on', error.name));
once(signal, 'abort').then(([event]) => console.log(event.type));
controller.abort('enough');
once(emitter, 'data', { signal }).catch((error) => console.log('already', error.message));
console.log(emitter.eventNames());
let chain = Promise.resolve();
for (let tick = 1; tick <= 7; tick++) {
  chain = chain.then(() => console.log('tick', tick));
}
