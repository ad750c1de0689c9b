// Node 10 words the commonest errors in its own way.
function attempt(action) {
  try {
    action();
    console.log('no error');
  } catch (error) {
    console.log(`${error.name}: ${error.message.split('\n')[0]}`);
  }
}
let nothing;

attempt(() => nothing.size);
attempt(() => { nothing.size = 1; });
attempt(() => { early; let early; });

const mistakes = [
  '', '{', '{size: 1}', "{'size': 1}", '{"size": 1,}', '{"size"}', '{"size": }', '{"a": 1 "b": 2}',
  '[1,]', '[1 2]', '[1', '{"size": 1} x', '{\n  "size": 1,\n  colour\n}', '"open', '"a\tb"', '"\\x"',
  '"\\u12"', '01', '1.', '-', '1e', 'tru', 'nul1', 'tr"ue', 'not json', undefined, {},
  '<html><body>Not found</body></html>', '{"name": "tea", "size": large, "hot": true}',
  '{"name": "tea", "size": x}',
];
for (const text of mistakes) {
  attempt(() => JSON.parse(text));
}
attempt(() => JSON.parse('[{}, [ ], -0.5e+3, "\\u00e9\\n", null]', () => {
  throw new SyntaxError('from the reviver');
}));
