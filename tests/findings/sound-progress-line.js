const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
let status = 'starting';
async function download(name, ms) { await sleep(ms); status = 'got ' + name; return ms; }
async function main() {
  const spinner = setInterval(() => console.log('...', status), 100);
  try {
    const sizes = await Promise.all([download('a.zip', 350), download('b.zip', 120), download('c.zip', 230)]);
    console.log('done', sizes);
  } finally { clearInterval(spinner); }
}
main();
