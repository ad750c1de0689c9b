// A call with a callback makes two trips to the thread pool, and errors have zlib's codes.
const zlib = require('zlib');
const { promisify } = require('util');

const text = 'all work and no play '.repeat(5000);
const show = (error) => console.log(error.name, error.code, error.errno, error.message);

async function main() {
  const pairs = [['gzip', 'gunzip'], ['deflate', 'inflate'], ['deflateRaw', 'inflateRaw'],
    ['gzip', 'unzip'], ['deflate', 'unzip']];
  for (const [pack, unpack] of pairs) {
    const packed = await promisify(zlib[pack])(text, { level: zlib.constants.Z_BEST_SPEED });
    const later = await promisify(zlib[unpack])(packed);
    console.log(pack, unpack, packed.length < 2000, String(later) === text,
      String(zlib[`${unpack}Sync`](packed)) === text);
  }
  const packed = zlib.gzipSync('ab');
  console.log(String(zlib.gunzipSync(Buffer.concat([packed, packed, Buffer.alloc(3)]))));
  await promisify(zlib.gunzip)('not gzip').catch(show);
  await promisify(zlib.gunzip)(packed.subarray(0, 12)).catch(show);
  await promisify(zlib.gunzip)(zlib.gzipSync(text), { maxOutputLength: 10 }).catch(show);
  for (const misuse of [() => zlib.inflateSync(packed), () => zlib.gunzipSync(''),
    () => zlib.gzipSync(1), () => zlib.gzip('a'), () => zlib.gzipSync('a', { level: 10 })]) {
    try {
      misuse();
    } catch (error) {
      show(error);
    }
  }
}

zlib.gzip('hello', (error, packed) => {
  console.log('gzip', error, packed.subarray(0, 3));
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
  setImmediate(main);
});
setImmediate(() => console.log('immediate'));
console.log('script');
