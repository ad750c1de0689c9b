delete String.prototype.padStart;
console.log('padStart' in String.prototype, 'padStart' in Object('a'), 'padEnd' in String.prototype);
delete Promise.allSettled;
console.log('allSettled' in Promise, Reflect.has(Promise, 'allSettled'), Object.hasOwn(Promise, 'any'));
delete Array.prototype.map;
console.log('map' in [], Reflect.has([], 'map'), [[1, 2]]);
Array.prototype.map = () => 'mine';
console.log('map' in [], [1].map(), new Map([[1, [2]]]));
