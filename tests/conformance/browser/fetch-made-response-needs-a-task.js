setTimeout(() => {
  setTimeout(() => console.log('timeout'), 0);
  new Response('{"a":1}').json().then(() => console.log('json'));
  Promise.resolve().then(() => console.log('p1')).then(() => console.log('p2'));
}, 100);
