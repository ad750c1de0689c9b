// A Worker, as the thread that makes it sees it. It has two channels: one for the program's
// messages, and one for all else (protocol.js).

const EventEmitter = require('node/events');
const { coded, invalidType } = require('common/errors');
const { invoke } = require('common/event-target');
const ports = require('common/ports');
const { portFrom, checkTransferList } = require('node/message-channel');
const { START, WRITTEN, ONLINE, PRINT, ERROR, unpackError } = require('node/workers/protocol');

/** @type {Map<unknown, unknown>} Each new worker gets a copy. */
const environmentData = new Map();

/** @param {unknown} given @returns {string} an absolute path */
function pathFrom(given) {
  if (given instanceof require('common/url').URL) {
    return require('node/url').fileURLToPath(given);
  }
  if (typeof given !== 'string') {
    throw invalidType('filename', 'of type string or an instance of URL', given);
  }
  if (!/^\.{0,2}\//.test(given)) {
    const scheme = /^(file:\/\/|data:)/.exec(given)?.[0];
    const message = 'The worker script or module filename must be an absolute path or a relative '
      + `path starting with './' or '../'.${scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : ''}`;
    throw coded(TypeError, 'ERR_WORKER_PATH', `${message} Received "${given}"`);
  }
  return require('node/path').resolve(given);
}

/** A file that is not there fails only once the worker runs.
 * @param {any} given @param {boolean} isCode
 * @returns {{ path: string, isModule: boolean, missing?: string }} */
function scriptFrom(given, isCode) {
  if (isCode) {
    const path = host.adoptText('[worker eval]', String(given));
    return { path, isModule: host.needsModuleSyntax(path) };
  }
  if (given?.protocol === 'data:') {
    const { body } = require('common/fetch').replyFor(given.href);
    return { path: host.adoptText('[data]', body), isModule: true };
  }
  const wanted = pathFrom(given);
  // The program's own text may be a paste or an example, which is in no file.
  const path = wanted === host.mainPath
    ? wanted
    : require('node/resolution').find(wanted, { referrer: wanted, condition: 'require' });
  if (path === undefined || host.sourceText(path) === undefined) {
    return { path: host.adoptText('[missing]', ''), isModule: false, missing: wanted };
  }
  return { path, isModule: require('node/loader').isEsModule(path) };
}

/** @param {Record<string, any>} options */
function refuseUnmodelled(options) {
  if (host.profile.lacksEsModules) {
    host.notModelled('a worker on Node 10');
  }
  for (const name of ['stdin', 'resourceLimits', 'execArgv']) {
    if (options[name] && (name !== 'execArgv' || options[name].length > 0)) {
      host.notModelled(`a worker's option ${name}`);
    }
  }
}

/** @param {object} variables */
const asText = (variables) =>
  Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, String(value)]));

class Worker extends EventEmitter {
  #id;
  #name;
  #control = host.newChannel();
  #port = host.newChannel();
  #context = host.context();
  /** @type {Handle} */
  #handle;
  /** @type {Record<string, Label>} For what comes when the program has no listener for it. */
  #ownLabels;
  #isRefed = true;
  /** @type {boolean | undefined} Undefined until it has had a listener for messages. */
  #listens;
  /** @type {Map<number, any>} The streams that the program reads, in place of its own output. */
  #streams = new Map();

  /** @param {any} file @param {Record<string, any>} [options] */
  constructor(file, options = {}) {
    super();
    refuseUnmodelled(options);
    const { path, isModule, missing } = scriptFrom(file, Boolean(options.eval));
    const { workerData, transferList, argv = [], env, name = 'WorkerThread' } = options;
    this.#name = String(name);
    host.sendMessage(this.#control, START, {
      port: ports.peerOf(this.#port),
      data: ports.pack(undefined, { workerData, environmentData }, transferList),
      name: this.#name,
      argv: [options.eval ? '[worker eval]' : path, ...argv.map(String)],
      env: asText(env ?? require('node/process').process.env),
      missing,
    });
    [options.stdout, options.stderr].forEach((isRead, i) => isRead && this.#streamFor(i + 1));
    if (require('node/fs/changed').size > 0) {
      require('node/fs/store').shareAll();
    }
    this.#id = host.startWorker(path, isModule, ports.peerOf(this.#control));
    this.#handle = host.openHandle(host.label('handle', 'Worker', String(this.#id)), false, true);
    this.#ownLabels = {
      online: 0,
      message: host.label('event', 'message', 'unheard'),
      error: host.label('event', 'error', 'unheard'),
      print: host.label('event', 'print', `for worker ${this.#id}`),
      exit: host.label('event', 'worker', `${this.#id} has ended`),
    };
    this.#listen();
  }

  /** The first listener for messages makes it hold the loop. Once the last has gone, they wait.
   * @param {string} type */
  [Symbol.for('loopscope.listenersChanged')](type) {
    const listens = this.listenerCount('message') > 0;
    if (type === 'message' && listens !== this.#listens) {
      this.#listens = listens;
      this.#setRefs(this.#isRefed, listens);
    }
    this.#listen();
  }

  /** @param {boolean} isRefed @param {boolean} portIsRefed */
  #setRefs(isRefed, portIsRefed) {
    this.#isRefed = isRefed;
    this.#handle[isRefed || portIsRefed ? 'ref' : 'unref']();
  }

  #listen() {
    if (this.#id < 0) {
      return;
    }
    const labelFor = (/** @type {string} */ type) => {
      const [listener] = this.listeners(type);
      return listener ? host.label('event', type, listener) : this.#ownLabels[type];
    };
    const labels = [];
    labels[ports.CLOSES] = labelFor('exit');
    labels[ONLINE] = labelFor('online');
    labels[PRINT] = this.#ownLabels.print;
    labels[ERROR] = labelFor('error');
    ports.listen(this.#control, labels, this.#onControl.bind(this), this.#control);
    const onMessage = this.#listens === false ? undefined : labelFor('message');
    ports.listen(this.#port, [onMessage, 0], this.#onMessage.bind(this), this.#control);
  }

  /** @param {number} kind @param {any} content */
  #onMessage(kind, content) {
    host.setContext(this.#context);
    if (kind === ports.DATA) {
      this.#emitFromPort('message', ports.unpack(content, portFrom).data);
    }
  }

  /** @param {number} kind @param {any} content */
  #onControl(kind, content) {
    host.setContext(this.#context);
    if (kind === PRINT) {
      this.#print(content.fd, content.text);
    } else if (kind === ONLINE) {
      this.#emitFromPort('online');
    } else if (kind === ERROR) {
      this.#emitFromPort('error', unpackError(content));
    } else {
      this.#exit(content);
    }
  }

  /** A port is an EventTarget, so what a listener throws is thrown again from a tick.
   * @param {string} type @param {unknown[]} args */
  #emitFromPort(type, ...args) {
    invoke(0, () => this.emit(type, ...args));
  }

  /** @param {number} fd @param {string} text */
  #print(fd, text) {
    if (this.#streams.has(fd)) {
      this.#streams.get(fd).push(text);
    } else {
      host.write(fd, text);
    }
    host.sendMessage(this.#control, WRITTEN, fd);
  }

  /** @param {number} status */
  #exit(status) {
    this.#id = -1;
    host.closeHandle(this.#handle);
    this.removeAllListeners('message');
    this.#streams.forEach((stream) => stream.push(null));
    this.emit('exit', status);
    this.removeAllListeners();
  }

  /** @param {number} fd */
  #streamFor(fd) {
    this.#streams.set(fd, new (require('node/stream').Readable)({ read() {} }));
  }

  get threadId() {
    return this.#id;
  }

  get threadName() {
    return this.#id < 0 ? null : this.#name;
  }

  get stdout() {
    return this.#streams.get(1) ?? host.notModelled('worker.stdout without { stdout: true }');
  }

  get stderr() {
    return this.#streams.get(2) ?? host.notModelled('worker.stderr without { stderr: true }');
  }

  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer) {
    if (this.#id >= 0) {
      checkTransferList(transfer);
      ports.post(this.#port, undefined, value, transfer);
    }
  }

  terminate() {
    if (this.#id < 0) {
      return Promise.resolve();
    }
    this.ref();
    host.terminateWorker(this.#id);
    return new Promise((resolve) => {
      this.once('exit', resolve);
    });
  }

  ref() {
    this.#setRefs(true, true);
  }

  unref() {
    this.#setRefs(false, false);
  }
}

module.exports = { Worker, environmentData };
