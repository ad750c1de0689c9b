// tee(): two branches that get every chunk, at the pace of the quicker one.

const { after, later, resolveWith } = require('common/streams/promises');
const { ChunkQueue } = require('common/streams/queue');
const { Source } = require('common/streams/source');

const { inBrowser } = host.profile;

class Tee {
  #source;
  #isReading = false;
  #readsAgain = false;
  /** @type {Map<number, unknown>} Why each branch was cancelled. */
  #reasons = new Map();
  #ended = Promise.withResolvers();

  /** @param {any} source */
  constructor(source) {
    source.lock('ReadableStream.tee');
    this.#source = source;
    this.branches = [this.#branch(0), this.#branch(1)];
    /** @param {unknown} error */
    const failBranches = (error) => {
      this.branches.forEach((branch) => branch.fail(error));
      this.#ended.resolve(undefined);
    };
    after(source.closed.promise, function sourceClosed() {}, failBranches);
  }

  /** @param {number} index */
  #branch(index) {
    /** @param {Action} done */
    const pull = (done) => {
      this.#read();
      later(done);
    };
    /** @param {unknown} reason */
    const cancel = (reason) => {
      if (this.#reasons.set(index, reason).size === this.branches.length) {
        const reasons = [this.#reasons.get(0), this.#reasons.get(1)];
        resolveWith(this.#ended, this.#source.cancel(reasons));
      }
      return this.#ended.promise;
    };
    const { hasBytes } = this.#source;
    const branch = new Source({ pull, cancel }, new ChunkQueue(undefined, hasBytes ? 0 : 1));
    branch.hasBytes = hasBytes;
    return branch.start();
  }

  #read() {
    if (this.#isReading) {
      this.#readsAgain = true;
      return;
    }
    this.#isReading = true;
    this.#source.read({ chunk: this.#share, close: this.#close, fail() {} });
  }

  /** Node lets a branch ask for the next chunk before the other has had this one.
   * @param {unknown} chunk */
  #share = (chunk) => {
    const copyToBranches = () => {
      this.#readsAgain = false;
      this.#isReading = inBrowser || this.#source.hasBytes;
      this.branches.forEach((branch) => branch.enqueue(chunk));
      if (inBrowser || this.#source.hasBytes) {
        this.#isReading = false;
        if (this.#readsAgain) {
          this.#read();
        }
      }
    };
    later(copyToBranches);
  };

  #close = () => {
    const closeBranches = () => {
      this.branches.forEach((branch) => branch.close());
      this.#ended.resolve(undefined);
    };
    return inBrowser || this.#source.hasBytes ? closeBranches() : host.nextTick(closeBranches);
  };
}

module.exports = { tee: (/** @type {unknown} */ source) => new Tee(source).branches };
