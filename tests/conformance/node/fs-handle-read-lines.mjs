// The stream behind readLines() closes its handle, and the program may close that again.
import { open } from 'node:fs/promises';

const file = await open(new URL(import.meta.url));
for await (const line of file.readLines({ end: 100 })) {
  console.log(line.slice(0, 12));
}
await file.close();
console.log('closed');
