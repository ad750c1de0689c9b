// The path module, on ordinary and awkward paths.
const path = require('path');

for (const each of ['', '/', '/a', 'a/b.tar.gz', '/a//b/../.rc', '../../x/', './', '/..//c.']) {
  console.log(JSON.stringify([
    path.normalize(each), path.dirname(each), path.basename(each, '.gz'), path.extname(each),
    path.join('x', each), path.resolve('/r/s', each), path.format(path.parse(each)),
  ]));
}
console.log(path.parse('/home/a.txt'), path.relative('/a/b/c', '/a/d'));
console.log(path.resolve('x') === path.join(process.cwd(), 'x'));
