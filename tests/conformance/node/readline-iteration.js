const { createInterface } = require('readline');
const { PassThrough } = require('stream');

async function main() {
  const input = new PassThrough();
  setImmediate(() => {
    input.end('one\ntwo\nthree');
    Promise.resolve()
      .then(() => console.log('job 1'))
      .then(() => console.log('job 2'))
      .then(() => console.log('job 3'))
      .then(() => console.log('job 4'));
  });
  for await (const line of createInterface({ input })) {
    console.log(line);
  }
  console.log('done');
}
main();
