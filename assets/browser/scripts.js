// <script>. An element runs at most once, with the source and the type that it has at the moment
// when it is first in the page with something to run.

const { fire } = require('common/event-target');
const { status } = require('browser/dom/document');
const { NODE, attributeOf, childrenOf, isConnected, greeters, followers } =
  require('browser/dom/tree');
const { LOCAL_FETCH_MS, postLoad, fetchLinked } = require('browser/fetching');

/**
 * @typedef {object} Script
 * @property {PageNode} element
 * @property {string} address of its file, or '' for an inline script
 * @property {ScriptOrigin} inline
 * @property {boolean} isModule
 * @property {boolean} isAsync
 * @property {boolean} isDeferred
 */

const CLASSIC_TYPES = /^((text|application)\/(java|ecma)script)?$/i;
const STATIC_IMPORT = /(^|[\s;])(import\s*['"]|(import|export)\b[^;()]*\bfrom\s*['"])/;

/** @param {string} address @returns {ScriptOrigin | undefined} undefined for a missing file */
function fetchSource(address) {
  if (/^(data|blob):/.test(address)) {
    const { bytes } = fetchLinked(address);
    return bytes && { text: require('common/blob').textOf(bytes) };
  }
  const path = require('browser/es-modules').locate(address, host.mainPath);
  try {
    return host.sourceText(path) === undefined ? undefined : { path };
  } catch (error) {
    // The parser goes on past a script that cannot be read.
    host.write(2, `${/** @type {Error} */ (error).message}\n`);
    return undefined;
  }
}

/** @param {Script} script @param {object} [builder] of the parser, if that waits for it */
function run({ element, address, inline, isModule }, builder = status.builder) {
  const origin = address ? fetchSource(address) : inline;
  const outer = { currentScript: status.currentScript, builder: status.builder };
  if (origin) {
    Object.assign(status, { currentScript: isModule ? null : element, builder });
    host.runScript(origin, isModule);
    Object.assign(status, outer);
  } else {
    host.write(2, `Failed to load the script ${address} from beside the page\n`);
  }
  if (address) {
    fire(element, origin ? 'load' : 'error');
  }
}

/** @param {Script} script */
function hasImports({ address, inline }) {
  const origin = address ? fetchSource(address) : inline;
  return STATIC_IMPORT.test((origin?.path ? host.sourceText(origin.path) : origin?.text) ?? '');
}

/** @param {string} name */
const labelFor = (name) => host.label('task', 'script', name);

/** @param {Script} script */
function runWhenFetched(script) {
  const { address } = script;
  const label = labelFor(address.slice(0, 24) || 'module');
  postLoad(label, address ? LOCAL_FETCH_MS : 0, () => run(script));
}

/** Where it can, this points into the page, so that the screen shows the script in its place.
 * @param {PageNode} element @returns {ScriptOrigin & { text: string }} */
function inlineSource(element) {
  const { token, byParser } = element[NODE];
  /** @type {PageNode[]} */
  const children = childrenOf(element);
  const text = children.map((child) => (child.nodeType === 3 ? child.data : '')).join('');
  return byParser && token.end ? { text, start: token.start, end: token.end } : { text };
}

/** @param {PageNode} element */
function refuseSvgTricks(element) {
  const hasFile = element.hasAttribute('href') || element.hasAttribute('xlink:href');
  const isNested = element.firstElementChild || element.parentNode.localName === 'script';
  if (element[NODE].isSvg && (hasFile || isNested)) {
    host.notModelled('this kind of <script> in <svg>');
  }
}

/** The standard's "prepare the script element". Gives what is to run, if anything is.
 * @param {PageNode} element @returns {Script | undefined} */
function prepare(element) {
  const state = element[NODE];
  if (state.started || !isConnected(element)) {
    return undefined;
  }
  refuseSvgTricks(element);
  const address = attributeOf(element, 'src');
  const inline = inlineSource(element);
  const type = (attributeOf(element, 'type') ?? '').trim().toLowerCase();
  const isModule = type === 'module';
  const hasCode = address !== null || inline.text !== '';
  if (type === 'importmap' && inline.text) {
    state.started = true;
    require('browser/import-map').addImportMap(inline.text);
    return undefined;
  }
  state.started = hasCode && (isModule || CLASSIC_TYPES.test(type));
  // One that the parser found nothing to run in is the program's from here on.
  state.byParser &&= state.started;
  if (!state.started || (!isModule && element.hasAttribute('nomodule'))) {
    return undefined;
  }
  if (address === '') {
    postLoad(labelFor('no source'), 0, () => fire(element, 'error'));
    return undefined;
  }
  const [isAsync, isDeferred] = ['async', 'defer'].map((name) => element.hasAttribute(name));
  return { element, address: address ?? '', inline, isModule, isAsync, isDeferred };
}

/** @param {PageNode} element */
function runIfReady(element) {
  const isTheProgramsScript = element.localName === 'script' && !element[NODE].byParser;
  const script = isTheProgramsScript ? prepare(element) : undefined;
  if (script?.address || script?.isModule) {
    runWhenFetched(script);
  } else if (script) {
    run(script);
  }
}

/** A script may be filled, or given its source, after it has been put in the page.
 * @param {{ target: PageNode, addedNodes?: PageNode[], attributeName?: string }} change */
function onChange({ target, addedNodes = [], attributeName = '' }) {
  if (addedNodes.length > 0 || /^(src|(xlink:)?href)$/.test(attributeName)) {
    runIfReady(target);
  }
}

greeters.push(runIfReady);
followers.push(onChange);

module.exports = { prepare, hasImports, run, runWhenFetched };
