window.onerror = (message, source, line, column, error) => {
  console.log('onerror', message, error.name);
  return true;
};
const button = document.createElement('button');
button.addEventListener('click', () => { throw new TypeError('first listener'); });
button.addEventListener('click', () => console.log('second listener still runs'));
try {
  button.click();
  setTimeout(() => { throw new RangeError('from a timer'); });
} catch {
  console.log('never caught here');
}
reportError(new Error('reported'));
