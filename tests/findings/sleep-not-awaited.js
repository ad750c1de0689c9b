const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
async function main() {
  sleep(100);
  console.log('slept');
}
main();
