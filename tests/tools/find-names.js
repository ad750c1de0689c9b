// Runs under loopscope, after a line that sets RECORD to a host's names, as { owner: { name: kind } }.
// It walks all that a program can reach, and prints each name that is missing or of the wrong type.

/* global RECORD */

const TYPES = { f: 'function', o: 'object' };
const root = typeof globalThis === 'object' ? globalThis : global;
const visited = new Set();
let checked = 0;

function ownerIn(kind) {
  return kind.split('>')[1];
}

function check(object, owner, path) {
  if (visited.has(object) || Object(object) !== object) {
    return;
  }
  visited.add(object);
  for (let at = owner; RECORD[at]; at = RECORD[at]['^']) {
    for (const [name, kind] of Object.entries(RECORD[at])) {
      checkName(object, name, kind, `${path}.${name}`, at.endsWith('.prototype'));
    }
  }
  if (typeof object === 'function') {
    check(object.prototype, `${owner}.prototype`, `${path}.prototype`);
  }
}

function checkName(object, name, kind, path, isInherited) {
  checked++;
  if (name !== '^' && !(name in object)) {
    console.log(`missing: ${path}`);
  } else if (name !== '^' && kind[0] in TYPES && !isInherited) {
    if (typeof object[name] !== TYPES[kind[0]]) {
      console.log(`not of type ${TYPES[kind[0]]}: ${path}`);
    }
    if (Object.prototype.hasOwnProperty.call(object, name)) {
      check(object[name], ownerIn(kind), path);
    }
  }
}

function checkInstances(instances) {
  for (const [className, instance] of Object.entries(instances)) {
    const owner = Object.keys(RECORD).find((each) => `.${each}`.endsWith(`.${className}.prototype`));
    check(instance, owner, className);
  }
}

function checkNode(modelled) {
  for (const name of modelled.filter((each) => each in RECORD.modules)) {
    check(require(name), ownerIn(RECORD.modules[name]), name);
  }
  check(require, 'require', 'require');
  check(module, 'node:module.prototype', 'module');
  checkInstances({ Timeout: setTimeout(() => {}), Immediate: setImmediate(() => {}) });
  if (modelled.includes('stream')) {
    const { Readable, Writable } = require('stream');
    checkInstances({
      ReadableState: new Readable()._readableState,
      WritableState: new Writable()._writableState,
    });
  }
  return require('fs').promises.open(__filename).then((handle) => checkInstances({ FileHandle: handle }));
}

function checkBrowser() {
  for (const [tag, className] of Object.entries(RECORD.tags)) {
    check(document.createElement(tag), `${className}.prototype`, tag);
  }
  const { body } = document;
  const observer = new MutationObserver(() => {});
  observer.observe(body, { attributes: true });
  body.id = 'page';
  checkInstances({
    Document: document,
    Text: new Text(),
    DOMTokenList: body.classList,
    CSSStyleDeclaration: body.style,
    NamedNodeMap: body.attributes,
    Attr: body.attributes[0],
    DOMRect: body.getBoundingClientRect(),
    NodeList: body.childNodes,
    HTMLCollection: body.children,
    MutationRecord: observer.takeRecords()[0],
    ValidityState: document.createElement('input').validity,
    MediaQueryList: matchMedia('screen'),
    PerformanceMark: performance.mark('mark'),
  });
  return new Promise(requestIdleCallback).then((deadline) => checkInstances({ IdleDeadline: deadline }));
}

check(root, 'global', 'global');
(RECORD.tags ? checkBrowser() : checkNode(RECORD.modelled)).then(() => console.log(checked));
