const fs = require('fs');
const { Readable } = require('stream');

console.log(typeof Blob, typeof navigator, typeof Intl, typeof window, typeof InternalError);
console.log(typeof fs.watch, typeof fs.nothing, 'opendir' in fs, Object.keys(fs).includes('cp'));
console.log(typeof process.ppid, process.ppid !== undefined, 'ppid' in process, typeof process.browser);
console.log(typeof navigator.userAgent, 'language' in navigator, typeof navigator.nothing);
console.log(typeof Readable.prototype.drop, Object.hasOwn(Readable.prototype, 'take'));
console.log(Object.getPrototypeOf(Readable.prototype) === require('stream').prototype);
console.log({} instanceof Blob, Blob.name, typeof Blob.prototype.text, fs.constants.O_RDONLY);
console.log(performance.mark('a') instanceof PerformanceEntry, Object.hasOwn(globalThis, 'File'));
console.log(process.mainModule === module);
delete globalThis.WebSocket;
console.log(typeof WebSocket);
