setTimeout(() => { console.log('a'); setTimeout(() => { console.log('d'); }, 1); setImmediate(() => { console.log('e'); }); }, 2);
setImmediate(() => { console.log('b'); });
console.log('script');
setTimeout(() => { console.log('c'); }, 3);
