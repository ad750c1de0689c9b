// The page's thread loads the worker's script, so the worker starts only after the loop below.
const source = 'postMessage(Date.now())';
const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));

const end = Date.now() + 400;
while (Date.now() < end);
console.log('page is free');

worker.onmessage = ({ data: startedAt }) => {
  console.log(startedAt < end ? 'the worker started during the loop' : 'the worker started after the loop');
};
