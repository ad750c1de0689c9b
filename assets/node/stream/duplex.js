// Streams with both sides: Duplex, Transform and PassThrough.

const { addMembers } = require('common/members');
const { Readable, addReadableSide, beginReading } = require('node/stream/readable');
const { writableMembers, addWritableSide, beginWriting } = require('node/stream/writable');
const { inherit, adoptMethods, beginLife, streamError } =
  require('node/stream/lifecycle');

// The callback of a write, kept while a transform's output is full.
const heldWrites = new WeakMap();

function Duplex(given) {
  if (!(this instanceof Duplex)) {
    return new Duplex(given);
  }
  const options = given ?? {};
  addReadableSide(this, options, true);
  addWritableSide(this, options, true);
  this.allowHalfOpen = options.allowHalfOpen !== false;
  if (options.readable === false) {
    Object.assign(this._readableState, { disabled: true, ended: true, endEmitted: true });
  }
  if (options.writable === false) {
    const over = { ending: true, ended: true, finished: true };
    Object.assign(this._writableState, { disabled: true, ...over });
  }
  beginLife(this, options, (stream) => {
    beginReading(stream);
    beginWriting(stream);
  });
}
inherit(Duplex, Readable);
addMembers(Duplex.prototype, writableMembers);

function flush(done = (error) => error && this.destroy(error)) {
  const flushed = (error, data) => {
    if (!error) {
      if (data !== undefined && data !== null) {
        this.push(data);
      }
      this.push(null);
    }
    done(error);
  };
  if (this._flush && !this.destroyed) {
    this._flush(flushed);
  } else {
    flushed();
  }
}

function Transform(options) {
  if (!(this instanceof Transform)) {
    return new Transform(options);
  }
  Duplex.call(this, options);
  this._readableState.sync = false;
  adoptMethods(this, options ?? {}, ['transform', 'flush']);
  // A program's own `_final` hides ours, but the output must still end.
  this.on('prefinish', () => {
    if (this._final !== flush) {
      flush.call(this);
    }
  });
}
inherit(Transform, Duplex);

addMembers(Transform.prototype, {
  _final: flush,
  _transform() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_transform()');
  },
  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (error, data) => {
      if (error) {
        callback(error);
        return;
      }
      if (data !== undefined && data !== null) {
        this.push(data);
      }
      if (output.ended) {
        host.nextTick(callback);
      } else if (this._writableState.ended || output.length === before || output.hasRoom) {
        callback();
      } else {
        heldWrites.set(this, callback);
      }
    });
  },
  _read() {
    const callback = heldWrites.get(this);
    heldWrites.delete(this);
    callback?.();
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) {
    return new PassThrough(options);
  }
  Transform.call(this, options);
}
inherit(PassThrough, Transform);
PassThrough.prototype._transform = (chunk, encoding, callback) => callback(null, chunk);

module.exports = { Duplex, Transform, PassThrough };
