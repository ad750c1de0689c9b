// The `path` module, as it is on POSIX systems.

const { requireType } = require('common/errors');
const { completeModule } = require('common/names');

function requireString(value, name = 'path') {
  requireType(value, name, 'string');
  return value;
}

function isAbsolute(path) {
  return requireString(path).startsWith('/');
}

function segmentsOf(path) {
  const segments = [];
  for (const segment of path.split('/').filter((each) => each !== '' && each !== '.')) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') {
      segments.pop();
    } else if (segment !== '..' || !isAbsolute(path)) {
      segments.push(segment);
    }
  }
  return segments;
}

function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const normal = root + segmentsOf(path).join('/') || '.';
  return path.endsWith('/') && normal !== '/' ? `${normal}/` : normal;
}

function join(...paths) {
  return normalize(paths.filter((path) => requireString(path) !== '').join('/'));
}

function resolve(...paths) {
  paths.forEach((path, index) => requireString(path, `paths[${index}]`));
  const start = paths.findLastIndex(isAbsolute);
  const used = start < 0 ? [require('node/process').process.cwd(), ...paths] : paths.slice(start);
  return `/${segmentsOf(used.join('/')).join('/')}`;
}

function relative(from, to) {
  const up = segmentsOf(resolve(requireString(from, 'from')));
  const down = segmentsOf(resolve(requireString(to, 'to')));
  while (up.length > 0 && up[0] === down[0]) {
    up.shift();
    down.shift();
  }
  return [...up.fill('..'), ...down].join('/');
}

function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  const trimmed = path.replace(/\/+$/, '');
  const slash = trimmed.lastIndexOf('/');
  const base = trimmed.slice(slash + 1);
  const dot = base.lastIndexOf('.');
  const ext = dot > 0 && base !== '..' ? base.slice(dot) : '';
  const dir = slash > 0 ? trimmed.slice(0, slash) : root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

function basename(path, suffix) {
  const { base } = parse(path);
  if (suffix === path) {
    return '';
  }
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

function format({ root = '', dir, base, name = '', ext = '' }) {
  const file = base || name + (ext === '' || ext.startsWith('.') ? ext : `.${ext}`);
  return dir && dir !== root ? `${dir}/${file}` : root + file;
}

const path = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath: (path) => path,
  dirname: (path) => parse(path).dir || '.',
  basename,
  extname: (path) => parse(path).ext,
  format,
  parse,
  sep: '/',
  delimiter: ':',
};
path.posix = path;

module.exports = completeModule(path, 'path');
