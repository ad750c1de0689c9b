// trustedTypes. No page here has a policy that demands them, so a trusted value is only its text.

const { completeGlobals, instanceOf } = require('common/names');

/** @param {string} name @param {Record<string, Function>} rules */
function createPolicy(name, rules = {}) {
  /** @param {string} kind */
  const maker = (kind) => (/** @type {unknown[]} */ ...given) => {
    const text = String(rules[`create${kind}`](...given) ?? '');
    return instanceOf(`Trusted${kind}`, { toString: () => text, toJSON: () => text });
  };
  const makers = ['HTML', 'Script', 'ScriptURL'].map((kind) => [`create${kind}`, maker(kind)]);
  return instanceOf('TrustedTypePolicy', { name, ...Object.fromEntries(makers) });
}

module.exports = completeGlobals({ trustedTypes: { createPolicy } });
