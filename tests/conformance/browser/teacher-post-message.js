window.addEventListener('message', (event) => {
  console.log('got', event.data.count, event.source === window, event.origin === location.origin);
  Promise.resolve().then(() => console.log('microtask'));
});
const state = { count: 1 };
postMessage(state, '*');
state.count++;
postMessage(state, '*');
try {
  postMessage({ run() {} }, '*');
} catch (error) {
  console.log(error.name);
}
