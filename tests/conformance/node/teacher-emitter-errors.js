const { EventEmitter, errorMonitor, once } = require('events');

class Job extends EventEmitter {
  constructor() {
    super({ captureRejections: true });
    process.nextTick(() => this.emit('start', 1, 2));
  }
}
const job = new Job();
job.on('newListener', (name) => console.log('adding', name));
job.on(errorMonitor, (error) => console.log('monitor', error.message));
job.on('start', async () => {
  throw new Error('async listener');
});
job.prependOnceListener('start', () => console.log('first'));
once(job, 'start').then((args) => console.log('args', args));
once(job, 'done').catch((error) => console.log('once rejected', error.message));
console.log(job.eventNames(), job.listenerCount('start'));
