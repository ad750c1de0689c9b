// The calls of a stack as V8 hands them to Error.prepareStackTrace, by which packages find their
// callers' files.

const CALL = /^ {4}at ((?:(.*?) \()?(.*):(\d+):(\d+)\)?)$/gm;
const UNKNOWN = ['getThis', 'getTypeName', 'getFunction', 'getMethodName', 'getEvalOrigin',
  'isToplevel', 'isConstructor', 'isAsync'];

/** @param {string[]} parts of a line that CALL has matched */
function callSite([, text, name, file, line, column]) {
  const unknown = UNKNOWN.map((method) => [method, () => host.notModelled(`CallSite.${method}`)]);
  return {
    ...Object.fromEntries(unknown),
    getFileName: () => file,
    getLineNumber: () => Number(line),
    getColumnNumber: () => Number(column),
    getFunctionName: () => (name && !name.endsWith('<anonymous>') ? name : null),
    isEval: () => false,
    isNative: () => false,
    toString: () => text,
  };
}

/** @param {Function} hook @param {{ stack: any }} error whose stack is text so far */
function prepare(hook, error) {
  error.stack = hook(error, [...error.stack.matchAll(CALL)].map(callSite));
}

/** util.getCallSites. A stack has none of the library's frames. */
function getCallSites(count = 10) {
  const calls = [...String(new Error().stack).matchAll(CALL)].slice(0, count).map(callSite);
  return calls.map((call) => ({
    functionName: call.getFunctionName() ?? '',
    scriptName: call.getFileName(),
    lineNumber: call.getLineNumber(),
    columnNumber: call.getColumnNumber(),
  }));
}

module.exports = { prepare, getCallSites };
