const target = new EventTarget();
const controller = new AbortController();
let heard = [];
const named = (name) => () => heard.push(name);
const [again, dropped, both] = ['again', 'dropped', 'both'].map(named);
function send(title) {
  target.dispatchEvent(new Event('x'));
  console.log(title, heard.join(' '));
  heard = [];
}

target.addEventListener('x', () => {
  heard.push('changer');
  target.removeEventListener('x', dropped);
}, { once: true });
target.addEventListener('x', again);
target.addEventListener('x', dropped);
target.addEventListener('x', named('until aborted'), { signal: controller.signal });
target.addEventListener('x', named('once'), { once: true, signal: controller.signal });
send('first:');
send('second:');

// A callback is added only once for each phase.
target.addEventListener('x', both);
target.addEventListener('x', both, { once: true });
target.addEventListener('x', both, { capture: true });
target.removeEventListener('x', both, { capture: true });
send('third:');
target.removeEventListener('x', both);
controller.abort();
send('fourth:');
