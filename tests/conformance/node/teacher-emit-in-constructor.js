const EventEmitter = require('events');

class Job extends EventEmitter {
  #id;
  constructor(id) {
    super();
    this.#id = id;
    this.emit('start', 'too early');
    process.nextTick(() => this.emit('start', this.#id));
  }
}

const job = new Job(7);
job.on('start', (id) => console.log('on', id, job.listenerCount('start')));
job.prependOnceListener('start', (id) => console.log('prepended', id));
console.log(job.eventNames(), job.emit('nobody'));
try {
  job.emit('error', new RangeError('no listener'));
} catch (err) {
  console.log(`${err}`);
}
