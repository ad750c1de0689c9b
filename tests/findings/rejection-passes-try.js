async function f() { await null; throw new Error('x'); }
async function main() { try { f(); } catch { console.log('c'); } }
main();
