console.log('script');
setImmediate(() => { console.log('a'); setTimeout(() => { console.log('f'); }, 2); });
setImmediate(() => { console.log('b'); setTimeout(() => { console.log('e'); }, 1); });
setTimeout(() => { console.log('c'); }, 1);
setImmediate(() => { console.log('d'); });
