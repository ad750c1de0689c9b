import { createRequire } from 'node:module';

const specifiers = createRequire(import.meta.url)('./specifiers.json');
for (const specifier of [...specifiers, '../lib/cycle-c.mjs']) {
  try {
    const names = Object.keys(await import(specifier));
    console.log(specifier, names.filter((name) => name !== 'module.exports'));
  } catch (error) {
    console.log(specifier, error.code ?? error.name);
  }
}
