// Draws the box that console.table prints. A column is { heading, cells }, and may have holes.

const { inspect } = require('common/inspect');
const { kindOf } = require('common/inspect/identity');
const { displayWidth, paddingFor } = require('common/inspect/text');

const MOST_KEYS_IN_A_CELL = 2;
const MOST_ITEMS_IN_A_CELL = 3;

function isObject(value) {
  return typeof value === 'object' && value !== null;
}

function cellText(value) {
  const isRecord = isObject(value) && !Array.isArray(value) && !ArrayBuffer.isView(value);
  const depth = isRecord && Object.keys(value).length > MOST_KEYS_IN_A_CELL ? -1 : 0;
  return inspect(value, { depth, maxArrayLength: MOST_ITEMS_IN_A_CELL, breakLength: Infinity });
}

function iterationColumns(items, areEntries) {
  const column = (heading, cellFor) => ({ heading, cells: items.map(cellFor) });
  const index = column('(iteration index)', (item, position) => String(position));
  if (!areEntries) {
    return [index, column('Values', cellText)];
  }
  return [
    index,
    column('Key', (entry) => cellText(entry[0])),
    column('Values', (entry) => cellText(entry[1])),
  ];
}

function recordColumns(data, wantedKeys) {
  const rowNames = Object.keys(data);
  // An object and not a Map, because integer keys come first in Node's tables too.
  const cellsByKey = Object.create(null);
  const primitives = [];
  rowNames.forEach((name, row) => {
    const record = data[name];
    const isPrimitive = Object(record) !== record;
    if (isPrimitive && !wantedKeys) {
      primitives[row] = cellText(record);
      return;
    }
    for (const key of wantedKeys ?? Object.keys(record)) {
      cellsByKey[key] ??= [];
      if (!isPrimitive && Object.hasOwn(record, key)) {
        cellsByKey[key][row] = cellText(record[key]);
      }
    }
  });
  return [
    { heading: '(index)', cells: rowNames },
    ...Object.entries(cellsByKey).map(([heading, cells]) => ({ heading, cells })),
    ...(primitives.length > 0 ? [{ heading: 'Values', cells: primitives }] : []),
  ];
}

function columnsOf(data, wantedKeys) {
  const kind = kindOf(data);
  if (kind === 'Map' || kind === 'Set') {
    return iterationColumns([...data], kind === 'Map');
  }
  if (kind === 'Map Iterator' || kind === 'Set Iterator') {
    const { items, yieldsEntries } = require('common/inspect/iterators').peek(data, kind);
    return iterationColumns(items, yieldsEntries && kind === 'Map Iterator');
  }
  return recordColumns(data, wantedKeys);
}

function widthOf({ heading, cells }) {
  return cells.reduce((width, cell) => Math.max(width, displayWidth(cell)), displayWidth(heading));
}

function draw(columns) {
  const widths = columns.map(widthOf);
  const rule = (left, joint, right) => {
    return left + widths.map((width) => '─'.repeat(width + 2)).join(joint) + right;
  };
  const line = (texts) => {
    return `│ ${texts.map((text, index) => text + paddingFor(text, widths[index])).join(' │ ')} │`;
  };
  return [
    rule('┌', '┬', '┐'),
    line(columns.map(({ heading }) => heading)),
    rule('├', '┼', '┤'),
    ...columns[0].cells.map((name, row) => line(columns.map(({ cells }) => cells[row] ?? ''))),
    rule('└', '┴', '┘'),
  ].join('\n');
}

// Returns undefined for data that has no rows to offer.
function tableText(data, wantedKeys) {
  if (wantedKeys !== undefined && !Array.isArray(wantedKeys)) {
    throw require('common/errors').invalidType('properties', 'an instance of Array', wantedKeys);
  }
  return isObject(data) ? draw(columnsOf(data, wantedKeys)) : undefined;
}

module.exports = { tableText };
