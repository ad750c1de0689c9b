// Loads the page: parsing, the scripts that the parser meets, and the lifecycle events.

const { fire, listenersOf } = require('common/event-target');
const { document, status } = require('browser/dom/document');
const { Builder } = require('browser/dom/markup');
const { LOCAL_FETCH_MS, awaitsFile, whenAllHaveLoaded } = require('browser/fetching');
const scripts = require('browser/scripts');
const { updateStyle } = require('browser/style/updates');

// After running scripts for this long, Chromium's parser usually lets other tasks have a turn.
const PARSER_BUDGET_MS = 3;
// Long enough for a file beside the page to arrive.
const PAUSE_MS = 1.1;

const deferred = [];
let hasImports = false;

// The page's own tasks stay off the screen, unless something listens for what they fire.
function postEventTask(types, action) {
  const heard = (type) =>
    listenersOf(document, type).length + listenersOf(host.global, type).length;
  const type = types.find(heard);
  host.post(type ? host.label('event', type, '') : 0, action, { carrier: true });
}

function setReadyState(state) {
  status.readyState = state;
  fire(document, 'readystatechange');
}

function complete() {
  setReadyState('complete');
  fire(host.global, 'load');
  host.emitted(host.global, 'load');
  fire(host.global, 'pageshow', 'PageTransitionEvent');
}

// A module cannot run until what it imports has been fetched, and other tasks go on meanwhile.
function finishParsing() {
  setReadyState('interactive');
  if (hasImports) {
    host.post(0, runDeferredScripts, { carrier: true, delay: LOCAL_FETCH_MS });
  } else {
    runDeferredScripts();
  }
}

function runDeferredScripts() {
  deferred.forEach((runDeferred) => runDeferred());
  fire(document, 'DOMContentLoaded', 'Event', { bubbles: true });
  [document, host.global].forEach((target) => host.emitted(target, 'DOMContentLoaded'));
  // Chromium does not wait for a frame here, so a change made on load can start a transition.
  updateStyle();
  whenAllHaveLoaded(() => postEventTask(['load', 'pageshow', 'readystatechange'], complete));
}

function afterLastTag() {
  const types = ['DOMContentLoaded', 'readystatechange'];
  const noticed = deferred.length > 0 || types.some((type) => listenersOf(document, type).length);
  if (noticed && host.hasReadyTask() && host.race('early-load')) {
    finishParsing();
  } else if (noticed && awaitsFile() && host.race('quick-file')) {
    host.post(0, () => postEventTask(types, finishParsing), { delay: PAUSE_MS });
  } else {
    postEventTask(types, finishParsing);
  }
}

function parse(builder, tokens) {
  const began = host.now();
  for (let next = tokens.next(); !next.done; next = tokens.next()) {
    const closed = builder.take(next.value);
    const script = closed?.localName === 'script' ? scripts.prepare(closed) : undefined;
    if (!script) {
      continue;
    }
    const tired = host.now() - began >= PARSER_BUDGET_MS;
    if (script.isAsync && (script.address || script.isModule)) {
      scripts.runWhenFetched(script);
    } else if (script.isModule || (script.isDeferred && script.address)) {
      deferred.push(() => scripts.run(script));
      hasImports ||= script.isModule && scripts.hasImports(script);
    } else if (host.hasReadyTask() && (tired || script.address) && !host.race('busy-parser')) {
      const resume = () => {
        scripts.run(script, builder);
        parse(builder, tokens);
      };
      host.post(0, resume, { carrier: true });
      return;
    } else {
      scripts.run(script, builder);
    }
  }
  afterLastTag();
}

// A program that is no page runs as the one script at the end of an empty one.
function load(isPage, isBareModule) {
  require('browser/window');
  require('browser/rendering');
  require('browser/dom/behaviours');
  const builder = new Builder(document, true);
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
