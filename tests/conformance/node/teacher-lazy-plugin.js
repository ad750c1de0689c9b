async function main() {
  const loading = import('./fixtures/plugin.mjs');
  console.log('import() returned');
  const plugin = await loading;
  console.log(Object.keys(plugin), plugin.default(plugin.name));
  console.log('same module:', plugin === (await import('./fixtures/plugin.mjs')));
  await import('./fixtures/absent.mjs').catch((err) => console.log(err.code));
}

main().finally(() => console.log('done'));
console.log('end of script');
