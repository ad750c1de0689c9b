// `stream/consumers`: all of a stream, as one value.

const { Buffer } = require('node/buffer');
const { addUnmodelled } = require('common/unmodelled');

async function gather(stream, convert) {
  const chunks = [];
  for await (const chunk of stream) {
    chunks.push(Buffer.from(chunk));
  }
  return convert(Buffer.concat(chunks));
}

const text = (stream) => gather(stream, String);
const buffer = (stream) => gather(stream, (bytes) => bytes);
const json = async (stream) => JSON.parse(await text(stream));

const consumers = { text, buffer, json };

module.exports = addUnmodelled(consumers, 'stream/consumers', 'arrayBuffer blob bytes');
