const { Duplex, PassThrough, Readable, Transform } = require('stream');

console.log(Object.getPrototypeOf(PassThrough) === Transform, Transform.from === Duplex.from);
class Letters extends Readable {}
Letters.from(['a']).on('data', console.log);
const { readable, writable } = PassThrough.toWeb(new PassThrough());
const writer = writable.getWriter();
writer.write('through');
writer.close();
(async () => {
  for await (const chunk of readable) console.log(`${chunk}`);
})();
for (const destination of [{}, console.log, 'file.txt']) {
  try {
    new PassThrough().pipe(destination);
  } catch (error) {
    console.log(error.message);
  }
}
