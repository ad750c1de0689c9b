async function never() { await new Promise(() => {}); }
async function main() { await Promise.race([never(), new Promise((r) => setTimeout(r, 5))]); console.log('ok'); }
main();
