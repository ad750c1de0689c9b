const child = require('./fixtures/knows-its-parent.js');

console.log(module.parent, child.parent === module, module.children.length);
