setTimeout(() => { console.log('a'); }, 5);
setImmediate(() => { console.log('b'); setTimeout(() => { console.log('d'); }, 1); });
setTimeout(() => { console.log('c'); }, 0);
