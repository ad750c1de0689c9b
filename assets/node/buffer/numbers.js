// Buffer's methods for numbers of a fixed width, from readUInt8 to writeDoubleLE.

const { coded, outOfRange } = require('common/errors');

// Buffer's name, DataView's name, size in bytes, and for integers the range.
const TYPES = [
  ['UInt8', 'Uint8', 1, 0, 0xff],
  ['UInt16', 'Uint16', 2, 0, 0xffff],
  ['UInt32', 'Uint32', 4, 0, 0xffffffff],
  ['Int8', 'Int8', 1, -0x80, 0x7f],
  ['Int16', 'Int16', 2, -0x8000, 0x7fff],
  ['Int32', 'Int32', 4, -0x80000000, 0x7fffffff],
  ['BigUInt64', 'BigUint64', 8, 0n, 2n ** 64n - 1n],
  ['BigInt64', 'BigInt64', 8, -(2n ** 63n), 2n ** 63n - 1n],
  ['Float', 'Float32', 4],
  ['Double', 'Float64', 8],
];

function requireRange(value, name, low, high) {
  if (value < low || value > high) {
    throw outOfRange(name, `>= ${low} and <= ${high}`, value);
  }
}

function viewAt(buffer, offset, size) {
  if (buffer.length < size) {
    const message = 'Attempt to access memory outside buffer bounds';
    throw coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
  }
  requireRange(offset, 'offset', 0, buffer.length - size);
  return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
}

function addAccessors(prototype, [name, viewName, size, low, high], order) {
  function read(offset = 0) {
    return viewAt(this, offset, size)[`get${viewName}`](0, order === 'LE');
  }
  function write(value, offset = 0) {
    requireRange(value, 'value', low, high);
    viewAt(this, offset, size)[`set${viewName}`](0, value, order === 'LE');
    return offset + size;
  }
  for (const spelling of [name, name.replace('UInt', 'Uint')]) {
    prototype[`read${spelling}${order}`] = read;
    prototype[`write${spelling}${order}`] = write;
  }
}

function addNumberMethods(prototype) {
  for (const type of TYPES) {
    for (const order of type[2] === 1 ? [''] : ['BE', 'LE']) {
      addAccessors(prototype, type, order);
    }
  }
}

module.exports = { addNumberMethods, requireRange };
