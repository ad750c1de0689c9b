// readline, as a way to take a stream line by line. Its input and output are never a terminal.

const { addDisposal } = require('node/disposal');
const EventEmitter = require('node/events');
const { cursor } = require('node/escapes');
const { StringDecoder } = require('node/string-decoder');
const { on } = require('node/events/promises');
const { listenTo } = require('node/stream/legacy');
const { abortError, coded } = require('common/errors');
const { completeModule } = require('common/names');

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

class Interface extends EventEmitter {
  terminal = false;
  #decoder = new StringDecoder('utf8');
  #unfinished = '';
  #endedInReturn = false;
  #lines;
  #prompt;
  // { query, answer }, while one waits for its line.
  #question;
  #lost; // the first line that nothing has taken, since the last question

  constructor(source, output) {
    super();
    const options = source?.input ? source : { input: source, output };
    if (options.terminal) {
      host.notModelled('readline on a terminal');
    }
    this.#prompt = options.prompt ?? '> ';
    this.input = options.input;
    this.output = options.output;
    const stopListening = listenTo([
      [this.input, 'error', (error) => this.emit('error', error)],
      [this.input, 'data', (chunk) => this.#take(chunk)],
      [this.input, 'end', () => this.#finish()],
    ]);
    this.once('close', () => stopListening());
    if (options.signal) {
      this.#closeOnAbort(options.signal);
    }
    this.input.resume();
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
    lines.forEach((line) => this.#deliver(line));
  }

  #deliver(line) {
    const question = this.#question;
    this.#question = undefined;
    if (!question && this.listenerCount('line') === 0) {
      this.#lost ??= { line, step: host.step() };
    }
    return question ? question.answer(line) : this.emit('line', line);
  }

  #requireOpen() {
    if (this.closed && !host.profile.oldStreams) {
      throw coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
    }
  }

  getPrompt() {
    return this.#question?.query ?? this.#prompt;
  }

  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    this.#requireOpen();
    this.resume();
    this.output?.write(this.getPrompt());
  }

  // While one question waits, another only repeats it. The end of the input answers none.
  question(query, ...rest) {
    const answer = rest.pop();
    const signal = rest[0]?.signal;
    if (typeof answer !== 'function' || signal?.aborted) {
      return;
    }
    if (this.#lost) {
      host.finding('lost-input', this.#lost.step, this.#lost.line);
      this.#lost = undefined;
    }
    this.#requireOpen();
    const question = { query, answer };
    this.#question ??= question;
    signal?.addEventListener('abort', () => this.#withdraw(question), { once: true });
    this.prompt();
  }

  #withdraw(question) {
    if (this.#question === question) {
      this.#question = undefined;
      this.output?.write('\r\n');
    }
  }

  write(text) {
    this.#requireOpen();
    this.resume();
    this.#take(text);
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

function ask(lines, query, options) {
  const signal = options?.signal;
  return new Promise((resolve, reject) => {
    const abandonQuestion = () => reject(abortError(signal));
    if (signal?.aborted) {
      abandonQuestion();
    }
    Interface.prototype.question.call(lines, query, { signal }, resolve);
    signal?.addEventListener('abort', abandonQuestion, { once: true });
  });
}

Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = function (...args) {
  return ask(this, ...args);
};

addDisposal(Interface.prototype, 'dispose', function dispose() {
  this.close();
});

class PromisingInterface extends Interface {
  question(query, options) {
    return ask(this, query, options);
  }
}

const moduleOf = (Class) => ({
  Interface: Class,
  createInterface: (source, output) => new Class(source, output),
});
const promises = moduleOf(PromisingInterface);
const readline = { ...moduleOf(Interface), ...(!host.profile.oldStreams && { promises }) };

module.exports = completeModule({ ...readline, ...cursor }, 'readline');
