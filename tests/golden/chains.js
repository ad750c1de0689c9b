Promise.resolve()
  .then(() => {
    console.log('a1');
    return Promise.resolve('a2');
  })
  .then((word) => console.log(word));

Promise.resolve()
  .then(() => console.log('b1'))
  .then(() => console.log('b2'))
  .then(() => console.log('b3'))
  .then(() => console.log('b4'));
