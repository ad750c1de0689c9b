import { open } from 'node:fs/promises';
import path from 'node:path';

const file = await open(path.join(import.meta.dirname, 'fixtures', 'scores.csv'));
try {
  const { bytesRead, buffer } = await file.read(Buffer.alloc(4), 0, 4, 0);
  console.log(bytesRead, buffer, buffer.toString());
} finally {
  await file.close();
}
await file.stat().catch((err) => console.log('after close:', err.code));
