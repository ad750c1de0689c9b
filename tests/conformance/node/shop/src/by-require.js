for (const specifier of require('./specifiers.json')) {
  try {
    console.log(specifier, JSON.stringify(require(specifier)));
  } catch (error) {
    console.log(specifier, error.code ?? error.name);
  }
}
console.log(globalThis.sawRequire, module.require('util') === require('node:util'));
