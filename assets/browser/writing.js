// document.write, for whole elements written by a script that the parser is waiting for.

const { status } = require('browser/dom/document');
const { VOID_TAGS } = require('browser/dom/markup');
const scripts = require('browser/scripts');

/** The page has been parsed beforehand, so what is written cannot change how the rest is read.
 * @param {string} html */
function leavesNothingOpen(html) {
  const bare = html.replace(/(<(script|style)\b[^>]*>)[^]*?(?=<\/\2)/gi, '$1');
  const tags = [...bare.matchAll(/<(\/?)([a-z][\w-]*)/gi)];
  const paired = tags.filter(([, , name]) => !VOID_TAGS.test(name.toLowerCase()));
  return paired.length === 2 * paired.filter(([, slash]) => slash).length && !/<[^>]*$/.test(bare);
}

/** @param {string} html */
function write(html) {
  const { builder } = status;
  if (!builder) {
    host.notModelled('document.write outside a script that is being parsed');
  }
  const parent = builder.open.at(-1).localName;
  const tokens = host.parseFragment(html, parent);
  const endsHead = parent === 'head' && /<(?!\/|script|style|link|meta)|^\s*[^<\s]/i.test(html);
  if (endsHead || !leavesNothingOpen(html)) {
    host.notModelled('document.write of this markup');
  }
  for (const token of tokens) {
    const closed = builder.take(token);
    const script = closed?.localName === 'script' ? scripts.prepare(closed) : undefined;
    if (script?.address || script?.isModule) {
      host.notModelled('document.write of a script that has to be fetched');
    } else if (script) {
      scripts.run(script);
    }
  }
}

module.exports = { write };
