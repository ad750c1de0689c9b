const { parseArgs } = require('util');

const options = {
  verbose: { type: 'boolean', short: 'v' },
  name: { type: 'string', short: 'n', default: 'nobody' },
  tag: { type: 'string', short: 't', multiple: true },
};

function show(args, more) {
  try {
    console.log(parseArgs({ args: args?.split(' '), options, ...more }));
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

show(undefined, { allowPositionals: true });
show('-vnAda -t a --tag=b=c --tag= - -- --verbose', { allowPositionals: true, tokens: true });
show('-vt a', { tokens: true });
show('--no-verbose', { allowNegative: true, tokens: true });
show('--other --level=2 -xy word --name', { strict: false });
for (const args of ['--other', '-x', 'word', '--name', '--verbose=1', '-n -v', '--name --verbose']) {
  show(args);
}
show('--other', { allowPositionals: true });
show('-v', { options: { count: { type: 'number' } } });
