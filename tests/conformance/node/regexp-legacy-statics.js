// They follow the program's last match, whatever made it, and outlast a match that fails.
function show() {
  const { $1, $2, $3, lastMatch, lastParen, leftContext, rightContext, input } = RegExp;
  return JSON.stringify([$1, $2, $3, lastMatch, lastParen, leftContext, rightContext, input]);
}

const seen = [];
/(\d+) (s)?(ms)/.exec('in 25 ms or so').shift();
seen.push(show());
/never/.test('text');
seen.push(show());
'a1 b2'.replace(/([a-z])(\d)/g, '$2$1');
seen.push(show());
'x, y; z'.split(/([,;]) /);
seen.push(show());
seen.push('ab'.replace(/(?<=a)(b)/, () => RegExp.$1 + RegExp['$`']));
console.log(seen.join('\n'));
