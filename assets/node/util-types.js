// util.types. It goes by prototypes and tags, so a program that forges those can mislead it.

function instanceOf(...Types) {
  return (value) => Types.some((Type) => value instanceof Type);
}

function tagged(...tags) {
  return (value) => tags.includes(Object.prototype.toString.call(value).slice(8, -1));
}

module.exports = {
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
};
