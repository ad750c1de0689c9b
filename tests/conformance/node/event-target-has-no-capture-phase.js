// In Node, capture only tells two registrations of one function apart.
const { getEventListeners } = require('node:events');

const target = new EventTarget();
const first = () => console.log('first');
const second = () => console.log('second');
target.addEventListener('x', first);
target.addEventListener('x', second, true);
target.addEventListener('x', first, { capture: true });
target.dispatchEvent(new Event('x'));
console.log(getEventListeners(target, 'x'));
