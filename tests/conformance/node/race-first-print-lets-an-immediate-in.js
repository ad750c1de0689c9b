setTimeout(() => { console.log('a'); }, 3);
setTimeout(() => { console.log('b'); setImmediate(() => { console.log('d'); }); }, 0);
console.log('script');
setTimeout(() => { console.log('c'); }, 5);
setTimeout(() => { console.log('e'); }, 3);
setTimeout(() => { console.log('f'); }, 0);
