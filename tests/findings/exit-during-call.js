const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
async function flush() { await sleep(50); console.log('flushed'); }
flush();
setTimeout(() => process.exit(0), 10);
