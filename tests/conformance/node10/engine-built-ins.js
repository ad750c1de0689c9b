console.log(typeof [].flat, typeof [].at, typeof Object.fromEntries, typeof ''.replaceAll);
console.log('flat' in [], 'includes' in [], Object.getOwnPropertyNames(Promise).includes('any'));
if (!Array.prototype.at) {
  Array.prototype.at = () => 'polyfill';
}
console.log([1].at(0), { shown: [[1], new Map([[1, 2]])] });
