#!/usr/bin/env node
// Records the names that Chromium gives a page that is served from this machine, and its workers.
//
//   node tests/tools/record-browser-names.cjs >assets/names/browser.txt
//
// Needs `chromium` on PATH, and playwright-core on NODE_PATH.

const fs = require('fs');
const http = require('http');
const path = require('path');
const { chromium } = require('playwright-core');
const listNames = require('./list-names.cjs');
const listStyle = require('./list-style.cjs');

const FLAGS = ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync',
  '--disable-background-networking', '--disable-component-update'];

// In place of what would tell of the machine that records, or of its being driven by a tool.
const plausibleFacts = (majorVersion) => {
  const appVersion = '5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) '
    + `Chrome/${majorVersion}.0.0.0 Safari/537.36`;
  return {
    userAgent: `Mozilla/${appVersion}`, appVersion, language: 'en-US', languages: ['en-US', 'en'],
    hardwareConcurrency: 4, deviceMemory: 8, cpuPerformance: 2, webdriver: false, onLine: true,
    brands: [{ brand: 'Chromium', version: majorVersion }],
    downlink: 10, effectiveType: '4g', rtt: 50,
  };
};

// This runs in the page.
function recordPage(list, listStyle, facts) {
  const HTML_TAGS = `a abbr address area article aside audio b base bdi bdo big blockquote body br
    button canvas caption center cite code col colgroup data datalist dd del details dfn dialog dir
    div dl dt em embed fieldset figcaption figure font footer form frame frameset h1 h2 h3 h4 h5 h6
    head header hgroup hr html i iframe img input ins kbd label legend li link main map mark marquee
    menu meta meter nav nobr noscript object ol optgroup option output p param picture pre progress
    q rp rt ruby s samp script search section select slot small source span strike strong style sub
    summary sup table tbody td template textarea tfoot th thead time title tr track tt u ul var
    video wbr`.split(/\s+/);
  const SVG_TAGS = `a circle defs ellipse g image line path polygon polyline rect script svg text
    use`.split(/\s+/);
  const makeSvg = (tag) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const makeHtml = (tag) => document.createElement(tag);
  const elements = [...HTML_TAGS.map(makeHtml), ...SVG_TAGS.map(makeSvg)];

  // The attribute that setting a member of a fresh element writes, and what it then reads.
  function trySetting(sample, name, value) {
    const element = sample.cloneNode();
    try {
      element[name] = value;
    } catch {
      return {};
    }
    const [attribute] = element.attributes;
    return { attribute: attribute?.name, written: attribute?.value, read: element[name] };
  }

  // The values that the type of a control, or the method of a form, may have.
  const WORDS = `text button checkbox color date datetime-local email file hidden image month number
    password radio range reset search submit tel time url week get post dialog`.split(/\s+/);

  function reflection(sample, name) {
    const usual = sample[name];
    if (/^(type|method)$/.test(name) && trySetting(sample, name, 'x').read === usual) {
      const words = WORDS.filter((word) => trySetting(sample, name, word).read === word);
      return `e@${name}=${[...new Set([usual, ...words])]}`;
    }
    const trials = { string: ['x', 'true'], object: ['x'], number: [7], boolean: [!usual] };
    for (const value of trials[typeof usual] ?? []) {
      const { attribute, written, read } = trySetting(sample, name, value);
      if (value === true && written === '') {
        return `b@${attribute}`;
      }
      if (written === String(value) && (usual === null || typeof usual !== 'object')) {
        const isAddress = String(read).endsWith('/x');
        const letter = { boolean: 't', number: 'n' }[typeof usual] ?? (isAddress ? 'u' : 's');
        const shown = usual === '' || isAddress ? '' : `=${encodeURIComponent(usual)}`;
        return `${letter}@${attribute}${shown}`;
      }
    }
    return undefined;
  }

  const events = [Event, UIEvent, MouseEvent, PointerEvent, KeyboardEvent, InputEvent, FocusEvent,
    MessageEvent, CustomEvent, ErrorEvent, SubmitEvent, ToggleEvent, PopStateEvent, WheelEvent,
    CompositionEvent, ProgressEvent, PageTransitionEvent, HashChangeEvent, MediaQueryListEvent,
    TransitionEvent, AnimationEvent, AnimationPlaybackEvent].map((Class) => new Class('x'));
  events.push(
    document.createEvent('TextEvent'),
    new PromiseRejectionEvent('x', { promise: Promise.resolve() }),
    new window.TaskPriorityChangeEvent('x', { previousPriority: 'user-visible' }),
  );
  const machine = [navigator, navigator.userAgentData, navigator.connection, screen,
    screen.orientation];
  const OF_THE_PAGE = /^(compatMode|contentType|characterSet|charset|inputEncoding|referrer)$/;
  const OF_THE_WINDOW = `screenX screenY screenLeft screenTop scrollX pageXOffset devicePixelRatio
    length opener frameElement closed isSecureContext crossOriginIsolated`.split(/\s+/);
  // These follow from other members of their event, or from what fired it.
  const DERIVED = /^(wheelDelta.*|fromElement|toElement|animation|timelineTime)$/;

  // Only what cannot bear on order is recorded with its value.
  function withValue(object, name) {
    const isOf = (each) => Object.prototype.isPrototypeOf.call(object, each);
    const isState = object === Event.prototype || DERIVED.test(name);
    const holder = machine.find(isOf) ?? (!isState && events.find(isOf));
    const isOfPage = object === Document.prototype && OF_THE_PAGE.test(name);
    const isOfWindow = object === window && OF_THE_WINDOW.includes(name);
    const sample = holder || (isOfPage && document) || (isOfWindow && window);
    const value = machine.includes(sample) && name in facts ? facts[name] : sample[name];
    const isPlain = Object(value) !== value || Array.isArray(value);
    if (!sample || !isPlain) {
      return undefined;
    }
    const letter = { string: 's', number: 'n', boolean: 'b' }[typeof value] ?? 'x';
    return `${letter}=${encodeURIComponent(letter === 's' ? value : JSON.stringify(value))}`;
  }

  function describeAccessor(object, name, { set }) {
    if (set && /^on[a-z]+$/.test(name)) {
      return 'h';
    }
    const sample = elements.find((each) => Object.prototype.isPrototypeOf.call(object, each));
    return set && sample ? reflection(sample, name) : withValue(object, name);
  }

  // What only a tool would notice being called.
  const HOOKS = /^(timeStamp|profile|profileEnd|clearResourceTimings|setResourceTimingBufferSize):f$/;
  // Nothing can read a canvas back, so neither would anything notice these.
  const DRAWING = `arc arcTo beginPath bezierCurveTo clearRect clip closePath drawImage ellipse fill
    fillRect fillText lineTo moveTo quadraticCurveTo rect resetTransform restore rotate roundRect
    save scale setLineDash setTransform stroke strokeRect strokeText transform translate`
    .split(/\s+/).map((name) => `${name}:f`);
  function markHooks(line) {
    const draws = line.startsWith('CanvasRenderingContext2D.prototype ');
    const isInert = (entry) => HOOKS.test(entry) || (draws && DRAWING.includes(entry));
    return line.split(' ').map((entry) => (isInert(entry) ? `${entry}=undefined` : entry));
  }

  const channel = new MessageChannel();
  const singletons = Object.keys(window).map((name) => window[name]);
  const lines = list({
    roots: { global: window },
    samples: [
      document, ...elements, new Text(), new Comment(), new DocumentFragment(),
      channel, channel.port1, ...events, new XMLHttpRequest(),
      new Response(), new URL(location), new IntersectionObserver(() => {}),
      performance.mark('x'),
      ...singletons.filter((value) => typeof value === 'object' && value && value !== window),
    ],
    unlisted: [],
    describeAccessor,
    isPlace: (value) => value === window || value instanceof Node,
  });
  const classes = (tags, make) => tags.map((tag) => `${tag}:${make(tag).constructor.name}`).sort();
  lines.push(`tags ${classes(HTML_TAGS, makeHtml).join(' ')}`);
  lines.push(`svg-tags ${classes(SVG_TAGS, makeSvg).join(' ')}`);
  lines.push(`css ${Object.keys(document.body.style).map((name) => `${name}:s`).sort().join(' ')}`);
  const isReadOnly = ([, { get, set }]) => get && !set;
  const readOnly = Object.entries(Object.getOwnPropertyDescriptors(window)).filter(isReadOnly);
  lines.push(`read-only ${readOnly.map(([name]) => `${name}:o`).sort().join(' ')}`);
  lines.push(...listStyle(HTML_TAGS));
  return lines.map((line) => markHooks(line).join(' '));
}

// This runs in a dedicated worker. The members of its prototypes are recorded as its globals.
function recordWorker(list) {
  for (const { prototype } of [self.WorkerGlobalScope, self.DedicatedWorkerGlobalScope]) {
    Object.defineProperties(self, Object.getOwnPropertyDescriptors(prototype));
    Object.keys(prototype).forEach((name) => Reflect.deleteProperty(prototype, name));
  }
  const lines = list({
    roots: { global: self },
    samples: [],
    unlisted: [],
    describeAccessor: (object, name, { set }) => (set && /^on[a-z]+$/.test(name) ? 'h' : undefined),
    isPlace: (value) => value === self,
  });
  const isReadOnly = ([, { get, set }]) => get && !set;
  const readOnly = Object.entries(Object.getOwnPropertyDescriptors(self)).filter(isReadOnly);
  return [...lines, `read-only ${readOnly.map(([name]) => `${name}:o`).sort().join(' ')}`];
}

// The lines that only a worker has, and as `worker:OWNER` those that have other names there.
// Where the page has the same member, its entry is taken, since that may have a usual value.
function linesForWorker(pageLines, workerLines) {
  const nameOf = (entry) => entry.split(':')[0];
  const split = (lines) => lines.map((line) => line.split(' '));
  const ofPage = new Map(split(pageLines).map(([owner, ...entries]) => [owner, entries]));
  return split(workerLines).flatMap(([owner, ...entries]) => {
    const twin = ofPage.get(owner.replace(/^WorkerNavigator/, 'Navigator')) ?? [];
    const twinOf = (entry) => twin.find((other) => nameOf(other) === nameOf(entry));
    const merged = entries.map((entry) => (/[>^]/.test(entry) ? entry : twinOf(entry) ?? entry));
    if (!ofPage.has(owner)) {
      return [`${owner} ${merged.join(' ')}`];
    }
    // No instance is sampled in the worker, so this field of each event is missing there.
    const differs = String(merged) !== String(twin.filter((entry) => nameOf(entry) !== 'isTrusted'));
    return differs ? [`worker:${owner} ${merged.join(' ')}`] : [];
  });
}

async function main() {
  const executablePath = process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, 'chromium'))
    .find((file) => fs.existsSync(file));
  const server = http.createServer((request, response) => {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end('<!doctype html><body>');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const facts = JSON.stringify(plausibleFacts(browser.version().split('.')[0]));
    const lines = await page.evaluate(`(${recordPage})(${listNames}, ${listStyle}, ${facts})`);
    const [worker] = await Promise.all([
      page.waitForEvent('worker'),
      page.evaluate('globalThis.kept = new Worker(URL.createObjectURL(new Blob([""])))'),
    ]);
    lines.push(...linesForWorker(lines, await worker.evaluate(`(${recordWorker})(${listNames})`)));
    const tool = 'tests/tools/record-browser-names.cjs';
    const heading = `# The names of Chromium ${browser.version()}, from ${tool}.`;
    console.log([heading, ...lines.sort()].join('\n'));
  } finally {
    await browser.close();
    server.close();
  }
}

main();
