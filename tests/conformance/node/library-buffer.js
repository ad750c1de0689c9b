// Buffer and StringDecoder: encodings, shared memory, and characters split between chunks.
const { StringDecoder } = require('string_decoder');

const text = Buffer.from('hé€😀?>');
for (const encoding of ['utf8', 'hex', 'base64', 'base64url', 'latin1', 'ascii']) {
  const encoded = text.toString(encoding);
  console.log(encoding, escape(encoded), Buffer.from(encoded, encoding));
}
const hello = Buffer.from('hello world');
hello.slice(0, 5).fill('ab');
console.log(`${hello}`, hello.indexOf('wor'), hello.lastIndexOf(97), hello.includes('x'));
console.log(Buffer.alloc(0), Buffer.alloc(52, 1), { inner: hello.map((byte) => byte + 1) });
console.log(JSON.stringify(Buffer.concat([hello, text], 3)), Buffer.byteLength('€'));
const small = Buffer.alloc(4);
console.log(small.write('a€€'), small.writeUInt16BE(258, 2), small.readInt32LE(), small);
console.log(hello.copy(small, 1), small.equals(hello), Buffer.compare(small, hello));
console.log(escape(Buffer.from([0xe2, 0x82, 0x41, 0xff, 0x80, 0xed, 0xa0, 0x80]).toString()));
for (const bad of [() => Buffer.from(1), () => small.writeUInt8(256), () => small.toString('x')]) {
  try {
    bad();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
const decoder = new StringDecoder('utf8');
console.log([...text].map((byte) => decoder.write(Buffer.of(byte))).join('|'));
console.log(decoder.end(Buffer.of(0xe2)));
