let stock = 1;
async function buy() { if (stock > 0) { await null; stock--; } }
buy(); buy();
