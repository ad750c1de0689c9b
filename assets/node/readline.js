// readline, as a way to take a stream line by line. There is no terminal to prompt on.

const EventEmitter = require('node/events');
const { StringDecoder } = require('node/string-decoder');
const { on } = require('node/events/promises');
const { completeModule } = require('common/names');

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

class Interface extends EventEmitter {
  terminal = false;
  #decoder = new StringDecoder('utf8');
  #unfinished = '';
  #endedInReturn = false;
  #listeners;
  #lines;

  constructor(source, output) {
    super();
    const options = source?.input ? source : { input: source, output };
    this.input = options.input;
    this.output = options.output;
    this.#listeners = Object.entries({
      error: (error) => this.emit('error', error),
      data: (chunk) => this.#take(chunk),
      end: () => this.#finish(),
    });
    this.#listeners.forEach(([name, listener]) => this.input.on(name, listener));
    this.once('close', () => this.#stopListening());
    if (options.signal) {
      this.#closeOnAbort(options.signal);
    }
    this.input.resume();
  }

  #stopListening() {
    this.#listeners.forEach(([name, listener]) => this.input.removeListener(name, listener));
  }

  #closeOnAbort(signal) {
    const closeInterface = () => this.close();
    if (signal.aborted) {
      host.nextTick(closeInterface);
    } else {
      signal.addEventListener('abort', closeInterface, { once: true });
    }
  }

  // Every line of a chunk is emitted, even if a listener pauses or closes the interface.
  #take(chunk) {
    const text = typeof chunk === 'string' ? chunk : this.#decoder.write(chunk);
    // A chunk can end between the halves of a \r\n.
    const fresh = this.#endedInReturn ? text.replace(/^\n/, '') : text;
    const lines = (this.#unfinished + fresh).split(LINE_END);
    this.#endedInReturn = text.endsWith('\r');
    this.#unfinished = lines.pop();
    lines.forEach((line) => this.emit('line', line));
  }

  #finish() {
    if (this.#unfinished) {
      this.emit('line', this.#unfinished);
    }
    this.close();
  }

  pause() {
    if (!this.paused) {
      this.input.pause();
      this.paused = true;
      this.emit('pause');
    }
    return this;
  }

  resume() {
    if (this.paused) {
      this.input.resume();
      this.paused = false;
      this.emit('resume');
    }
    return this;
  }

  close() {
    if (!this.closed) {
      this.pause();
      this.closed = true;
      this.emit('close');
    }
  }

  [Symbol.asyncIterator]() {
    this.#lines ??= on(this, 'line', { close: ['close'] }, ([line]) => line);
    return this.#lines;
  }
}

const readline = { Interface, createInterface: (source, output) => new Interface(source, output) };

module.exports = completeModule(readline, 'readline');
