async function f() { await null; throw new Error('x'); }
async function main() { try { await f(); } catch (e) { console.log('failed'); throw e; } }
main();
