// Custom elements. A change to one queues its callback with the element, and the queues are run as
// soon as the call that made the change is complete.

const { completeGlobals, instanceOf } = require('common/names');
const { document } = require('browser/dom/document');
const { Element, createElement, registry } = require('browser/dom/element');
const tree = require('browser/dom/tree');

const { NODE, failure, isConnected, reacting, elementsIn } = tree;

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {any} Class
 * @property {Label} label of the constructor
 * @property {Map<string, { callback: Function, label: Label }>} callbacks
 * @property {string[]} observed attributes
 * @property {PageNode[]} upgrading the elements whose constructors have yet to call super()
 */

const DEFINE = 'CustomElementRegistry.define';
const UNSUPPORTED = 'NotSupportedError';
const CALLBACKS = ['connected', 'disconnected', 'attributeChanged'];
const RESERVED =
  /^(annotation-xml|color-profile|font-face(-(src|uri|format|name))?|missing-glyph)$/;

/** @type {Map<unknown, Definition>} By name, and by class. */
const definitions = new Map();
/** @type {Map<string, { promise: Promise<unknown>, resolve: Function }>} */
const awaited = new Map();

/** @param {PageNode} element */
function runReactions(element) {
  const { reactions } = element[NODE];
  while (reactions.length > 0) {
    reactions.shift()();
  }
}

/** @param {PageNode} element @param {() => void} reaction */
function enqueue(element, reaction) {
  (element[NODE].reactions ??= []).push(reaction);
  tree.whenChanged(() => runReactions(element));
}

/** @param {PageNode} element @param {string} name @param {unknown[]} args @returns {Action[]} */
function reactionsTo(element, name, args = []) {
  const { callbacks, observed } = element[NODE].definition;
  const { callback, label } = callbacks.get(name) ?? {};
  const isWanted = callback && (name !== 'attributeChanged' || observed.includes(args[0]));
  const react = () => callback.apply(element, args);
  return isWanted ? [() => host.invoke(label, react, 'element-reaction')] : [];
}

/** @param {PageNode} element @param {string} name @param {unknown[]} [args] */
function notify(element, name, args) {
  if (element[NODE].custom === 'defined') {
    reactionsTo(element, name, args).forEach((reaction) => enqueue(element, reaction));
  }
}

/** It hears of the attributes and the place that it had before its constructor ran.
 * @param {PageNode} element @param {Definition} definition */
function upgrade(element, definition) {
  const state = element[NODE];
  if (state.custom) {
    return;
  }
  Object.assign(state, { definition, custom: 'failed' });
  const owed = [...state.attributes].flatMap(
    ([name, value]) => reactionsTo(element, 'attributeChanged', [name, null, value, null]),
  );
  owed.push(...(isConnected(element) ? reactionsTo(element, 'connected') : []));
  const depth = definition.upgrading.push(element) - 1;
  host.invoke(definition.label, () => {
    try {
      new definition.Class();
    } finally {
      definition.upgrading.length = depth;
    }
    state.custom = 'defined';
    state.reactions.push(...owed);
  }, 'element-reaction');
  tree.announce({ type: 'state', target: element });
}

/** @param {PageNode} element */
function upgradeLater(element) {
  const { custom, isSvg } = element[NODE];
  const definition = !custom && !isSvg && definitions.get(element.localName);
  if (definition) {
    enqueue(element, () => upgrade(element, definition));
  }
}

/** @param {PageNode} element */
function requireBare(element) {
  const { attributes, children, parent } = element[NODE];
  const fault = (attributes.size > 0 && 'attributes') || (children.length > 0 && 'children')
    || (parent && 'a parent');
  if (fault) {
    throw failure('Document.createElement', `The result must not have ${fault}`, UNSUPPORTED);
  }
  return element;
}

/** For the page's parser and createElement, which run the constructor first of all.
 * @param {string} tag @returns {PageNode} undefined if the tag has no definition */
function create(tag) {
  const definition = definitions.get(tag);
  if (!definition) {
    return undefined;
  }
  let element;
  host.checkpoint();
  const construct = () => (element = requireBare(new definition.Class()));
  host.invoke(definition.label, construct, 'element-reaction');
  if (!element) {
    element = instanceOf('HTMLUnknownElement', createElement(tag));
    element[NODE].custom = 'failed';
  }
  return element;
}

/** What super() gives: the element that is being upgraded, or else a new one. @param {any} Class */
function construct(Class) {
  const definition = definitions.get(Class);
  if (!definition) {
    throw new TypeError("Failed to construct 'HTMLElement': Illegal constructor");
  }
  let element = definition.upgrading.pop();
  if (!element) {
    element = new Element(definition.name);
    Object.assign(element[NODE], { definition, custom: 'defined' });
  }
  return Object.setPrototypeOf(element, Class.prototype);
}

/** @param {string} call @param {string} name */
function faultInName(call, name) {
  const isValid = /^[a-z][^A-Z\s/>]*$/.test(name) && name.includes('-') && !RESERVED.test(name);
  return !isValid && failure(call, `"${name}" is not a valid custom element name`, 'SyntaxError');
}

/** @param {string} name @param {any} Class */
function requireNew(name, Class) {
  if (typeof Class !== 'function') {
    throw failure(DEFINE, "parameter 2 is not of type 'Function'.");
  }
  const used = (definitions.has(name) && `the name "${name}"`)
    || (definitions.has(Class) && 'this constructor');
  const problem = `${used} has already been used with this registry`;
  const fault = faultInName(DEFINE, name) || (used && failure(DEFINE, problem, UNSUPPORTED));
  if (fault) {
    throw fault;
  }
}

/** The callbacks are read once, here. @param {string} name @param {any} Class
 * @returns {Definition} */
function definitionOf(name, Class) {
  const callbacks = new Map();
  for (const each of CALLBACKS) {
    const callback = Class.prototype[`${each}Callback`];
    if (typeof callback === 'function') {
      callbacks.set(each, { callback, label: host.label('event', `<${name}>`, callback) });
    }
  }
  const names = callbacks.has('attributeChanged') ? Class.observedAttributes : [];
  const label = host.label('event', `<${name}>`, Class);
  return { name, Class, label, callbacks, observed: [...names ?? []].map(String), upgrading: [] };
}

const upgradeAll = reacting((/** @type {PageNode} */ root) => {
  elementsIn([root]).forEach(upgradeLater);
});

class CustomElementRegistry {
  /** @param {string} name @param {any} Class @param {{ extends?: string }} [options] */
  define(name, Class, options) {
    requireNew(String(name), Class);
    if (options?.extends || Class.formAssociated) {
      host.notModelled(Class.formAssociated ? 'formAssociated' : 'a customized built-in element');
    }
    const definition = definitionOf(String(name), Class);
    definitions.set(definition.name, definition).set(Class, definition);
    awaited.get(definition.name)?.resolve(Class);
    upgradeAll(document);
  }

  /** @param {string} name */
  get(name) {
    return definitions.get(String(name))?.Class;
  }

  /** @param {Function} Class */
  getName(Class) {
    return definitions.get(Class)?.name ?? null;
  }

  /** @param {string} name */
  whenDefined(name) {
    const fault = faultInName('CustomElementRegistry.whenDefined', String(name));
    if (fault || definitions.has(name)) {
      return fault ? Promise.reject(fault) : Promise.resolve(definitions.get(name)?.Class);
    }
    if (!awaited.has(name)) {
      awaited.set(name, Promise.withResolvers());
    }
    return awaited.get(name)?.promise;
  }

  /** @param {PageNode} root */
  upgrade(root) {
    upgradeAll(root);
  }
}

tree.watchers.push((/** @type {any} */ change) => {
  const { type, target, attributeName, oldValue } = change;
  if (type === 'attributes') {
    const value = tree.attributeOf(target, attributeName);
    notify(target, 'attributeChanged', [attributeName, oldValue, value, null]);
  } else if (type === 'childList' && isConnected(target)) {
    for (const element of elementsIn(change.removedNodes)) {
      notify(element, 'disconnected');
    }
    for (const element of elementsIn(change.addedNodes)) {
      notify(element, 'connected');
      upgradeLater(element);
    }
  }
});

Object.assign(registry, { create, upgradeLater });

module.exports = completeGlobals({
  CustomElementRegistry, customElements: new CustomElementRegistry(), construct,
});
