// Recorded pages and animations, in real Chromium. `make check-browser` runs this.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { after, before, test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

const PROGRAM = `setTimeout(() => console.log('timer'), 10);
Promise.resolve().then(() => console.log('job'));
console.log('script');
`;
const MARKUP = '</script></pre><script>document.title="owned"</script><img src="x.png"><!--';
const NOTES = `# Tea notes
## Boiling
The kettle is slow.
\`\`\`js
${PROGRAM}\`\`\`
## Broken \`${MARKUP}\`
\`\`\`js
let = = 1;
\`\`\`
## Pouring
\`\`\`js
console.log('pour');
\`\`\`
`;
const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
const STILL = { reducedMotion: 'reduce' };
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
// The last row lists keys that only a terminal has.
const FOOTER_Y = 460;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'loopscope-'));
let browser;

function write(name, text) {
  fs.writeFileSync(path.join(folder, name), text);
  return name;
}

function record(program, name, ...options) {
  const words = ['record', '--lang', 'en', program, '-o', name, ...options];
  execFileSync(process.env.LOOPSCOPE, words, { cwd: folder, stdio: 'pipe' });
  return name;
}

const addressOf = (name) => pathToFileURL(path.join(folder, name)).href;

// The test fails if the page throws, or asks for anything but itself and the `allowed` file.
async function open(t, name, { hash = '', allowed = name, ...settings } = {}) {
  const context = await browser.newContext(settings);
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  await context.route('**/*', (route) => {
    const url = route.request().url().split('#')[0];
    if ([name, allowed].map(addressOf).includes(url)) {
      return route.continue();
    }
    faults.push(url);
    return route.abort();
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(addressOf(name) + hash);
  return page;
}

// Every piece that can be seen, in a fixed order, less the hints that only a terminal gives.
function drawn(page) {
  return page.evaluate((footer) => {
    const pieces = [...document.querySelectorAll('text, path')];
    return pieces
      .filter((piece) => piece.checkVisibility({ visibilityProperty: true }))
      .filter((piece) => !piece.closest('[data-turns]:not(.on)'))
      .filter((piece) => piece.getBBox().y + 5 < footer)
      .map((piece) => new XMLSerializer().serializeToString(piece))
      .map((markup) => markup.replace(/ textLength="\d+"| Press [^.]*\./g, ''))
      .sort();
  }, FOOTER_Y);
}

async function pictureAt(t, step) {
  return drawn(await open(t, record('tea.js', `${step}.svg`, '--at', String(step))));
}

const words = (page) => page.locator('.now:visible').innerText();
const hashOf = (page) => page.evaluate(() => location.hash);
const stepsOf = (page) => page.$$eval('.rests > li', (items) => items.map((item) => item.value));

before(async () => {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
  browser = await chromium.launch({ executablePath, args: FLAGS });
  record(write('tea.js', PROGRAM), 'tea.html');
  record(write('notes.md', NOTES), 'notes.html');
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

test('each press shows the very screen that the front end draws at that step', async (t) => {
  const page = await open(t, 'tea.html', STILL);
  const steps = await stepsOf(page);
  assert.equal(steps.length, 5);
  for (const step of steps) {
    assert.deepEqual(await drawn(page), await pictureAt(t, step));
    await page.keyboard.press('ArrowRight');
  }
});

test('keys and buttons go both ways, and the address follows', async (t) => {
  const page = await open(t, 'tea.html');
  const steps = await stepsOf(page);
  const moves = [
    [() => page.keyboard.press('ArrowLeft'), 0],
    [() => page.keyboard.press('Space'), 1],
    [() => page.keyboard.press('ArrowRight'), 2],
    [() => page.keyboard.press('ArrowLeft'), 1],
    [() => page.keyboard.press('End'), 4],
    [() => page.keyboard.press('ArrowRight'), 4],
    [() => page.getByRole('button', { name: 'Back' }).click(), 3],
    [() => page.keyboard.press('Home'), 0],
    [() => page.getByRole('button', { name: 'Next' }).click(), 1],
    [() => page.keyboard.press('Space'), 2],
    [() => page.getByRole('slider').fill('3'), 3],
    [() => page.locator('.rests > li').nth(1).click(), 1],
  ];
  for (const [move, rest] of moves) {
    await move();
    assert.equal(await hashOf(page), `#step=${steps[rest]}`, String(move));
  }
});

test('a link opens at its step, and a bad one at the nearest', async (t) => {
  const page = await open(t, 'tea.html');
  const steps = await stepsOf(page);
  const linked = await open(t, 'tea.html', { hash: `#step=${steps[2]}` });
  assert.match(await words(linked), /printed "job"/);
  for (const [hash, wanted] of [['#step=999', /exits/], ['#step=x', /Nothing has run/]]) {
    await page.goto(addressOf('tea.html') + hash);
    await page.locator('.now', { hasText: wanted }).waitFor();
  }
});

test('it plays with motion, pauses, and stops at the end', async (t) => {
  const page = await open(t, 'tea.html');
  const steps = await stepsOf(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60000);
  await page.getByRole('button', { name: 'Play' }).click();
  const seen = new Set();
  for (let i = 0; i < 12; i++) {
    seen.add(String(await drawn(page)));
    await page.clock.runFor(70);
  }
  assert.ok(seen.size > 5, `${seen.size} frames`);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.clock.runFor(60000);
  assert.equal(await hashOf(page), `#step=${steps[1]}`);
  await page.keyboard.press('a');
  await page.clock.runFor(60000);
  assert.equal(await hashOf(page), `#step=${steps[4]}`);
  assert.equal(await page.getByRole('button', { name: 'Play' }).count(), 1);
});

test('on a phone it fits, and taps and swipes turn it', async (t) => {
  const page = await open(t, 'tea.html', PHONE);
  const steps = await stepsOf(page);
  const box = await page.locator('svg').boundingBox();
  const y = box.y + box.height / 2;
  const device = await page.context().newCDPSession(page);
  async function swipe(from, to) {
    const touch = (type, ...xs) =>
      device.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x) => ({ x, y })) });
    await touch('touchStart', from);
    await touch('touchMove', (from + to) / 2);
    await touch('touchMove', to);
    await touch('touchEnd');
  }
  const moves = [
    [() => page.touchscreen.tap(300, y), 1],
    [() => page.getByRole('button', { name: 'Next' }).tap(), 2],
    [() => page.touchscreen.tap(40, y), 1],
    [() => swipe(300, 60), 2],
    [() => swipe(150, 300), 1],
  ];
  for (const [move, rest] of moves) {
    await move();
    await page.waitForFunction((hash) => location.hash === hash, `#step=${steps[rest]}`);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.ok(box.width > 320);
});

test('the words are there without the script', async (t) => {
  const page = await open(t, 'tea.html', { javaScriptEnabled: false });
  assert.match(await page.locator('.rests').innerText(), /printed "job"[^]*printed "timer"/);
});

test('a course has contents, links and history, and one bad example spoils no other', async (t) => {
  const page = await open(t, 'notes.html', PHONE);
  const heading = (name) => page.getByRole('heading', { name, level: 1 }).waitFor();
  await heading('Tea notes');
  await page.getByRole('link', { name: 'Boiling' }).click();
  await heading('Boiling');
  await page.keyboard.press('Space');
  assert.match(await hashOf(page), /^#lesson=1&step=[1-9]/);
  await page.reload();
  assert.match(await words(page), /printed "script"/);
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await heading(`Broken ${MARKUP}`);
  assert.match(await page.locator('.note').innerText(), /notes\.md:11:.*SyntaxError/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await heading('Pouring');
  await page.keyboard.press('Space');
  assert.match(await words(page), /printed "pour"/);
  await page.goBack();
  await page.getByRole('link', { name: 'Contents' }).click();
  await heading('Tea notes');
});

test('markup in a program stays text', async (t) => {
  const source = `// title: ${MARKUP}\n// point: ${MARKUP}\nconsole.log('${MARKUP}'); //> ${MARKUP}\n`;
  const page = await open(t, record(write('markup.js', source), 'markup.html'));
  await page.keyboard.press('Space');
  assert.equal(await page.title(), MARKUP);
  assert.equal(await page.locator('.now samp').innerText(), MARKUP);
  assert.equal(await page.locator('script, img').count(), 1);
  const picture = await open(t, record('markup.js', 'markup.svg', '--animate'));
  assert.equal(await picture.locator('script, img, parsererror').count(), 0);
});

test('an animation shows each resting screen in turn, and then again', async (t) => {
  const page = await open(t, 'tea.html');
  const steps = await stepsOf(page);
  const frames = await page.$$eval('.rests > li', (items) => items.map((li) => +li.dataset.frame));
  const lengths = (await page.getAttribute('svg', 'data-lengths')).split(' ').map(Number);
  const timeOf = (frame) => lengths.slice(0, frame).reduce((sum, ms) => sum + ms, 0);
  const animation = await open(t, record('tea.js', 'tea.svg', '--animate'));
  for (const [rest, step] of steps.entries()) {
    const picture = await pictureAt(t, step);
    for (const lap of [0, timeOf(lengths.length)]) {
      await animation.evaluate((ms) => {
        for (const each of document.getAnimations()) {
          each.pause();
          each.currentTime = ms;
        }
      }, lap + timeOf(frames[rest]) + 10);
      assert.deepEqual(await drawn(animation), picture);
    }
  }
  const poster = await open(t, 'tea.svg', STILL);
  assert.deepEqual(await drawn(poster), await pictureAt(t, steps[1]));
});

test('an animation moves inside an <img>', { timeout: 60000 }, async (t) => {
  const allowed = record('tea.js', 'quick.svg', '--animate', '--speed', '4');
  const page = await open(t, write('img.html', `<img src="${allowed}">`), { allowed });
  assert.equal(await page.$eval('img', (image) => image.naturalWidth), 824);
  const seen = new Set();
  while (seen.size < 5) {
    seen.add((await page.screenshot()).toString('base64'));
  }
});
