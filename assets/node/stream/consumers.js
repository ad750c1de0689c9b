// `stream/consumers`: all of a stream, as one value.

const { Buffer } = require('node/buffer');
const { completeModule } = require('common/names');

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

module.exports = completeModule(consumers, 'stream/consumers');
