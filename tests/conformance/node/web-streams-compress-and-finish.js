// Node's CompressionStream goes through the thread pool, and finished() takes a web stream.
const { finished } = require('stream/promises');

async function main() {
  const request = new Request('http://localhost/a?b', { method: 'post', body: 'hello' });
  console.log(request.method, request.url, request.headers.get('content-type'));
  console.log(await request.clone().text(), request.bodyUsed);

  const unpacked = request.body
    .pipeThrough(new CompressionStream('gzip'))
    .pipeThrough(new DecompressionStream('gzip'));
  finished(unpacked).then(() => console.log('finished'));
  setImmediate(() => console.log('immediate'));
  console.log(await new Response(unpacked).text());
  console.log(await (await fetch(new Request('data:,reply'))).text());

  const copy = structuredClone({ file: new File(['a'], 'name'), blob: new Blob(['bc']) });
  console.log(copy.file.name, await copy.blob.text());
  try {
    structuredClone(new ReadableStream());
  } catch (error) {
    console.log(error.name);
  }
}

main();
