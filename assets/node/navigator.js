// `navigator`, by which packages tell their host.

const { complete } = require('common/names');

const [majorVersion] = host.profile.version.split('.');

class Navigator {
  get userAgent() {
    return `Node.js/${majorVersion}`;
  }

  get platform() {
    return 'Linux x86_64';
  }

  get language() {
    return 'en-US';
  }
}

complete(Navigator, 'Navigator');

module.exports = { navigator: new Navigator() };
