// Tells the engine what the specifiers of ES modules mean.

module.exports = {
  resolve: (specifier) => host.notModelled(`import '${specifier}'`),
  importer: () => host.notModelled('import()'),
  fillMeta(meta, name) {
    meta.url = `file://${name}`;
  },
};
