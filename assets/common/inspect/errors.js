// Prepares an error for display: its stack, headed by its real class, and its hidden properties.

const { attempt } = require('common/attempt');
const { isError, lookUp, ownerOf, titleOf } = require('common/inspect/identity');

const FRAME_START = '\n    at';
const SHORTEST_FOLDED_RUN = 4;

function stackOf(error) {
  const stack = lookUp(error, 'stack');
  const hasStack = stack && typeof stack === 'string';
  return hasStack ? stack : attempt(() => Error.prototype.toString.call(error), 'Error');
}

// A subclass that sets no name would pass for its parent, so its own name is worked in.
function withClassName(stack, error, identity) {
  const heading = stack.match(/^[^:\n]*/)[0];
  const rest = stack.slice(heading.length);
  if (!heading.endsWith('Error')) {
    return stack;
  }
  if (identity.className === null) {
    return titleOf({ ...identity, kind: heading }) + rest;
  }
  if (heading !== (lookUp(error, 'name') ?? identity.className)) {
    return stack;
  }
  const title = titleOf(identity);
  return title.includes(heading) ? title + rest : `${title} [${heading}]${rest}`;
}

// The search starts after the message, which may itself quote a stack.
function splitStack(stack, error) {
  const message = lookUp(error, 'message');
  const messageStart = typeof message === 'string' ? stack.indexOf(message) : -1;
  const start = stack.indexOf(FRAME_START, messageStart > 0 ? messageStart + message.length : 0);
  if (start < 0) {
    return { header: stack, frames: [] };
  }
  return { header: stack.slice(0, start), frames: stack.slice(start + 1).split('\n') };
}

function sharedRunLength(frames, start, causeFrames) {
  const causeStart = causeFrames.indexOf(frames[start]);
  if (causeStart < 0) {
    return 0;
  }
  const rest = frames.slice(start);
  const mismatch = rest.findIndex((frame, offset) => frame !== causeFrames[causeStart + offset]);
  return mismatch < 0 ? rest.length : mismatch;
}

// Of a long run of frames that the cause will print again, only the two ends are kept.
function foldSharedFrames(frames, cause) {
  const causeFrames = isError(cause) ? splitStack(stackOf(cause), cause).frames : [];
  for (let start = 0; start < frames.length; start++) {
    const length = sharedRunLength(frames, start, causeFrames);
    if (length >= SHORTEST_FOLDED_RUN) {
      const note = `    ... ${length - 2} lines matching cause stack trace ...`;
      return frames.toSpliced(start + 1, length - 2, note);
    }
  }
  return frames;
}

function summaryOf(stack, error) {
  const { header, frames } = splitStack(stack, error);
  if (frames.length === 0) {
    return `[${header}]`;
  }
  const cause = Object.getOwnPropertyDescriptor(error, 'cause')?.value;
  return [header, ...foldSharedFrames(frames, cause)].join('\n');
}

function keysRepeatedIn(stack, error) {
  return ['name', 'message', 'stack'].filter((key) => {
    const value = lookUp(error, key);
    return typeof value === 'string' && stack.includes(value);
  });
}

// These are not enumerable, but they say what went wrong.
function underlyingErrors(error) {
  return ['cause', 'errors'].flatMap((key) => {
    const owner = ownerOf(error, key);
    const member = owner && Object.getOwnPropertyDescriptor(owner, key);
    return member && (key === 'cause' || Array.isArray(member.value)) ? { key, ...member } : [];
  });
}

function describeError(error, identity, showHidden) {
  const stack = stackOf(error);
  return {
    summary: summaryOf(withClassName(stack, error, identity), error),
    skipKeys: showHidden ? [] : keysRepeatedIn(stack, error),
    extras: underlyingErrors(error),
  };
}

module.exports = { describeError };
