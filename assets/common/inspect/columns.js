// Sets the items of a long array in aligned columns. The numbers here are the ones that make the
// result match Node's.

const { displayWidth, paddingFor } = require('common/inspect/text');

const SEPARATOR = ', ';
const MOST_COLUMNS = 15;
// A character is about this much taller than wide, and the block should look square.
const CHARACTER_ASPECT = 2.5;

function columnCount(widths, entryCount, settings, margin) {
  const cell = widths.reduce((widest, width) => Math.max(widest, width), 0) + SEPARATOR.length;
  const ink = widths.reduce((sum, width) => sum + width + SEPARATOR.length, 0);
  const room = settings.breakLength - margin;
  const oneItemDominates = cell > 8 && ink <= 5 * cell;
  if (oneItemDominates || 3 * cell >= room) {
    return 1;
  }
  // Items of uneven width leave gaps, so their cells count as narrower than they are.
  const apparentCell = Math.max(cell - 3 - Math.sqrt(cell - ink / entryCount), 1);
  const square = Math.sqrt(CHARACTER_ASPECT * apparentCell * widths.length) / apparentCell;
  return Math.min(Math.round(square), Math.floor(room / cell), 4 * settings.compact, MOST_COLUMNS);
}

function holdsOnlyNumbers(list, count) {
  for (let index = 0; index < count; index++) {
    const type = typeof Object.getOwnPropertyDescriptor(list, index)?.value;
    if (type !== 'number' && type !== 'bigint') {
      return false;
    }
  }
  return true;
}

function rowText(cells, columnWidths, alignRight) {
  return cells.reduce((row, cell, column) => {
    const padding = paddingFor(cell, columnWidths[column]);
    const isLast = column === cells.length - 1;
    if (alignRight) {
      return row + padding + cell + (isLast ? '' : SEPARATOR);
    }
    return row + cell + (isLast ? '' : SEPARATOR + padding);
  }, '');
}

// Returns null when the items read better without columns.
function arrangeInRows(texts, list, settings, margin) {
  // The "... more items" note gets a line of its own.
  const cells = texts.length > settings.maxArrayLength ? texts.slice(0, -1) : texts;
  const widths = cells.map(displayWidth);
  const columns = columnCount(widths, texts.length, settings, margin);
  if (columns <= 1) {
    return null;
  }
  const columnWidths = new Array(columns).fill(0);
  widths.forEach((width, index) => {
    columnWidths[index % columns] = Math.max(columnWidths[index % columns], width);
  });
  const alignRight = holdsOnlyNumbers(list, texts.length);
  const rows = [];
  for (let start = 0; start < cells.length; start += columns) {
    rows.push(rowText(cells.slice(start, start + columns), columnWidths, alignRight));
  }
  return rows.concat(texts.slice(cells.length));
}

module.exports = { arrangeInRows };
