// Evaluates ES modules on demand, once each, so that every import of one gives the same object.

const evaluated = Object.create(null);

// Returns { namespace, evaluation }. The namespace is there once the evaluation has settled.
function evaluateModule(name) {
  return (evaluated[name] ??= host.evaluateModule(name));
}

module.exports = { evaluateModule };
