console.log(typeof Math.sumPrecise, typeof Iterator.concat, typeof Uint8Array.prototype.toHex);
console.log('lineNumber' in Function.prototype, typeof InternalError, typeof ''.__quote);
console.log(typeof Set.prototype.union, Math.cbrt(27), Math.cbrt(-343));
const weak = new WeakRef({ still: 'here' });
setTimeout(() => console.log(weak.deref()));
