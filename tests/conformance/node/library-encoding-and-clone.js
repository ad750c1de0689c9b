// TextEncoder, TextDecoder, atob, btoa, structuredClone and DOMException.
const bytes = new TextEncoder().encode('a€');
const decoder = new TextDecoder();
console.log(bytes, decoder.decode(bytes.slice(0, 2), { stream: true }));
console.log(decoder.decode(bytes.slice(2)), btoa('hé!?'), atob('aOkhPw=='));

const original = {
  when: new Date(0), map: new Map([[1, new Set([/a/g])]]), list: [1, 2n], bytes,
  point: new (class Point { x = 1; })(),
};
original.self = original;
const copy = structuredClone(original);
console.log(copy, copy.self === copy, copy.map === original.map);
console.log(structuredClone(new RangeError('far')) instanceof RangeError);
for (const bad of [{ run() {} }, Symbol('s'), new WeakMap()]) {
  try {
    structuredClone(bad);
  } catch (error) {
    console.log(error instanceof DOMException, error.code, `${error}`, error.stack.split(':')[0]);
  }
}
