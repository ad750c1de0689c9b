let n = 0;
const get = () => n;
function set(v) { n = v; }
async function inc() { const v = get(); await null; set(v + 1); }
inc(); inc();
