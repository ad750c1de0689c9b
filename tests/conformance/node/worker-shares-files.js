// All threads see the same files.
const { Worker, isMainThread, workerData } = require('node:worker_threads');
const fs = require('node:fs');
const path = require('node:path');

if (isMainThread) {
  const folder = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'jobs-'));
  fs.writeFileSync(path.join(folder, 'log'), 'main\n');
  new Worker(__filename, { workerData: folder }).on('exit', () => {
    console.log(fs.readdirSync(folder), fs.readFileSync(path.join(folder, 'log'), 'utf8'));
    fs.rmSync(folder, { recursive: true });
  });
} else {
  fs.appendFileSync(path.join(workerData, 'log'), 'worker\n');
  fs.copyFileSync(path.join(workerData, 'log'), path.join(workerData, 'copy'));
}
