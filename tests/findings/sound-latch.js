const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
function uploadAll(files) {
  return new Promise((resolve, reject) => {
    const urls = []; let left = files.length;
    files.forEach(async (f, i) => {
      try { await sleep(30 - i * 10); urls[i] = '/' + f; if (--left === 0) resolve(urls); } catch (e) { reject(e); }
    });
    console.log('uploading', files.length);
  });
}
uploadAll(['a', 'b']).then(console.log);
