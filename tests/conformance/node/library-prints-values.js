// Much of the library, from a program that itself calls next to none of the language's methods.
const assert = require('assert');
const { once, EventEmitter } = require('events');
const { readFile } = require('fs');
const { basename, extname } = require('path');
const { format, inspect } = require('util');

const circular = { list: Array(3), when: new Date(0), bytes: Buffer.from('héllo') };
circular.self = circular;
console.log(circular, new Map().set(1, { deep: { deeper: { deepest: 1 } } }), new Set().add('a'));
console.log(format('%s has %d of %j', 'one', 2, { a: null }), inspect("it's"), new Uint8Array(40));
console.table({ first: { a: 1 }, second: { b: 'two' } });
console.log(structuredClone({ a: new Date(0), b: { c: 1n } }), btoa('ab'));
console.log(new URL('../b?x=1 2#h', 'http://example.com/a/c').href, extname(basename('/a/b.txt')));
try {
  assert.deepStrictEqual({ a: 1 }, { a: 2 });
} catch (error) {
  console.log(error.code);
}
const bell = new EventEmitter();
bell.once('ring', (times) => console.log('rang', times));
bell.emit('ring', 2);
const stop = new AbortController();
once(bell, 'never', { signal: stop.signal }).catch((error) => console.log(error.name));
stop.abort();
readFile(__filename, 'utf8', (error, text) => console.log(error, typeof text));
