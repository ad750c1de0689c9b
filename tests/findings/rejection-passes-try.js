async function f() { await null; throw new Error('x'); }
async function main() { try { f(); } catch (e) { console.log('c'); } }
main();
