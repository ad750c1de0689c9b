// A program sees its own replacements as plain members, and the host goes on without them.
const { map } = Array.prototype;
function myMap() {
  return 'mine';
}
Array.prototype.map = myMap;
console.log([1].map(), Array.prototype.map === myMap, [[1, 2], { a: 3 }]);
console.log(Object.getOwnPropertyDescriptor(Array.prototype, 'map'));
Object.defineProperty(Array.prototype, 'join', { value: () => 'joined' });
console.log(`${[1, 2]}`, [1, 2]);
delete Array.prototype.filter;
console.log(typeof [].filter, Object.hasOwn(Array.prototype, 'filter'), { b: [4] });
Array.prototype.map = map;
console.log([1].map((n) => n + 1));

const own = [];
own.join = 'a field of one array';
console.log(own);

Function.prototype.call = () => console.log('my call');
Object.prototype.extra = 1;
for (const key in {}) console.log(key);
console.log(new Map([[1, 2]]), require('util').format('%s', 5n));
Date.prototype.toJSON = () => 'my date';
console.log('%j', new Date(0));
new Function('Object.keys = () => []')();
console.log({ still: 'shown' });
