const outbox = ['a'];
const send = (text) => new Promise((resolve) => setTimeout(resolve, 10, text));
async function flush() {
  const first = outbox[0];
  console.log(await send(first));
  outbox.shift();
}
flush();
flush();
