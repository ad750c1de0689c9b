const { exec } = require('./shop/node_modules/sniffer');

console.log(typeof exec, /^Node\.js\/\d+$/.test(navigator.userAgent), navigator.platform);
