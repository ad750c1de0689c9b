const net=require('net');
const s=net.createServer(c=>{c.on('end',()=>{console.log('srv end'); s.close()})}).listen(0,()=>{ const c=net.connect(s.address().port,()=>c.end()); c.on('end',()=>console.log('cli end')) });
