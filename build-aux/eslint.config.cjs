// ESLint's settings, for build-aux/lint.

const { recommended } = require('@eslint/js').configs;
const globals = require('globals');

module.exports = [
  recommended,
  // The tests have small packages of their own.
  { ignores: ['!**/node_modules/'] },
  { files: ['**/*.{js,cjs}'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['assets/**'], languageOptions: { globals: { host: 'readonly' } } },
  { files: ['assets/page/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['tests/**', 'assets/lessons/**', 'assets/tour/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  // A page loads these as modules, whatever their ending.
  { files: ['tests/conformance/browser/parts/**'], languageOptions: { sourceType: 'module' } },
];
