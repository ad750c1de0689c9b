#!/usr/bin/env node
// Records the names that the Node which runs this has.
//
//   node --no-warnings tests/tools/record-names.cjs >assets/names/HOST.txt
//
// Standard output must be a file, as it is when a case is recorded. It opens no socket.

const fs = require('fs');
const http = require('http');
const net = require('net');
const stream = require('stream');
const { builtinModules } = require('module');
const listNames = require('./list-names.cjs');
const withUsualValues = require('./usual-values.cjs');

const UNLISTED = ['process.env', 'process.config', 'process.mainModule', 'node:module._cache',
  'node:module._pathCache', 'node:module._extensions', 'require.cache', 'require.main',
  'process.features', 'process.release', 'process.versions'];
// Loading these changes what is being recorded, or gives a class its private name.
const NOT_LOADED = /^(_|(domain|repl|sys|test)\b)/;
// Node 10 lists the files of its own tools.
const NO_MODULE = /^(v8|node-inspect)\//;

function builtInModules() {
  const modules = {};
  for (const specifier of builtinModules.filter((each) => !NO_MODULE.test(each))) {
    const name = specifier.replace(/^node:/, '');
    modules[name] = NOT_LOADED.test(name) ? {} : require(specifier);
  }
  return modules;
}

function idle(timer, clear) {
  clear(timer);
  return timer;
}

function httpSamples() {
  const request = new http.IncomingMessage(new net.Socket());
  const client = http.request({ createConnection: () => new stream.PassThrough() });
  return [request, new http.ServerResponse(request), client, new http.Agent(), http.createServer()];
}

function tracingSamples() {
  const name = 'diagnostics_channel';
  return builtinModules.includes(name) ? [require(name).tracingChannel('sample')] : [];
}

async function makeSamples() {
  const handle = await fs.promises.open(__filename, 'r');
  await handle.close();
  const [readable, writable] = [new stream.Readable(), new stream.Writable()];
  return [
    readable, readable._readableState, writable, writable._writableState,
    new stream.Duplex(), new stream.Transform(), new (require('events'))(),
    new net.Socket(), net.createServer(), ...httpSamples(),
    fs.statSync(__filename), fs.readdirSync(__dirname, { withFileTypes: true })[0], handle,
    fs.createReadStream(__filename), fs.createWriteStream(null, { fd: 1, autoClose: false }),
    require('readline').createInterface({ input: new stream.PassThrough() }),
    new (require('string_decoder').StringDecoder)(), require('url').parse('/'),
    idle(setTimeout(() => {}), clearTimeout), idle(setImmediate(() => {}), clearImmediate),
    Buffer.alloc(1), new URL('http://localhost/'), module, ...tracingSamples(),
    ...['navigator', 'performance', 'crypto'].map((name) => global[name]).filter(Boolean),
  ];
}

async function main() {
  const lines = listNames({
    roots: { global, modules: builtInModules(), require },
    samples: await makeSamples(),
    unlisted: UNLISTED,
    describeAccessor: (object, name, { set }) => (set && /^on[a-z]+$/.test(name) ? 'h' : undefined),
    isPlace: (value) => value === global,
  }).map(withUsualValues);
  const prefixed = builtinModules.filter((name) => name.startsWith('node:'));
  if (prefixed.length > 0) {
    const entries = prefixed.map((name) => `${name.slice('node:'.length)}:o`);
    lines.push(`prefixed ${entries.sort().join(' ')}`);
  }
  const { node: version } = process.versions;
  const heading = `# The names of Node ${version}, from tests/tools/record-names.cjs.`;
  fs.writeFileSync(1, `${[heading, ...lines.sort()].join('\n')}\n`);
  process.exit();
}

main();
