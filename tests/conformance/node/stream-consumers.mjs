import { Readable } from 'node:stream';
import { text, json, buffer } from 'node:stream/consumers';

console.log(await text(Readable.from(['hot ', Buffer.from('tea')])));
console.log(await json(Readable.from(['{"cups":', '2}'])));
console.log(await buffer(Readable.from(['a', 'b'])));
await import('node:nothing').catch((error) => console.log(error.code, error.message));
