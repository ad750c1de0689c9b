self.add = function (a, b) {
  return a + b;
};
Promise.resolve().then(() => postMessage('promise of the library'));
postMessage('library runs');
