// Both are there from the first line, and hold only strings.
const { DELAY, EMPTY, PAIR } = process.env;
console.log(process.argv.slice(2), { DELAY, EMPTY, PAIR });
process.env.COUNT = 3;
console.log(typeof process.env.COUNT);
setTimeout(() => console.log('later'), DELAY);
setTimeout(() => console.log('sooner'), 10);
