// util.types. It goes by prototypes and tags, so a program that forges those can mislead it.

const { addUnmodelled } = require('common/unmodelled');

function instanceOf(...Types) {
  return (value) => Types.some((Type) => value instanceof Type);
}

function tagged(...tags) {
  return (value) => tags.includes(Object.prototype.toString.call(value).slice(8, -1));
}

module.exports = addUnmodelled({
  isPromise: instanceOf(Promise),
  isDate: instanceOf(Date),
  isRegExp: instanceOf(RegExp),
  isMap: instanceOf(Map),
  isSet: instanceOf(Set),
  isWeakMap: instanceOf(WeakMap),
  isWeakSet: instanceOf(WeakSet),
  isArrayBuffer: instanceOf(ArrayBuffer),
  isAnyArrayBuffer: instanceOf(ArrayBuffer, SharedArrayBuffer),
  isArrayBufferView: ArrayBuffer.isView,
  isDataView: instanceOf(DataView),
  isTypedArray: instanceOf(Object.getPrototypeOf(Uint8Array)),
  isUint8Array: instanceOf(Uint8Array),
  isBoxedPrimitive: instanceOf(Number, String, Boolean, BigInt, Symbol),
  isNativeError: instanceOf(Error),
  isAsyncFunction: tagged('AsyncFunction', 'AsyncGeneratorFunction'),
  isGeneratorFunction: tagged('GeneratorFunction', 'AsyncGeneratorFunction'),
  isGeneratorObject: tagged('Generator', 'AsyncGenerator'),
}, 'util.types', `
  isArgumentsObject isBigIntObject isBooleanObject isExternal isMapIterator isNumberObject
  isModuleNamespaceObject isProxy isSetIterator isSharedArrayBuffer isStringObject isSymbolObject
  isUint8ClampedArray isUint16Array isUint32Array isInt8Array isInt16Array isInt32Array isKeyObject
  isFloat16Array isFloat32Array isFloat64Array isBigInt64Array isBigUint64Array isCryptoKey`);
