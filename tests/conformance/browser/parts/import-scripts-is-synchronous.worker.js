/* global importScripts, add */
setTimeout(() => postMessage('timeout 0'), 0);
Promise.resolve().then(() => postMessage('promise of the worker'));
postMessage('before: add is ' + typeof add);
importScripts('import-scripts-is-synchronous.lib.js');
postMessage('after: add(2, 3) is ' + add(2, 3));
