function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

postMessage('started');
block(300);
postMessage('is halfway');
block(500);
postMessage('finished');
