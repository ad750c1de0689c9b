// A reader gets each part of a response as it is written, and fetch undoes gzip.
const http = require('http');
const zlib = require('zlib');

let sendRest;
const server = http.createServer((request, response) => {
  if (request.url === '/packed') {
    response.setHeader('content-encoding', 'gzip');
    request.pipe(zlib.createGzip()).pipe(response);
    return;
  }
  response.write('first');
  sendRest = () => response.end('second');
});

server.listen(0, async () => {
  const address = `http://localhost:${server.address().port}`;
  const response = await fetch(address);
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    console.log(text);
    if (text === 'first') {
      sendRest();
    }
  }
  const packed = await fetch(`${address}/packed`, { method: 'POST', body: new Blob(['echo']) });
  console.log(await packed.text());

  const controller = new AbortController();
  const endless = await fetch(address, { signal: controller.signal });
  const whole = endless.text();
  controller.abort();
  await whole.catch((error) => console.log(error.name));
  server.close();
});
