// What a worker throws keeps its built-in class and its own members.
const { Worker } = require('node:worker_threads');

const run = (file, options) => new Promise((resolve) => {
  new Worker(file, options)
    .on('error', (e) => console.log(e?.constructor?.name, e?.name, e?.code, e instanceof Error ? '' : e))
    .on('exit', (code) => resolve(console.log('exit', code)));
});
(async () => {
  await run('class Bad extends TypeError { name = "Bad"; code = 4 }; throw new Bad("x")', { eval: true });
  await run('throw { plain: [1] }', { eval: true });
  await run('Promise.reject(7)', { eval: true });
  await run('let let = ;', { eval: true });
  await run('./no-such-file.js');
  await run('process.exitCode = 5', { eval: true });
  await run('process.on("uncaughtException", () => {}); throw new Error("x")', { eval: true });
  await run(new URL('data:text/javascript,await new Promise(() => {})'));
  console.log('at once', await new Worker('1', { eval: true }).terminate());
  for (const bad of ['plain.js', 1]) {
    try {
      new Worker(bad);
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
})();
