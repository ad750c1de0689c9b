// URL, URLSearchParams and the url module.
const { parse, fileURLToPath, pathToFileURL } = require('url');

const url = new URL('HTTPS://me:pw@Example.com:443/a/./b/../c d?x=1&y=é+z#top');
console.log(url);
url.searchParams.append('x', 'a&b c');
url.port = 8080;
url.pathname = 'new?';
url.hash = '';
console.log(url.href, url.searchParams.getAll('x'));
for (const each of ['', '../up', '/root?q', '?q', '#h', '//other', 'mailto:a@b', 'file:///a/..']) {
  console.log(new URL(each, 'http://host:81/one/two?old#frag').href);
}
const doubtful = ['/path', 'http://', 'http://a b', 'http://[::1]:1'];
console.log(doubtful.map((each) => URL.canParse(each)));
const params = new URLSearchParams({ b: 1, a: '%' });
params.set('b', 2);
params.sort();
console.log(`${params}`, Object.fromEntries(params), params.size);
console.log(parse('/users?id=1&id=2', true), parse('http://u:p@Host:80?q#h'));
console.log(pathToFileURL('/a b/#%.js').href, fileURLToPath('file:///a%20b'));
