setImmediate(() => { console.log('a'); setTimeout(() => { console.log('c'); }, 0); });
console.log('script');
setTimeout(() => { console.log('b'); }, 1);
setTimeout(() => { console.log('d'); }, 2);
