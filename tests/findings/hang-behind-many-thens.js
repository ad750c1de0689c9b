const ps=[]; for(let i=0;i<300;i++) ps.push(new Promise(()=>{}).then(()=>{}));
async function main(){ await new Promise(()=>{}); console.log('x') } main();
