function withoutFrames(error) {
  error.stack = `${error.name}: ${error.message}`;
  return error;
}
class TimeoutError extends Error {}

const cause = withoutFrames(new TimeoutError('too slow'));
console.log(cause, [cause]);
console.log(Object.assign(withoutFrames(new Error('failed', { cause })), { code: 'E_FAIL' }));
console.log(withoutFrames(new AggregateError([cause, 'plain'], 'all failed')));
console.log({ nested: withoutFrames(new RangeError('two\nlines')) });
