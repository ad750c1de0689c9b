const { double } = await import('./start-as-module.math.mjs');
postMessage(`${self.name} doubles to ${double(2)}`);
setTimeout(() => {
  throw new TypeError('from the depths');
}, 30);
