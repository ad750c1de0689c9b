const fs = require('fs');
const { join } = require('path');

const stream = fs.createReadStream(join(__dirname, 'fixtures/scores.csv'), { highWaterMark: 16 });
for (const event of ['open', 'ready', 'pause', 'resume', 'end', 'close']) {
  stream.on(event, () => console.log(event));
}
stream.on('data', (chunk) => {
  console.log('data', chunk.length, JSON.stringify(chunk.toString()));
  stream.pause();
  setTimeout(() => stream.resume(), 40);
});
