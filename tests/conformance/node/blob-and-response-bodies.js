// Node reads a Blob or a body in microtasks. A browser needs a task.
async function timed(name, promise) {
  let round = 0;
  const count = () => ++round < 20 && queueMicrotask(count);
  queueMicrotask(count);
  const value = await promise();
  console.log(name, String(value), round < 20 ? `after ${round} microtasks` : 'in a later task');
  await new Promise((resolve) => setTimeout(resolve));
}

async function gather(stream) {
  const bytes = [];
  for await (const chunk of stream) {
    bytes.push(...chunk);
  }
  return bytes;
}

async function main() {
  const blob = new Blob(['ab', new Uint8Array([99]), new Blob(['é'])], { type: 'Text/Plain' });
  const file = new File([blob], 'notes.txt', { lastModified: 5 });
  console.log(blob.size, blob.type, file.name, file.lastModified, file instanceof Blob);
  await timed('text', () => blob.text());
  await timed('bytes', () => new Blob(['a']).bytes());
  await timed('arrayBuffer', () => file.arrayBuffer());
  await timed('slice', () => blob.slice(1, -2).text());
  await timed('stream', () => gather(blob.stream()));
  await timed('json', () => Response.json([1]).json());
  await timed('no body', () => new Response().text());
  await timed('body', () => gather(new Response('ab').body));
  await timed('of a stream', () => new Response(new Response('ab').body).text());
  await timed('of a blob', () => new Response(blob).text());

  const response = await fetch('data:text/html,hi');
  const { body } = response;
  const copy = response.clone();
  console.log(body.locked, response.bodyUsed, String(await gather(response.body)));
  console.log(response.bodyUsed, (await copy.blob()).type);
  await copy.text().catch((error) => console.log(error.message));
}

main();
