// For a question whose answer may come as an exception.

/** What the action gives, or else `fallback` if it throws.
 * @param {Action} action @param {unknown} [fallback] */
function attempt(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

module.exports = { attempt };
