const queue = ['a', 'b', 'c'];
console.log(`${queue} gives ${queue.shift()} and leaves ${queue}`);
const clock = { ticks: 0, toString() { return `tick ${this.ticks}`; } };
console.log(`${clock}, then ${clock.ticks++}, then ${clock}`);
String.prototype.concat = () => 'mine';
console.log(`${1} and ${`${2}`}`, 'x'.concat('y'), String.raw`${3}\n`);
delete String.prototype.concat;
console.log(eval('`still ${4}`'));
