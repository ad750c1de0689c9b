// What cannot be loaded gives a plain event. What is thrown goes on to the window.
const urlOf = (text, type = 'text/javascript') => URL.createObjectURL(new Blob([text], { type }));
const revoked = urlOf('postMessage(1)');
URL.revokeObjectURL(revoked);
const asModule = { type: 'module' };
const cases = [
  ['missing file', 'parts/no-such-file.js'],
  ['revoked', revoked],
  ['classic with bad syntax', urlOf('postMessage(1);\nlet x = ;')],
  ['module with bad syntax', urlOf('let x = ;'), asModule],
  ['module with no type', urlOf('postMessage(1)', ''), asModule],
  ['classic with no type', urlOf('postMessage(1)', '')],
  ['relative import in a blob', urlOf('import "./parts/named.js"'), asModule],
  ['missing export', urlOf(`import { no } from "${urlOf('export {}')}"`), asModule],
  ['module that throws', urlOf('throw new RangeError("top")'), asModule],
  ['throw after await', urlOf('await 1;\n\nthrow new Error("late")'), asModule],
  ['handled inside', urlOf('onerror = (text) => { postMessage(text); return true; }; throw 1')],
];
onerror = (message, file, line, column, error) => console.log('  window', line, error);

function next() {
  const [title, ...given] = cases.shift();
  const worker = new Worker(...given);
  worker.onmessage = worker.onerror = (event) => {
    console.log(title, event.constructor.name, event.data ?? event.message?.split(':')[0]);
    if (cases.length > 0) setTimeout(next);
  };
}
next();
