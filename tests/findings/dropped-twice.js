const sleep=ms=>new Promise(r=>setTimeout(r,ms));
let user, p;
async function load(){ await sleep(5); user='new'; await sleep(5000); }
function ensure(){ return p ??= load(); }
function first(){
  ensure();
  console.log(user);
}
function second(){ ensure(); }
first();
let n=20;
function pad(){ if(n-->0) setImmediate(pad) } setTimeout(pad,10);
setTimeout(second,2000);
