const fs=require('fs');
const t=fs.createWriteStream('nodir/x.txt'); t.on('error',e=>{console.log(e.code); setTimeout(()=>process.exit(0),100)}); t.write('y');
