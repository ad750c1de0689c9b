const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const fs = require('node:fs');
const { Readable } = require('node:stream');
const { setTimeout: sleep } = require('node:timers/promises');

const job = new AsyncLocalStorage();
const user = new AsyncLocalStorage({ defaultValue: 'nobody' });
const say = (where) => console.log(where, job.getStore(), user.getStore());
const shared = job.run('maker', () => Promise.resolve());

async function* twice() {
  yield 1;
  yield 2;
}

async function work() {
  process.nextTick(say, 'tick');
  queueMicrotask(() => say('microtask'));
  shared.then(() => say('then'));
  await { then: (done) => done(say('thenable')) };
  await sleep(2);
  say('after a timer');
  await new Promise((done) => fs.stat(__filename, () => done(say('stat'))));
  await new Promise((done) => setImmediate(() => done(say('immediate'))));
  await new Promise((done) => Readable.from(twice()).on('data', () => say('data')).on('end', done));
  for await (const item of twice()) {
    say(`item ${item}`);
  }
  job.exit(say, 'exit');
  user.enterWith('ada');
  await null;
  say('entered');
}

const bound = job.run('bound', () => AsyncResource.bind(say));
const resource = job.run('resource', () => new AsyncResource('test'));
const snapshot = job.run('snapshot', () => AsyncLocalStorage.snapshot());
job.run('order 1', work).then(() => {
  say('outside');
  bound('bind');
  resource.runInAsyncScope(say, null, 'scope');
  snapshot(say, 'snapshot');
});
try {
  job.run('thrower', () => JSON.parse('{'));
} catch {
  say('caught');
}
process.on('unhandledRejection', () => say('unhandled'));
job.run('rejecter', () => Promise.reject(new Error('lost')));
