// Tells the engine what the specifiers of a page's modules mean: files in its project.

const FETCH_MS = 1;
const { ORIGIN } = require('browser/global');

const folder = host.mainPath.slice(0, host.mainPath.lastIndexOf('/'));
const top = folder.startsWith(`${host.root}/`) ? host.root : folder;

const isData = (address) => /^(data|blob):/.test(address);
const encodePath = (path) => encodeURI(path).replace(/[?#]/g, encodeURIComponent);

// An address that starts with a slash is in the page's folder. Others go by the folders on disk.
function locate(address, referrer) {
  // This undoes fillMeta, as for `new URL('x.js', import.meta.url)`.
  if (address.startsWith(`${ORIGIN}/`)) {
    const path = locate(address.slice(ORIGIN.length), referrer);
    const isAbove = top !== folder && host.sourceText(path) === undefined;
    return isAbove ? top + path.slice(folder.length) : path;
  }
  if (/^([a-z]+:|\/\/)/i.test(address)) {
    host.note('remote-script');
    host.notModelled(`loading ${address.slice(0, 60)}`);
  }
  const site = address.startsWith('/') ? folder : '';
  const from = referrer.startsWith(`${site}/`) ? referrer : host.mainPath;
  const base = ORIGIN + encodePath(from.slice(site.length));
  return site + decodeURIComponent(new (require('common/url').URL)(address, base).pathname);
}

// The address of a module, if it is a worker's script that is in no file.
function dataAddressOf(name) {
  const href = host.threadId > 0 && require('browser/workers/scope').location.href;
  return href && name === host.scriptPath && isData(href) ? href : undefined;
}

function resolve(specifier, referrer) {
  if (/^\.{0,2}\//.test(specifier) && isData(dataAddressOf(referrer) ?? referrer)) {
    throw new TypeError(`Failed to resolve module specifier '${specifier}'`);
  }
  const { mapped, isAddress } = require('browser/import-map');
  const address = mapped(specifier, referrer);
  if (!address && !isAddress(specifier)) {
    host.note('unmapped-package', specifier);
    host.notModelled(`the npm package ${specifier}`);
  }
  if (isData(address ?? specifier)) {
    return address ?? specifier;
  }
  const path = address ? locate(address, host.mainPath) : locate(specifier, referrer);
  if (host.sourceText(path) === undefined) {
    throw new TypeError(`Failed to fetch the module ${specifier}`);
  }
  return path;
}

function importFrom(referrer, specifier) {
  return new Promise((resolveImport, reject) => {
    function evaluate() {
      try {
        const name = resolve(String(specifier), referrer);
        const result = require('common/modules').evaluateModule(name);
        host.react(result.evaluation, () => resolveImport(result.namespace), reject);
      } catch (error) {
        reject(error);
      }
    }
    host.post(host.label('task', 'import()', 'load'), evaluate, { delay: FETCH_MS });
  });
}

module.exports = {
  locate,
  resolve,
  shimFor: (name) => (isData(name) ? require('common/fetch').replyFor(name).body : undefined),
  importer: (referrer) => ({ import: (specifier) => importFrom(referrer, specifier) }),
  fillMeta(meta, name) {
    const site = name.startsWith(`${folder}/`) ? folder : top;
    meta.url = dataAddressOf(name) ?? ORIGIN + encodePath(name.slice(site.length));
  },
};
