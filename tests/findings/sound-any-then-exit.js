const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
async function mirror(name, ms) { await sleep(ms); return name; }
async function main() {
  console.log('fastest', await Promise.any([mirror('eu', 10), mirror('us', 500)]));
  process.exit(0);
}
main();
