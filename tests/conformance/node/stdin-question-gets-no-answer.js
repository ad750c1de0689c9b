// The end of the input closes the interface, and leaves a question unanswered.
const readline = require('readline');
const { Readable } = require('stream');

async function askAnother() {
  const input = Readable.from(['Ada\nrest\n']);
  const lines = require('readline/promises').createInterface({ input, output: process.stdout });
  lines.on('line', (line) => console.log('line', line));
  console.log('answer', await lines.question('Name? '));
  for await (const chunk of process.stdin) {
    console.log(chunk);
  }
  console.log('no chunks');
}

const lines = readline.createInterface({ input: process.stdin, output: process.stdout });
lines.prompt();
lines.question('Ready? ', (answer) => {
  console.log('answer', answer);
  lines.question('Sure? ', () => console.log('never'));
});
lines.write('yes\n');
lines.on('pause', () => console.log('pause'));
lines.on('close', () => {
  console.log('close');
  try {
    lines.question('Again? ', () => {});
  } catch (error) {
    console.log(error.code, error.message);
  }
  setImmediate(askAnother);
});
