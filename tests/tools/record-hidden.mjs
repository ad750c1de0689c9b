#!/usr/bin/env node
// Prints what a script logs in real Chromium when its tab is hidden and then shown again.
//
//   node record-hidden.mjs FILE HIDE_MS SHOW_MS >NAME.out
//
// Playwright keeps every page visible, so this speaks the DevTools protocol itself, and hides the
// tab by opening another in front of it. Needs `chromium` on PATH.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const SETTLE_MS = 1000;
const [file, hide, show] = process.argv.slice(2);
if (!(Number(hide) < Number(show))) {
  console.error('usage: record-hidden.mjs FILE HIDE_MS SHOW_MS');
  process.exit(2);
}
const source = fs.readFileSync(file, 'utf8');

const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'record-hidden-'));
const browser = spawn('chromium', ['--headless', '--no-sandbox', '--disable-gpu', '--no-first-run',
  '--disable-background-networking', '--disable-component-update', '--remote-debugging-pipe',
  `--user-data-dir=${profile}`], { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });

const replies = [];
let unread = '';
browser.stdio[4].setEncoding('utf8').on('data', (text) => {
  const messages = (unread + text).split('\0');
  unread = messages.pop();
  for (const message of messages.map((json) => JSON.parse(json))) replies[message.id]?.(message);
});

async function send(method, params, sessionId) {
  const { result, error } = await new Promise((resolve) => {
    const id = replies.push(resolve) - 1;
    browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  });
  if (error) throw new Error(`${method}: ${error.message}`);
  return result;
}

try {
  const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  const evaluate = (expression) => send('Runtime.evaluate', { expression }, sessionId);
  await sleep(SETTLE_MS);
  await evaluate('var __text = ""; console.log = (...args) => { __text += args.join(" ") + "\\n"; }');
  await evaluate(source);
  await sleep(Number(hide));
  await send('Target.createTarget', { url: 'about:blank' });
  await sleep(show - hide);
  await send('Target.activateTarget', { targetId });
  await sleep(SETTLE_MS);
  process.stdout.write((await evaluate('__text')).result.value);
} finally {
  send('Browser.close');
  await once(browser, 'close');
  fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
}
