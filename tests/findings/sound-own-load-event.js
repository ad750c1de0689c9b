const EE=require('events'); const e=new EE();
e.emit('load'); 
e.on('load',()=>console.log('heard'));
setTimeout(()=>e.emit('load'),5);
