// Both lines come in one chunk, so the second is gone before the second question is asked.
import { createInterface } from 'node:readline/promises';
import { stdin as input, stdout as output } from 'node:process';

const lines = createInterface({ input, output });
lines.on('line', (line) => console.log('unasked', line));
lines.on('close', () => console.log('close'));
console.log('name', await lines.question('Name? '));
console.log('age', await lines.question('Age? '));
