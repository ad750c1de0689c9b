// A message keeps cycles and built-in types, and loses classes. A transfer empties the buffer.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  class Point { x = 1; }
  const value = {
    point: new Point(), map: new Map([[1, new Set([2n])]]), date: new Date(0), pattern: /a/g,
    holes: Object.assign([1], { 2: 3 }), error: new RangeError('far'), bytes: Buffer.alloc(2), text: 'é😀', none: undefined,
  };
  value.self = value;
  const moved = new Float64Array([1.5, -0]);
  const worker = new Worker(__filename);
  worker.postMessage({ value, moved }, [moved.buffer]);
  value.point.x = 2;
  console.log('left behind:', moved.length);
  try {
    worker.postMessage(() => {});
  } catch (error) {
    console.log(error.name);
  }
  worker.on('message', ({ value: { error, ...rest }, moved }) => {
    console.log(rest.self.self === rest.self, error instanceof RangeError, error.message);
    console.log({ ...rest, self: 0 }, moved);
  });
} else {
  parentPort.once('message', (message) => parentPort.postMessage(message));
}
