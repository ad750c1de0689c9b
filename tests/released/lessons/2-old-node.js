// title: Before Node 11
// host: node10
setImmediate(() => {
  console.log('first');
  Promise.resolve().then(() => console.log('microtask'));
});
setImmediate(() => console.log('second'));
