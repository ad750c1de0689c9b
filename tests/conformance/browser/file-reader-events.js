const file = new File(['héllo'], 'a.txt', { type: 'text/plain' });

function read(method, blob) {
  const reader = new FileReader();
  for (const type of ['loadstart', 'progress', 'load', 'loadend', 'abort']) {
    reader.addEventListener(type, (event) => {
      console.log(type, reader.readyState, event.loaded, event.total, reader.result === null);
      queueMicrotask(() => console.log('microtask of', type));
    });
  }
  reader[method](blob);
  console.log('asked', reader.readyState);
  return reader;
}

const ended = (reader) => new Promise((done) => reader.addEventListener('loadend', done));

async function main() {
  for (const method of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer']) {
    const reader = read(method, file);
    await ended(reader);
    console.log(reader.result.byteLength ?? reader.result);
  }
  await ended(read('readAsText', new Blob([])));
  const reader = read('readAsText', file);
  try {
    reader.readAsText(file);
  } catch (error) {
    console.log(error.name);
  }
  reader.abort();
  console.log('aborted', reader.readyState, reader.error.name);
}
main();
