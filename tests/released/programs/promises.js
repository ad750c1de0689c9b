// Every kind of microtask.
async function waits() {
  await null;
  try {
    await Promise.reject(new Error('no'));
  } catch {
    console.log('caught');
  }
}
async function* counts() {
  yield 1;
}
waits();
counts().return();
Promise.reject(new Error('late')).catch(() => {});
queueMicrotask(() => console.log('queued'));
Promise.resolve({ then: (resolve) => resolve(1) });
new Promise((resolve) => resolve(Promise.resolve(2))).catch(() => {}).finally(() => {});
Promise.all([Promise.resolve(3)]);
[1].forEach(() => {
  console.log('inside');
});
