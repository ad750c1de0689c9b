import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';

const input = createReadStream(new URL('./fixtures/scores.csv', import.meta.url));
const rows = [];
for await (const line of createInterface({ input, crlfDelay: Infinity })) {
  const [name, score] = line.split(',');
  if (name !== 'name') rows.push({ name, score: Number(score) });
}
console.table(rows);
console.log('mean', (rows.reduce((sum, r) => sum + r.score, 0) / rows.length).toFixed(1));
