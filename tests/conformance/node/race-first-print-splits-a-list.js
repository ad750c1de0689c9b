setTimeout(() => { console.log('a'); setTimeout(() => { console.log('c'); }, 1); }, 2);
setTimeout(() => { console.log('b'); }, 2);
console.log('script');
setTimeout(() => { console.log('d'); setTimeout(() => { console.log('e'); }, 0); }, 2);
