// `location` and `history`, as far as a page can move without being replaced.

const { completeGlobals } = require('common/names');
const { fire } = require('common/event-target');
const { URL } = require('common/url');
const { postEventTask } = require('browser/event-tasks');
const { ORIGIN } = require('browser/global');

const TRAVERSAL_MS = 2;
const URL_PARTS = ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search'];

const entries = [{ url: new URL(`${ORIGIN}/`), state: null }];
let position = 0;

const current = () => entries[position];
const resolve = (address) => new URL(address ?? '', current().url);
const absolute = (address) => URL.parse(address, current().url)?.href ?? address;
const withoutHash = (url) => url.href.split('#')[0];

function record(entry, replaces) {
  if (!replaces) {
    entries.length = ++position;
  }
  entries[position] = entry;
}

// popstate is fired at once, but hashchange by a task.
function announceMove(from) {
  const { url, state } = current();
  fire(host.global, 'popstate', 'PopStateEvent', { state });
  if (withoutHash(url) === withoutHash(from) && url.href !== from.href) {
    const init = { oldURL: from.href, newURL: url.href };
    const announce = () => fire(host.global, 'hashchange', 'HashChangeEvent', init);
    postEventTask(host.global, 'hashchange', announce);
  }
}

function navigate(address, replaces = false) {
  const from = current().url;
  const url = resolve(address);
  if (withoutHash(url) !== withoutHash(from) || !url.href.includes('#')) {
    host.notModelled('leaving the page');
  }
  record({ url, state: null }, replaces || url.href === from.href);
  announceMove(from);
}

function changeState(state, address, replaces) {
  const copy = require('common/structured-clone').structuredClone(state);
  record({ url: address ? resolve(address) : current().url, state: copy }, replaces);
}

function go(steps = 0) {
  function traverse() {
    const from = current().url;
    if (entries[position + steps]) {
      position += steps;
      announceMove(from);
    }
  }
  if (steps) {
    postEventTask(host.global, 'popstate', traverse, { delay: TRAVERSAL_MS });
  } else {
    navigate('');
  }
}

const location = {
  get hash() {
    return current().url.hash;
  },
  set hash(text) {
    const address = `#${String(text).replace(/^#/, '')}`;
    if (resolve(address).hash !== this.hash) {
      navigate(address);
    }
  },
  assign: (address) => navigate(address),
  replace: (address) => navigate(address, true),
  reload: () => navigate(''),
  toString: () => current().url.href,
};

for (const part of URL_PARTS) {
  Object.defineProperty(location, part, {
    enumerable: true,
    get: () => current().url[part],
    set: (value) => navigate(part === 'href' ? value : ''),
  });
}

const history = {
  scrollRestoration: 'auto',
  get length() {
    return entries.length;
  },
  get state() {
    return current().state;
  },
  pushState: (state, title, address) => changeState(state, address, false),
  replaceState: (state, title, address) => changeState(state, address, true),
  back: () => go(-1),
  forward: () => go(1),
  go,
};

module.exports = completeGlobals({ location, history, navigate, resolve, absolute });
