// The contract between the C code and the JavaScript library under assets/.
//
// Each file there is the body of a function that is given `module`, `require` and `host`, in strict
// mode. The language's globals are the originals, whatever the program has done to them.
// tests/integration/test_contract.py holds this file to what C defines and the library uses.

/// <reference lib="es2024.promise" />

declare const host: Host;
/** `require('node/fs')` loads assets/node/fs.js. */
declare function require(name: string): any;
declare const module: { exports: any };
declare module '*';

/** What a callback is called on screen. 0 keeps it off the screen. */
type Label = number;
/** A row of the Waiting pane. */
type Entry = number;
type Milliseconds = number;
type Action = () => unknown;
/** A node of the page. */
type PageNode = any;

/** A member of a node. With no `set`, setting it stops the run. */
interface NodeAccessor {
  get(node: PageNode): unknown;
  set?(node: PageNode, value: any): unknown;
}

/** An element's style as one update found it. */
interface Style {
  element: PageNode;
  /** What it inherits from. */
  parent: Style | undefined;
  /** The winners of the cascade, with shorthands spelt out and variables filled in. */
  declared: Map<string, string>;
  display: string;
  /** Neither it nor anything above it has `display: none`. */
  isRendered: boolean;
  /** The values that have been asked for so far. */
  computed?: Map<string, any>;
}

/** From WORK_KINDS in src/trace/event.h: those that the library gives. */
type Work = 'close' | 'event' | 'frame' | 'handle' | 'input' | 'io' | 'microtask' | 'task' | 'timer'
  | 'typing' | 'connection' | 'request';

/** From RULES in src/trace/event.h. A known difference is told only once. */
type Note =
  | 'alert' | 'empty-environment' | 'fixed-stats'
  | 'compressed-bytes' | 'empty-input' | 'memory-files' | 'message-limit' | 'no-such-element'
  | 'remote-script' | 'typing-lost' | 'unmapped-package'
  | 'fixed-usage' | 'pool-size' | 'simulated-layout' | 'simulated-lookup'
  | 'first-style' | 'transition' | 'transition-order'
  | 'print-waits' | 'simulated-reply' | 'socket-order';
type Finding =
  | 'element-went-away' | 'hidden-element' | 'late-headers' | 'late-prevent-default'
  | 'lost-input' | 'lost-write' | 'unread-stream';
type Race =
  | 'busy-parser' | 'early-end' | 'early-load' | 'first-visit' | 'instant-press' | 'late-end'
  | 'quick-file' | 'quick-worker';

/** The host's row of the table. src/trace/profile.h says what each trait means. */
interface Profile {
  version: string;
  inBrowser: boolean;
  drainsPerBatch: boolean;
  timersBeginTurn: boolean;
  pendingWaitsATurn: boolean;
  fractionalLists: boolean;
  timersSeeCachedTime: boolean;
  unrefLeavesList: boolean;
  throwEndsInterval: boolean;
  checkSkipsDrain: boolean;
  slowAwait: boolean;
  rejectionsOnlyWarn: boolean;
  lacksEsModules: boolean;
  oldWording: boolean;
  oldBuiltIns: boolean;
  mergesByPower: boolean;
  oldStreams: boolean;
  readsToTheEnd: boolean;
  oneTripFiles: boolean;
  leanStreams: boolean;
  consoleShowsProxies: boolean;
}

/** One name on record. assets/common/names.js explains the letters. */
interface NameKind {
  letter: string;
  attribute?: string;
  usual?: string;
  owner?: string;
}

/** Gives the member for a name that is modelled only when it is first asked for. */
type Supplier = (owner: string, name: string, kind: NameKind) => PropertyDescriptor | undefined;

interface Host extends EveryHost, NodeHost, BrowserHost {}

interface EveryHost {
  profile: Profile;
  global: any;
  console: any;
  mainPath: string;
  /** The same, or in a worker that of its own script. */
  scriptPath: string;
  /** 0 in the main thread. */
  threadId: number;
  /** In a worker, the port that `startWorker` was given. */
  parentPort: number;
  /** What Date gives at 0 ms. */
  epoch: number;

  /** 1 is standard output, and 2 standard error. */
  write(fd: number, text: string): void;
  now(): Milliseconds;
  /** The time as a program reads it, which can make it pass. */
  readClock(): Milliseconds;
  /** Lets time pass while the stack is held. */
  block(time: Milliseconds): void;
  /** The same, for work that takes this long on the usual machine, which --cpu scales. */
  compute(time: Milliseconds): void;

  /**
   * A string in place of the callback names the host's own work, at the user's current line.
   * `target` names the element of a listener.
   */
  label(work: Work, api: string, callback: Function | string, target?: string): Label;
  showListener(label: Label): Entry;
  hideListener(entry: Entry): void;
  /** Gives the Variables pane the listeners of emitters. */
  showListenersIn(tables: WeakMap<object, Map<string | symbol, Function[]>>): void;
  /** Gives it the store of each AsyncLocalStorage: its entry in `context()`, or its default. */
  showStoresIn(storages: WeakMap<object, { defaultValue: unknown }>): void;
  note(rule: Note, text?: string | number): void;
  /** The number of the step that is running, to give as the cause of a later finding. */
  step(): number;
  finding(rule: Finding, cause: number, text?: string): void;
  /** A finding for the end of the run. There is none if the listener is not the program's. */
  suspect(object: object, name: string, rule: Finding, listener?: Function): void;
  /** An event of that name that is heard does the same. */
  dismiss(object: object, name: string | symbol): void;
  /** These two find a listener that comes after its event. */
  emitted(target: object, name: string | symbol, isHeard?: boolean): void;
  listens(target: object, name: string | symbol, listener?: unknown): void;
  /** These two find an update that is lost in a member that is no data property. */
  readMember(owner: object, name: string, value: unknown): void;
  wroteMember(owner: object, name: string, value: unknown): void;
  /** Whether a race takes its unusual branch. */
  race(rule: Race): boolean;
  /** Ends the run. */
  notModelled(name: string): never;

  /** The kind of a name in assets/names/. Without a name, all the owner's entries. */
  recorded(owner: string, name?: string): string | undefined;
  /** Has each name of that owner supplied to the object when it is first asked for. */
  deferNames(object: object, owner: string): void;
  /** Whether the program reads that name only for `typeof`, or to compare it with undefined. */
  isOnlyLooking(name: string): boolean;
  /** Whether it throws that member's value away, or puts it in a style or in `scrollTop`. */
  isOnlyStyling(name: string): boolean;
  /** Whether the call that the program is making is a statement of its own. */
  isResultIgnored(): boolean;
  /** V8 words this message otherwise, so printing it stops the run. */
  doubtWording(message: string): void;

  // The originals. A function of the library's shows as the host's own work, under its name.
  queueMicrotask(callback: Action): void;
  setTimeout(callback: Function, delay?: Milliseconds, ...args: unknown[]): any;
  setInterval(callback: Function, delay?: Milliseconds, ...args: unknown[]): any;
  clearTimeout(timer: unknown): void;
  clearInterval(timer: unknown): void;

  microtask(callback: Action, label: Label): void;
  /** The standard's PromiseResolve and PerformPromiseThen. */
  react(value: unknown, onValue?: Function, onError?: Function): Promise<unknown>;
  /** What a `for await` at a site is to await in place of a value. Site 0 is in no file. */
  awaitItem(site: number, value: unknown): unknown;
  /** Calls back at the end of the job that settles the promise, which takes no job of its own. */
  whenSettled(promise: unknown, action: (isRejected: boolean, result: any) => unknown): void;
  promiseState(value: unknown): { state: string, value: unknown } | undefined;
  /** Only where `profile.consoleShowsProxies`. */
  isProxy(value: unknown): boolean;
  /** A value that follows a callback into its reactions, awaits and microtasks. */
  context(): any;
  setContext(value: unknown): void;

  /** UTF-8. */
  encode(text: string): ArrayBuffer;
  decode(bytes: ArrayBuffer): string;
  /** From --latency. */
  latencyFor(url: string): Milliseconds;
  /** From --reply. */
  replyFor(url: string): string | undefined;

  /** Gives its id. The file must have been loaded, as by `sourceText`. */
  startWorker(path: string, isModule: boolean, port: number): number;
  terminateWorker(id: number): void;
  /** Gives the path of a file that holds the text, and is shown under the name. */
  adoptText(name: string, text: string): string;
  /** These four are for assets/common/ports.js. This gives the number of one port. */
  newChannel(): number;
  /** `content` is plain data. `shown` is what the screen says was sent. */
  sendMessage(port: number, kind: number, content: unknown, shown?: unknown): void;
  /** A message that closes has the status of its thread as its content. */
  takeMessage(port: number): { kind: number, content: any } | undefined;
  /** With a label for each kind that is listened for. Without any, it gives the port up. */
  listenOnPort(port: number, labels?: (Label | undefined)[], control?: number): void;
  /** Lets other threads see plain data. It does nothing before the first `newChannel`. */
  share(topic: string, key: string, value: unknown): void;
  /** The keys and values that other threads have shared since this one last asked. */
  sharedNews(topic: string): [string, any][];

  /** The folder that the program may read, if there is one. */
  root: string | undefined;
  /** Tells the user that a path leads outside it. */
  noteRefusal(path: string): void;
  /** Undefined for a file that is missing. It throws for one that may not be read. */
  sourceText(path: string): string | undefined;
  /** Whether a file compiles as an ES module, but not as CommonJS. */
  needsModuleSyntax(path: string): boolean;
  /** The paths of the ES modules whose top level is on the stack. */
  runningModules(): string[];
  compileCommonJs(path: string): Function;
  /** The namespace is there once the evaluation has settled. */
  evaluateModule(name: string): { namespace: object, evaluation: Promise<unknown> };
}

interface OutsideRequest {
  /** "METHOD /path[ BODY]" */
  text: string;
  time: Milliseconds;
  isLive: boolean;
}

interface Handle {
  ref(): Handle;
  unref(): Handle;
  hasRef(): boolean;
}

interface ZlibStep {
  status: number;
  message?: string;
  /** Bytes of the input. */
  used: number;
  output: ArrayBuffer;
}

interface NodeHost {
  nextTick(callback: Function, ...args: unknown[]): void;
  setImmediate(callback: Function, ...args: unknown[]): Handle;
  clearImmediate(immediate: unknown): void;
  /**
   * Runs the action in poll, after a worker has spent the time on it. `racy`: the program sees it
   * end, so its timing is a race.
   */
  pool(label: Label, action: Action, time: Milliseconds, racy: boolean, options?: {
    /** Time that it takes besides, which --cpu scales. */
    computes?: Milliseconds;
    /** A number for the file that it works on. Requests on one file race if either changes it. */
    file?: number;
    changesFile?: boolean;
  }): Handle;
  /** Whether a worker has finished a request, whose action has yet to run. */
  hasEnded(request: Handle): boolean;
  /** The same as `pool` without a worker. With 0 ms, the next poll finds it, and unref() has an effect. */
  poll(label: Label, action: Action, time: Milliseconds, racy: boolean): Handle;
  /** How late --jitter makes bytes that set out now. `pool` and a racy `poll` ask by themselves. */
  lateness(): Milliseconds;
  /** Runs it in the poll phase that is under way. */
  joinPoll(label: Label, action: Action): void;
  /** Runs it once no tick or microtask is left, ahead of all other I/O. */
  afterDrain(label: Label, action: Action): void;
  /** The number of the loop's turn. */
  turn(): number;
  /** Runs it in the pending phase. */
  pending(label: Label, action: Action): void;
  /** Runs it in the close phase. */
  closing(label: Label, action: Action): void;
  /** Keeps the loop alive until it is closed. */
  openHandle(label: Label, listens?: boolean, isWorker?: boolean): Handle;
  /** The requests that the user sends. */
  requests(): OutsideRequest[];
  /** As `poll`, but it is not shown until it comes, and does not keep the loop alive. */
  connection(label: Label, action: Action, time: Milliseconds, oneInEachPoll: boolean): Handle;
  /** Tells what has become of a request, so long after it was sent. */
  noteReply(rule: string, name: string, time: Milliseconds, reply: string): void;
  closeHandle(handle: Handle | null | undefined): void;
  /** An error code; or a folder's names, or a file's bytes. Without content, [] or the size. */
  disk(path: string, withContent: boolean): string | string[] | ArrayBuffer | number;
  /** Links followed, and with a slash at the end for a folder; or else an error code. */
  realPath(path: string): string;
  /** 'module', 'commonjs' or '', by the package.json over a file; or else what is wrong with it. */
  packageType(path: string): string;
  /** The folder of a package that Node would find, but that is outside the root. */
  packageOutside(name: string): string | undefined;
  /** A stream of the zlib library's. `windowBits` also chooses the wrapping, as it does there. */
  zlibOpen(
    compresses: boolean, windowBits: number, level: number, memLevel: number, strategy: number,
  ): object;
  /** One call of deflate() or inflate(), with room for that many bytes of output. */
  zlibStep(stream: object, flush: number, input: Uint8Array, room: number): ZlibStep;
  /** Undefined for a hash that is not there. */
  digest(name: string, bytes: ArrayBuffer): ArrayBuffer | undefined;
  /** Turns the first link of PBKDF2's chain into its block of the key. */
  sumHmacChain(name: string, paddedKey: ArrayBuffer, link: ArrayBuffer, iterations: number): void;
  /** scryptROMix, in place. */
  scryptMix(block: ArrayBuffer, cost: number): void;
  /** What follows `--`. */
  programArguments(): string[];
  /** From --env. */
  environment(): Record<string, string>;
  /** Whether standard input is redirected from a file. */
  inputIsFile(): boolean;
  /** All of standard input. It waits, in real time, for that to end. */
  readInput(): ArrayBuffer;
  /** What keeps the loop alive, requests apart. Of each handle, whether it is a server's. */
  holders(): { handles: boolean[], timers: number, immediates: number };
  /** Blocks until Atomics.notify wakes it. False if the time runs out first. */
  waitForNotify(array: Int32Array | BigInt64Array, index: number, time: Milliseconds): boolean;
  /** process.exit(). */
  exit(): never;
}

/** From enum priority in src/loop/browser.h. */
type Priority = 0 | 1 | 2;
/** A part of the page's own file, another file, or text that is in no file. */
type ScriptOrigin = { start?: number, end?: number, path?: string, text?: string };

/** It comes at a time, after so many steps, or with a delay after another input's task arrives. */
interface InputTime {
  at?: Milliseconds;
  step?: number;
  after?: number;
  delay?: Milliseconds;
  /** For a press of the mouse button, which by a race may wait until then. */
  releasedAt?: Milliseconds;
}

interface TaskOptions {
  priority?: Priority;
  delay?: Milliseconds;
  /** Its delay is a timer's, which a hidden page throttles. */
  timer?: boolean;
  /** It goes ahead of the other tasks of its priority. */
  resumes?: boolean;
  /** It is no callback itself, but calls some through `invoke`. */
  carrier?: boolean;
  /** The program sees it arrive, so its timing is a race. */
  racy?: boolean;
  /** It waits until it is released. */
  held?: boolean;
  /** It is a user's input. */
  input?: InputTime;
}

interface MarkupToken extends ScriptOrigin {
  kind: 'open' | 'close' | 'text' | 'comment';
  text: string;
  attributes?: (ScriptOrigin & { name: string, value: string })[];
}

interface SelectorPart {
  combinator: string;
  kind: string;
  name: string;
  comparison: string;
  value: string;
}

interface BrowserHost {
  // The originals.
  requestAnimationFrame(callback: Function): number;
  cancelAnimationFrame(id: number): void;
  requestIdleCallback(callback: Function, options?: { timeout?: Milliseconds }): number;
  cancelIdleCallback(id: number): void;
  reportError(error: unknown): void;

  /** Queues a task, and gives its id. */
  post(label: Label, action: Action, options?: TaskOptions): number;
  cancel(task: number | undefined): void;
  release(task: number): void;
  setPriority(task: number, priority: Priority): void;
  hasReadyTask(): boolean;
  /** A call into the program. From an empty stack, a checkpoint follows it. */
  invoke(label: Label, action: Action, rule?: 'element-reaction' | 'next-event'): void;
  /** A number for the package that a label belongs to, or 0. */
  packageOf(label: Label): number;

  /** With no origin, the program is itself the script. */
  runScript(origin?: ScriptOrigin, isModule?: boolean): void;
  /** Runs a classic script inside the current callback, and throws what that throws. */
  importScript(origin: ScriptOrigin): void;
  /** For an attribute such as onclick. It sees the members of up to three objects, the last first.
   * Undefined when it has an error. */
  compileHandler(origin: ScriptOrigin, scopes: object[]): Function | undefined;
  parsePage(): MarkupToken[];
  parseFragment(html: string, parentTag: string): MarkupToken[];
  /** Undefined for what is no selector. */
  parseSelector(text: string): SelectorPart[] | undefined;
  /** Undefined for a file that is missing, or may not be read. */
  linkedFile(path: string): ArrayBuffer | undefined;

  /** `observed`: the program would notice that frame. */
  wantFrame(observed: boolean): void;
  markDirty(): void;
  /** It shows when the task next moves. */
  setLabel(id: number, label: Label): void;
  /** The program's use of that API has had style worked out ahead of the frame. */
  markForced(api: string, withLayout: boolean): void;
  /** The timestamp of the latest frame. */
  frameTime(): Milliseconds;
  /** When the next task can run, if that is before the frame after this one. */
  rivalOfNextFrame(): Milliseconds | undefined;
  /** Runs the microtasks, if the stack is empty. */
  checkpoint(): void;
  /** `draw` gives the page as text, with its controls marked and without. */
  paint(draw: () => [string, string]): void;
  setHidden(hidden: boolean): void;

  /** If it still has no handler, calls `tell`, and prints it unless that returns false. */
  reportRejection(promise: Promise<unknown>, tell: () => boolean): void;
  /** As `reportError`, for what a worker has not caught. */
  reportWorkerError(filename: string, line: number, column: number, message: string): void;

  // These two are only in a worker.
  /** When it began to start, by `now`. */
  timeOrigin: Milliseconds | undefined;
  /** Ends it after the current task. */
  close(): void;
}
