// Loads the page: parsing, scripts in their order, and the lifecycle events.

const { Event } = require('common/event');
const { dispatch, listenersOf } = require('common/event-target');
const { document, status } = require('browser/dom/document');
const { Builder } = require('browser/dom/markup');
const { NODE, greeters } = require('browser/dom/tree');

// After running scripts for this long, Chromium's parser usually lets other tasks have a turn.
const PARSER_BUDGET_MS = 3;
const LOCAL_FETCH_MS = 1;
const CLASSIC_TYPES = /^((text|application)\/(java|ecma)script)?$/i;

const deferred = [];
let scriptsInFlight = 0;
let whenScriptsArrive = null;

const isModule = (script) => script.type === 'module';
const isRunnable = (script) =>
  isModule(script) || (CLASSIC_TYPES.test(script.type) && !script.hasAttribute('nomodule'));

// What host.runScript needs to find the code, or undefined for a file that is missing.
function originOf(script) {
  const { src } = script;
  if (!src) {
    const { token } = script[NODE];
    return token?.end ? { start: token.start, end: token.end } : { text: script.textContent };
  }
  if (src.startsWith('data:')) {
    return { text: require('common/fetch').replyFor(src).body };
  }
  const path = require('browser/es-modules').locate(src, host.mainPath);
  try {
    return host.sourceText(path) === undefined ? undefined : { path };
  } catch (error) {
    // The parser goes on past a script that cannot be read.
    host.write(2, `${error.message}\n`);
    return undefined;
  }
}

function run(script) {
  const origin = originOf(script);
  const outer = status.currentScript;
  if (origin) {
    status.currentScript = isModule(script) ? null : script;
    host.runScript(origin, isModule(script));
    status.currentScript = outer;
  } else {
    host.write(2, `Failed to load the script ${script.src} from beside the page\n`);
  }
  if (script.src) {
    dispatch(script, new Event(origin ? 'load' : 'error'));
  }
}

// Such a script runs when it has been fetched, and holds back the load event until then.
function runWhenFetched(script) {
  function arrive() {
    run(script);
    if (--scriptsInFlight === 0) {
      whenScriptsArrive?.();
    }
  }
  scriptsInFlight++;
  const label = host.label('task', 'script', script.src.slice(0, 24) || 'module');
  host.post(label, arrive, { carrier: true, delay: script.src ? LOCAL_FETCH_MS : 0 });
}

// A script that the parser made, for the page or for innerHTML, does not run on being inserted.
function onInserted(element) {
  const state = element[NODE];
  if (element.localName !== 'script' || state.token || state.started || !isRunnable(element)) {
    return;
  }
  state.started = true;
  if (element.src || isModule(element)) {
    runWhenFetched(element);
  } else {
    run(element);
  }
}

// The page's own tasks stay off the screen, unless something listens for what they fire.
function postEventTask(types, action) {
  const heard = (type) =>
    listenersOf(document, type).length + listenersOf(host.global, type).length;
  const type = types.find(heard);
  host.post(type ? host.label('event', type, '') : 0, action, { carrier: true });
}

function setReadyState(state) {
  status.readyState = state;
  dispatch(document, new Event('readystatechange'));
}

function complete() {
  setReadyState('complete');
  dispatch(host.global, new Event('load'));
  dispatch(host.global, Object.assign(new Event('pageshow'), { persisted: false }));
}

function finishParsing() {
  setReadyState('interactive');
  deferred.forEach((runDeferred) => runDeferred());
  dispatch(document, new Event('DOMContentLoaded', { bubbles: true }));
  whenScriptsArrive = () => {
    whenScriptsArrive = null;
    postEventTask(['load', 'pageshow', 'readystatechange'], complete);
  };
  if (scriptsInFlight === 0) {
    whenScriptsArrive();
  }
}

function afterLastTag() {
  const types = ['DOMContentLoaded', 'readystatechange'];
  const noticed = deferred.length > 0 || types.some((type) => listenersOf(document, type).length);
  if (noticed && host.hasReadyTask() && host.race('early-load')) {
    finishParsing();
  } else {
    postEventTask(types, finishParsing);
  }
}

function parse(builder, tokens) {
  const began = host.now();
  for (let next = tokens.next(); !next.done; next = tokens.next()) {
    const script = builder.take(next.value);
    if (script?.localName !== 'script' || !isRunnable(script) || !script.isConnected) {
      continue;
    }
    const tired = host.now() - began >= PARSER_BUDGET_MS;
    if (script.async && (script.src || isModule(script))) {
      runWhenFetched(script);
    } else if (isModule(script) || (script.defer && script.src)) {
      deferred.push(() => run(script));
    } else if (host.hasReadyTask() && (tired || script.src) && !host.race('busy-parser')) {
      const resume = () => {
        run(script);
        parse(builder, tokens);
      };
      host.post(0, resume, { carrier: true });
      return;
    } else {
      run(script);
    }
  }
  afterLastTag();
}

// A program that is no page runs as the one script at the end of an empty one.
function load(isPage, isBareModule) {
  require('browser/window');
  require('browser/rendering');
  require('browser/dom/behaviours');
  greeters.push(onInserted);
  const builder = new Builder(document);
  const tokens = host.parsePage();
  function runBareScript() {
    tokens.forEach((token) => builder.take(token));
    if (isBareModule) {
      deferred.push(() => host.runScript());
    } else {
      host.runScript();
    }
    afterLastTag();
  }
  host.post(0, isPage ? () => parse(builder, tokens.values()) : runBareScript, { carrier: true });
}

module.exports = { load };
