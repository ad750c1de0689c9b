const fs = require('fs');
const path = require('path');
const cache = new Map();

function load(name, callback) {
  if (cache.has(name)) return callback(null, cache.get(name)); // the bug
  fs.readFile(path.join(__dirname, 'fixtures', name), 'utf8', (err, text) => {
    if (err) return callback(err);
    cache.set(name, JSON.parse(text));
    callback(null, cache.get(name));
  });
}

load('config.json', (err, config) => {
  console.log('first:', config);
  load('config.json', (err, again) => console.log('second:', again === config));
  console.log('after second call');
});
console.log('after first call');
