// Evaluates ES modules on demand, once each, so that every import of one gives the same object.

const evaluated = new Map();

// Returns { namespace, evaluation }. The namespace is there once the evaluation has settled.
function evaluateModule(name) {
  if (!evaluated.has(name)) {
    evaluated.set(name, host.evaluateModule(name));
  }
  return evaluated.get(name);
}

module.exports = { evaluateModule };
