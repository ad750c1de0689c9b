// title: Backpressure: a full stream
// host: node
// show-panes: stack microtasks ring waiting variables
// point: write returns false when a stream is full. That is backpressure: wait for the
// point: stream's drain event, or the data piles up in memory.
const stream = require('stream');
const { once } = require('events');
const disk = new stream.Writable({
  highWaterMark: 2,
  write(chunk, encoding, done) {
    setTimeout(done, 10);
  },
});
async function save(mode) {
  for (const letter of 'abcd') {
    const ok = disk.write(letter);
    const held = disk.writableLength;
    console.log(mode, 'holds', held);
    if (!ok && mode === 'patient') {
      await once(disk, 'drain'); //> The cure: the stream is full at 2 bytes, so wait until it has emptied.
    }
  }
}
save('hasty');
setTimeout(save, 200, 'patient'); //> The bug: save ignored write's false, so a 2-byte stream now holds 4 bytes.
