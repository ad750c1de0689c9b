// `stream/consumers`: all of a stream, as one value.

const { Buffer } = require('node/buffer');
const { Blob } = require('common/blob');
const { completeModule } = require('common/names');

async function blob(stream) {
  const chunks = [];
  for await (const chunk of stream) {
    chunks.push(chunk);
  }
  return new Blob(chunks);
}

async function text(stream) {
  const chunks = [];
  for await (const chunk of stream) {
    chunks.push(Buffer.from(chunk));
  }
  return String(Buffer.concat(chunks));
}

const arrayBuffer = async (stream) => (await blob(stream)).arrayBuffer();
const buffer = async (stream) => Buffer.from(await arrayBuffer(stream));
const bytes = async (stream) => new Uint8Array(await arrayBuffer(stream));
const json = async (stream) => JSON.parse(await text(stream));

const consumers = { arrayBuffer, blob, buffer, bytes, text, json };

module.exports = completeModule(consumers, 'stream/consumers');
