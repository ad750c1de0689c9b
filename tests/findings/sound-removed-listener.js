const EE=require('events'); const e=new EE();
e.emit('tick');
e.on('tick',()=>console.log('a'));
e.removeAllListeners('tick');
const f=()=>{}; e.emit('x'); e.once('x',f); e.off('x',f);
