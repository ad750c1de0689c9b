const sleep=ms=>new Promise(r=>setTimeout(r,ms));
async function main(){
  const ps=[];
  [1,2].forEach(async x=>{ const p=sleep(x); ps.push(p); await p; });
  await Promise.all(ps);
  console.log('done');
}
main();
