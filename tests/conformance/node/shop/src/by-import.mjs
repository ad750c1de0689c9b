import specifiers from './specifiers.json' with { type: 'json' };

console.log((await import('../package.json', { with: { type: 'json' } })).default.name);
for (const specifier of [...specifiers, '../lib/cycle-c.mjs']) {
  try {
    console.log(specifier, Object.keys(await import(specifier)).join());
  } catch (error) {
    console.log(specifier, error.code ?? error.name);
  }
}
