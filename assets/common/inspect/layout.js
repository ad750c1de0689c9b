// Turns an outline (see outline.js) into text, choosing between one line, columns and one entry
// to a line. `margin` is the number of spaces in front of the line on which a node starts.

const { countOf, displayWidth, quote } = require('common/inspect/text');

const LONGEST_UNSPLIT_STRING = 16;
const LONGEST_LIST_WITHOUT_COLUMNS = 6;
// Room kept on a line for the key that may stand in front of an object.
const KEY_ALLOWANCE = 10;

function lineBreak(margin) {
  return `\n${' '.repeat(margin)}`;
}

function indentFollowingLines(text, margin) {
  return text.includes('\n') ? text.replaceAll('\n', lineBreak(margin)) : text;
}

function stringText({ string, omitted }, settings, margin) {
  const room = Math.max(settings.breakLength - margin - 4, LONGEST_UNSPLIT_STRING);
  const splits = string.length > room && settings.compact !== true;
  const pieces = splits ? string.match(/[^\n]*\n|[^\n]+/g) : [string];
  const text = pieces.map(quote).join(` +${lineBreak(margin + 2)}`);
  return omitted > 0 ? `${text}... ${countOf(omitted, 'more character')}` : text;
}

function valuesIn(entry) {
  return entry.isPair ? entry.entries : [entry.key, entry.value ?? entry];
}

// Node judges how nested an object is by its last nested entry, and not by its deepest.
function trailingLevels(group) {
  const last = group.entries.flatMap(valuesIn).findLast((child) => child?.entries);
  return last ? 1 + trailingLevels(last) : 0;
}

function totalLength(texts) {
  return texts.reduce((sum, text) => sum + text.length, 0);
}

function sortedEntries(texts, group, sorted) {
  const keptInPlace = group.list ? texts.length - group.propertyCount : 0;
  const compare = typeof sorted === 'function' ? sorted : undefined;
  return [...texts.slice(0, keptInPlace), ...texts.slice(keptInPlace).sort(compare)];
}

function entryTexts(group, settings, margin) {
  if (group.isPair) {
    // Node does not treat the brackets around an iterator's entry as a level of nesting.
    return group.entries.map((entry) => layOut(entry, settings, margin));
  }
  const texts = group.entries.map((entry) => {
    if (settings.compact === true && entry.label !== undefined && !group.list) {
      return packedPropertyText(entry, settings, margin + 3);
    }
    return layOut(entry, settings, margin + 2);
  });
  return settings.sorted ? sortedEntries(texts, group, settings.sorted) : texts;
}

function packedPropertyText({ label, value }, settings, margin) {
  const text = layOut(value, settings, margin);
  const gap = displayWidth(text) > settings.breakLength ? lineBreak(margin) : ' ';
  return `${label}:${gap}${text}`;
}

// The style of `compact: true`, in which braces share their lines with entries.
function packedText(group, summary, texts, settings, margin) {
  const reference = group.reference ? `<ref *${group.reference}> ` : '';
  const opening = reference + group.open + (summary && ` ${summary}`);
  if (totalLength(texts) + texts.length <= settings.breakLength && !summary.includes('\n')) {
    return `${opening} ${texts.join(', ')} ${group.close}`;
  }
  const newLine = lineBreak(margin + 2);
  const gap = opening.length === 1 ? ' ' : newLine;
  return `${opening}${gap}${texts.join(`,${newLine}`)} ${group.close}`;
}

function fitsOnOneLine(group, summary, opening, texts, settings, margin) {
  // The space between a summary and its brace does not count towards the limit.
  const openingLength = opening.length - (summary || group.reference ? 1 : 0);
  const needed = margin + KEY_ALLOWANCE + openingLength + totalLength(texts) + 2 * texts.length;
  return needed <= settings.breakLength &&
    trailingLevels(group) < settings.compact &&
    ![summary, ...texts].some((text) => text.includes('\n'));
}

function groupText(group, settings, margin) {
  const texts = entryTexts(group, settings, margin);
  const summary = indentFollowingLines(group.summary ?? '', margin);
  if (settings.compact === true) {
    return packedText(group, summary, texts, settings, margin);
  }
  const reference = group.reference ? `<ref *${group.reference}> ` : '';
  const opening = reference + (summary && `${summary} `) + group.open;
  let rows = null;
  if (group.list && texts.length > LONGEST_LIST_WITHOUT_COLUMNS && settings.compact >= 1) {
    rows = require('common/inspect/columns').arrangeInRows(texts, group.list, settings, margin);
  }
  if (!rows && fitsOnOneLine(group, summary, opening, texts, settings, margin)) {
    return `${opening} ${texts.join(', ')} ${group.close}`;
  }
  const newLine = lineBreak(margin + 2);
  return opening + newLine + (rows ?? texts).join(`,${newLine}`) + lineBreak(margin) + group.close;
}

function layOut(node, settings, margin = 0) {
  if (typeof node === 'string') {
    return indentFollowingLines(node, margin);
  }
  if (node.entries) {
    return groupText(node, settings, margin);
  }
  if (node.string !== undefined) {
    return stringText(node, settings, margin);
  }
  const value = layOut(node.value, settings, margin);
  if (node.key !== undefined) {
    return `${layOut(node.key, settings, margin)} => ${value}`;
  }
  if (node.wrapper) {
    return `${node.wrapper}(${value})`;
  }
  return node.marker ? `${node.marker} ${value}` : `${node.label}: ${value}`;
}

module.exports = { layOut };
