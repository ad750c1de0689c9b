// A Worker, as the thread that makes it sees it.

const { DOMException } = require('common/dom-exception');
const { Event } = require('common/event');
const { EventTarget, dispatch, LISTENERS_CHANGED } = require('common/event-target');
const { completeGlobals } = require('common/names');
const ports = require('common/ports');
const { eventLabel } = require('browser/event-tasks');
const { makeEvent } = require('browser/events');
const { postToThread, receiveFromThread } = require('browser/messages');
const { START, OPEN, HAS_RUN, ERROR, urlFrom, fetchScript } = require('browser/workers/protocol');

const FETCH_MS = 2;
const FAILURE_MS = 8; // about as long as another worker takes to start
const FAILED = "Failed to construct 'Worker': ";

class Worker extends EventTarget {
  #control = host.newChannel();
  #port = host.newChannel();
  /** @type {number | undefined} The task that starts it. */
  #starting;
  /** @type {number | undefined} */
  #id;
  #isTerminated = false;

  /** @param {unknown} address @param {{ type?: string, name?: unknown }} [options] */
  constructor(address, options = undefined) {
    super();
    const { type = 'classic', name = '' } = options ?? {};
    if (arguments.length === 0) {
      throw new TypeError(`${FAILED}1 argument required, but only 0 present.`);
    }
    if (type !== 'classic' && type !== 'module') {
      throw new TypeError(`${FAILED}Failed to read the 'type' property from 'WorkerOptions': `
        + `The provided value '${type}' is not a valid enum value of type WorkerType.`);
    }
    const url = urlFrom(address);
    if (!url) {
      throw new DOMException(`${FAILED}'${address}' is not a valid URL.`, 'SyntaxError');
    }
    const isModule = type === 'module';
    const path = fetchScript(url, isModule);
    const settings = { href: url.href, name: String(name), isModule };
    // The script comes by a task of this thread's, so a worker cannot start while that is busy.
    const label = host.label('task', 'Worker', path ? 'start' : 'not found');
    const arrive = () => (path ? this.#start(path, settings) : this.#failToLoad(String(address)));
    const timing = path ? { delay: FETCH_MS } : { delay: FAILURE_MS, racy: true, carrier: true };
    this.#starting = host.post(label, arrive, timing);
  }

  /** @param {string} path @param {{ isModule: boolean }} settings */
  #start(path, settings) {
    require('common/object-urls').shareAll();
    host.sendMessage(this.#control, START, { ...settings, port: ports.peerOf(this.#port) });
    this.#id = host.startWorker(path, settings.isModule, ports.peerOf(this.#control));
    this.#listen();
  }

  /** @param {string} [address] */
  #failToLoad(address) {
    if (address !== undefined) {
      host.write(2, `Failed to load the worker's script ${address.slice(0, 60)}\n`);
    }
    this.#stop();
    dispatch(this, new Event('error', { cancelable: true }));
  }

  #listen() {
    if (this.#isTerminated) {
      return;
    }
    const labels = [eventLabel(this, 'message'), 0];
    labels[HAS_RUN] = 0;
    labels[ERROR] = eventLabel(this, 'error');
    ports.listen(this.#port, labels, this.#receive.bind(this));
  }

  /** @param {number} kind @param {any} content */
  #receive(kind, content) {
    if (kind === ports.DATA) {
      receiveFromThread(this, content);
    } else if (kind === HAS_RUN) {
      host.sendMessage(this.#control, OPEN, undefined);
    } else if (kind === ERROR && !content) {
      this.#failToLoad();
    } else if (kind === ERROR) {
      const init = { ...content, error: null, cancelable: true };
      if (dispatch(this, makeEvent('error', 'ErrorEvent', init))) {
        host.reportWorkerError(content.filename, content.lineno, content.colno, content.message);
      }
    }
  }

  /** What it has sent, and is still on its way, is dropped. */
  #stop() {
    this.#isTerminated = true;
    host.cancel(this.#starting);
    host.listenOnPort(this.#port);
    if (this.#id !== undefined) {
      host.terminateWorker(this.#id);
    }
  }

  /** @param {unknown[]} given */
  postMessage(...given) {
    postToThread(this.#port, this, given);
  }

  terminate() {
    this.#stop();
  }

  [LISTENERS_CHANGED]() {
    this.#listen();
  }
}

module.exports = completeGlobals({ Worker });
