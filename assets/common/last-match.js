// RegExp.$1 and its kin. The host keeps only where the last match was, so it is made again here.

/** @param {string} name @param {RegExp | undefined} pattern @param {string} input
 * @param {number} index */
function read(name, pattern, input, index) {
  const sticky = new RegExp(pattern ?? '', `${pattern?.flags.replace(/[gy]/g, '') ?? ''}y`);
  sticky.lastIndex = index;
  const text = pattern ? String(input) : '';
  const [whole = '', ...groups] = sticky.exec(text) ?? [];
  /** @type {Record<string, string | undefined>} */
  const parts = {
    $_: text,
    '$&': whole,
    '$+': groups.at(-1),
    '$`': text.slice(0, index),
    "$'": text.slice(index + whole.length),
  };
  return parts[name] ?? groups[Number(name[1]) - 1] ?? '';
}

module.exports = { read };
