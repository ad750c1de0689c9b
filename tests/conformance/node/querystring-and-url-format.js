const querystring = require('querystring');
const url = require('url');

console.log(querystring.parse('a=1&a=2&a=3&b=x+y%21&&c&d=e=f&bad=%zz&%E4%B8%AD=%E6%96%87'));
console.log(querystring.parse('a:1;b:2;c:3', ';', ':', { maxKeys: 2 }), querystring.parse(null));
console.log(querystring.stringify({ a: [1, 'x y'], b: null, c: {}, d: [], e: NaN, 'f&': true }));
console.log(querystring.escape("a b/c!'"), querystring.unescape('a+b%20%'));
console.log(url.parse('/find?q=a+b&q=c', true).query);

for (const parts of [
  { protocol: 'https', hostname: 'a.example', port: 8080, pathname: 'x?y', query: { q: 'a b' } },
  { protocol: 'http:', hostname: '::1', auth: 'me:p@ss', search: 'a#b', hash: 'top' },
  { protocol: 'mailto:', host: 'a.example', auth: 'me' },
  { pathname: '/only', query: {} },
  'http://a.example:81/x?y=1#z',
  new URL('http://a.example'),
]) {
  console.log(url.format(parts));
}
