// The chunks that a readable stream holds until someone takes them.

const { Queue } = require('common/queue');
const { Buffer } = require('node/buffer');

class ReadBuffer {
  chunks = new Queue();
  length = 0;
  decoder = null;
  encoding = null;
  flowing = null;
  paused = false;
  ended = false;

  constructor({ objectMode, highWaterMark }) {
    this.objectMode = objectMode;
    this.highWaterMark = highWaterMark;
  }

  get chunkList() {
    return this.chunks.toArray();
  }

  get hasRoom() {
    return this.length < this.highWaterMark || this.length === 0;
  }

  add(chunk, atFront) {
    this.length += this.objectMode ? 1 : chunk.length;
    this.chunks[atFront ? 'unshift' : 'push'](chunk);
  }

  decodeAs(encoding) {
    this.decoder = new (require('node/string-decoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const text = this.chunks.takeAll().map((chunk) => this.decoder.write(chunk)).join('');
    if (text) {
      this.chunks.push(text);
    }
    this.length = text.length;
  }

  // How much read(size) would give now. A flowing stream keeps its chunks apart.
  available(size) {
    if (size <= 0 || this.length === 0) {
      return 0;
    }
    if (this.objectMode) {
      return 1;
    }
    if (size === undefined) {
      const keepsApart = this.flowing || (host.profile.leanStreams && !this.decoder);
      return keepsApart ? this.chunks.at(0).length : this.length;
    }
    return size <= this.length || this.ended ? Math.min(size, this.length) : 0;
  }

  take(count) {
    this.length -= count;
    if (this.objectMode) {
      return this.chunks.shift();
    }
    const parts = [];
    for (let missing = count; missing > 0; missing -= parts.at(-1).length) {
      const chunk = this.chunks.shift();
      if (chunk.length > missing) {
        this.chunks.unshift(chunk.slice(missing));
      }
      parts.push(chunk.length > missing ? chunk.slice(0, missing) : chunk);
    }
    if (parts.length === 1) {
      return parts[0];
    }
    return this.decoder ? parts.join('') : Buffer.concat(parts);
  }
}

module.exports = { ReadBuffer };
