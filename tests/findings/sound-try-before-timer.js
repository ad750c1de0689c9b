const sleep=ms=>new Promise(r=>setTimeout(r,ms));
async function g(){ 
  try { 
    await sleep(1);
  } catch { console.log('never'); } 
  setTimeout(()=>{ throw new Error('after') },1) }
g();
