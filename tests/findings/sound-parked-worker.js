const next = () => new Promise(() => {});
async function work() {
  while (true) console.log(await next());
}
work();
