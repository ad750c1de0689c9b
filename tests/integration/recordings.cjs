// Recorded pages and animations, in real Chromium. `make check-browser` runs this.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const http = require('node:http');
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
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const LAPTOP = { viewport: { width: 1366, height: 768 } };
const LESSONS = path.join(__dirname, '../../assets/lessons');
const LECTURE = path.join(__dirname, '../../docs/lecture.md');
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
      .filter((piece) => !piece.closest('[data-toggles]:not(.on), [hidden]'))
      .filter((piece) => piece.getBBox().y + 5 < footer)
      .map((piece) => new XMLSerializer().serializeToString(piece))
      .map((markup) => markup.replace(/ textLength="\d+"| Press [^.]*\./g, ''))
      .sort();
  }, FOOTER_Y);
}

async function pictureAt(t, step) {
  return drawn(await open(t, record('tea.js', `${step}.svg`, '--at', String(step))));
}

const words = (page) => page.locator('section:not([hidden]) .now').innerText();
const button = (page, name) => page.getByRole('button', { name });
const shownText = async (page) => (await drawn(page)).join('').replace(/<[^>]*>/g, ' ');
const hashOf = (page) => page.evaluate(() => location.hash);
const stepsOf = (page) => page.$$eval('.stops > li', (items) => items.map((item) => item.value));

before(async () => {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
  browser = await chromium.launch({ executablePath, args: FLAGS });
  record(write('tea.js', PROGRAM), 'tea.html');
  record(write('notes.md', NOTES), 'notes.html');
  record(LECTURE, 'lecture.html', '--size', '100x30');
  execFileSync(process.env.LOOPSCOPE, ['record', '--lang', 'en', '-o', 'course.html'], {
    cwd: folder,
  });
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
    [() => page.locator('.stops > li').nth(1).click(), 1],
    [() => page.locator('.stops > li').nth(3).press('Enter'), 3],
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
  const held = await drawn(page);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.clock.runFor(60000);
  assert.deepEqual(await drawn(page), held);
  assert.equal(await hashOf(page), `#step=${steps[0]}`);
  await page.keyboard.press('Space');
  assert.equal(await hashOf(page), `#step=${steps[1]}`);
  await page.keyboard.press('a');
  await page.clock.runFor(60000);
  assert.equal(await hashOf(page), `#step=${steps[4]}`);
  assert.equal(await page.getByRole('button', { name: 'Play' }).count(), 1);
});

test('on a phone it fits, and taps and swipes turn it', async (t) => {
  const page = await open(t, 'tea.html', PHONE);
  const steps = await stepsOf(page);
  const box = await page.locator('svg:visible').boundingBox();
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
  assert.match(await page.locator('.stops').innerText(), /printed "job"[^]*printed "timer"/);
});

test('a course has contents, links and history, and one bad example spoils no other', async (t) => {
  const page = await open(t, 'notes.html', PHONE);
  const heading = (name) => page.getByRole('heading', { name, level: 1 }).waitFor();
  await heading('Tea notes');
  await page.getByRole('link', { name: 'Start' }).click();
  await page.keyboard.press('Space');
  await page.locator('article:visible', { hasText: 'The kettle is slow.' }).waitFor();
  await page.keyboard.press('Space');
  await heading('Boiling');
  await page.keyboard.press('Space');
  assert.match(await hashOf(page), /^#lesson=1&step=[1-9]/);
  await page.reload();
  assert.match(await words(page), /printed "script"/);
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await heading(`Broken ${MARKUP}`);
  assert.match(await page.locator('.note:visible').innerText(), /notes\.md:11:.*SyntaxError/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await heading('Pouring');
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  assert.match(await words(page), /printed "pour"/);
  await page.goBack();
  await page.getByRole('link', { name: 'Contents' }).click();
  await heading('Tea notes');
});

test('markup in a program stays text', async (t) => {
  const source = `// title: ${MARKUP}\n// point: ${MARKUP}\nconsole.log('${MARKUP}'); //> ${MARKUP}\n`;
  const page = await open(t, record(write('markup.js', source), 'markup.html'), STILL);
  await page.keyboard.press('Space');
  assert.equal(await page.title(), MARKUP);
  assert.equal(await page.locator('.stops samp').innerText(), MARKUP);
  assert.equal(await page.locator('script, img').count(), 1);
  const picture = await open(t, record('markup.js', 'markup.svg', '--animate'));
  assert.equal(await picture.locator('script, img, parsererror').count(), 0);
});

test('an animation shows each resting screen in turn, and then again', async (t) => {
  const page = await open(t, 'tea.html');
  const steps = await stepsOf(page);
  const frames = (await page.getAttribute('.wide', 'data-stops')).split(' ').map(Number);
  const lengths = (await page.getAttribute('.wide', 'data-ms')).split(' ').map(Number);
  const timeOf = (frame) => lengths.slice(0, frame).reduce((sum, ms) => sum + ms, 0);
  const animation = await open(t, record('tea.js', 'tea.svg', '--animate'));
  const lapMs = await animation.evaluate(() => document.getAnimations()[0].effect.getTiming().duration);
  const titleMs = lapMs - timeOf(lengths.length);
  assert.ok(titleMs > 2000);
  for (const [rest, step] of steps.entries()) {
    const picture = await pictureAt(t, step);
    for (const lap of [titleMs, titleMs + lapMs]) {
      await animation.evaluate((ms) => {
        for (const each of document.getAnimations()) {
          each.pause();
          each.currentTime = ms;
        }
      }, lap + timeOf(frames[rest]) + 100);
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

const SCREEN_READY = 'section:not([hidden]) svg:visible .on text';

async function assertInView(page, ...locators) {
  const { width, height } = page.viewportSize();
  for (const locator of locators) {
    const box = await locator.boundingBox();
    assert.ok(box.x >= 0 && box.x + box.width <= width, String(locator));
    assert.ok(box.y >= 0 && box.y + box.height <= height, String(locator));
  }
}

test('on a phone the narrow stage has code and queues of 12 px or more', async (t) => {
  const page = await open(t, 'course.html', { ...PHONE, hash: '#lesson=next-tick&step=8' });
  await page.locator(SCREEN_READY).first().waitFor();
  for (const text of ['process.nextTick', 'Microtasks', 'nextTick (1)', 'Macrotasks']) {
    const piece = page.locator(SCREEN_READY, { hasText: text.replace('process.', '') }).first();
    const pixels = await piece.evaluate(
      (node) => parseFloat(getComputedStyle(node).fontSize) * node.getScreenCTM().a,
    );
    assert.ok(pixels >= 12, `${text}: ${pixels} px`);
    await assertInView(page, piece);
  }
  await assertInView(page, button(page, 'Next'));
});

test('on a laptop every lesson has its picture, its buttons and a hint in view', async (t) => {
  const page = await open(t, 'course.html', LAPTOP);
  const links = await page.$$eval('nav li a', (nodes) => nodes.map((node) => node.hash));
  const titles = new Set();
  for (const hash of links) {
    await page.evaluate((to) => void (location.hash = to), hash);
    await page.waitForFunction((to) => location.hash === `${to}&step=0`, hash);
    await page.locator(SCREEN_READY, { hasText: 'Next:' }).waitFor();
    const section = page.locator('section:not([hidden])');
    await assertInView(page, ...['.wide', '[name=next]', '.hint', 'header'].map((part) => section.locator(part)));
    titles.add(await page.title());
  }
  assert.equal(titles.size, fs.readdirSync(LESSONS).length);
});

test('each caption of each lesson is a stop', async (t) => {
  const page = await open(t, 'course.html');
  const shown = await page.$$eval('.stops em', (nodes) => nodes.map((node) => node.textContent));
  for (const name of fs.readdirSync(LESSONS)) {
    const source = fs.readFileSync(path.join(LESSONS, name), 'utf8');
    for (const [, caption] of source.matchAll(/\/\/> (.*)/g)) {
      assert.ok(shown.includes(caption.replace(/ Press .*/, '')), `${name}: ${caption}`);
    }
  }
});

test('while it plays, the words, the slider and the address are never ahead', async (t) => {
  const page = await open(t, 'tea.html');
  const steps = await stepsOf(page);
  const lines = ['script', 'job', 'timer'];
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60000);
  await page.keyboard.press('a');
  for (let stop = 0; stop < 4; await page.clock.runFor(330)) {
    stop = Number(await page.getByRole('slider').inputValue());
    const text = await shownText(page);
    assert.equal(await hashOf(page), `#step=${steps[stop]}`);
    assert.match(text, new RegExp(`[${stop}${stop + 1}]/3|${stop === 4 ? 'exits' : '^$'}`));
    assert.equal((await words(page)).includes(`printed "${lines[stop - 1]}"`), stop % 4 > 0);
    assert.equal(/printed\s+"(\w+)"/.exec(text)?.[1] ?? lines[stop - 1], lines[stop - 1]);
  }
});

test('Contents and then Back give the same step, and the list keeps its place', async (t) => {
  const page = await open(t, 'course.html', { ...PHONE, ...STILL });
  const link = page.getByRole('link', { name: 'nextTick goes first' });
  await link.scrollIntoViewIfNeeded();
  const scrolled = await page.evaluate(() => scrollY);
  await link.click();
  await button(page, 'Next').click();
  const [hash, said] = [await hashOf(page), await words(page)];
  await page.getByRole('link', { name: 'Contents' }).click();
  await link.waitFor();
  assert.ok(scrolled > 0);
  assert.equal(await page.evaluate(() => scrollY), scrolled);
  await page.goBack();
  await button(page, 'Next').waitFor();
  assert.deepEqual([await hashOf(page), await words(page)], [hash, said]);
});

// 1.6 Mbit/s is a megabyte in five seconds. The server holds back all that follows it.
test('the last lesson works before the course has loaded, with a sign until then', async (t) => {
  const whole = fs.readFileSync(path.join(folder, 'course.html'));
  const [start, enough] = [50000, 1000000];
  const server = http.createServer().listen(0, '127.0.0.1');
  const asked = new Promise((resolve) => server.on('request', (_, response) => resolve(response)));
  await new Promise((resolve) => server.on('listening', resolve));
  const page = await browser.newPage(PHONE);
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  t.after(() => page.close().then(() => server.close().closeAllConnections()));
  const address = `http://127.0.0.1:${server.address().port}/`;
  const going = page.goto(`${address}#lesson=which-queue`, { waitUntil: 'commit' });
  const response = await asked;
  response.writeHead(200, { 'content-type': 'text/html' }).write(whole.subarray(0, start));
  await going;
  await page.getByText('Loading…').waitFor();
  response.write(whole.subarray(start, enough));
  await page.locator(SCREEN_READY, { hasText: 'Call stack' }).waitFor();
  await button(page, 'Next').click();
  assert.match(await words(page), /The script/);
  assert.equal(await page.getByText('Loading…').isVisible(), false);
  response.end(whole.subarray(enough));
  await page.waitForLoadState();
  assert.equal(await page.locator('[data-for=narrow-47]').count(), 0);
  assert.deepEqual(requests.map((url) => url.split('#')[0]), [address]);
});

test('Space goes on after a click on Back, but presses a button that Tab has reached', async (t) => {
  const page = await open(t, 'tea.html', { ...STILL, hash: '#step=999' });
  const steps = await stepsOf(page);
  await button(page, 'Back').click();
  await page.keyboard.press('Space');
  assert.equal(await hashOf(page), `#step=${steps[4]}`);
  await button(page, 'Back').focus();
  await page.keyboard.press('Space');
  assert.equal(await hashOf(page), `#step=${steps[3]}`);
});

test('explanations appear as they are reached, and a vote keeps its answer', async (t) => {
  const page = await open(t, 'lecture.html', { ...STILL, hash: '#lesson=4' });
  const text = () => page.locator('section:not([hidden])').innerText();
  await page.locator(SCREEN_READY).first().waitFor();
  assert.doesNotMatch(await text(), /printed|function at once/);
  await page.keyboard.press('Space');
  assert.match(await text(), /function at once/);
  assert.match(await words(page), /Now vote[^]*A .*timer[^]*B .*then/);
  assert.doesNotMatch(await words(page) + await shownText(page), /Next:|✓|\bnext\s+\(\)/);
  await page.reload();
  assert.match(await words(page), /Now vote/);
  await page.mouse.click(200, 500);
  assert.match(await words(page), /It beats the timer/);
});

test('one key gives the whole lecture, and another takes it all back', async (t) => {
  const page = await open(t, 'lecture.html', { ...PHONE, ...STILL });
  const stops = await page.locator('article, .stops > li').count();
  await page.keyboard.press('Space');
  await button(page, 'Next').waitFor();
  for (const [key, end] of [['Space', 'Next'], ['ArrowLeft', 'Back']]) {
    const seen = new Set([await hashOf(page)]);
    for (let press = 1; press < stops; press++) {
      await page.keyboard.press(key);
      seen.add(await hashOf(page));
    }
    assert.equal(seen.size, stops);
    assert.equal(await button(page, end).getAttribute('aria-disabled'), 'true');
  }
});

test('the caret of a syntax error stands under its column', async (t) => {
  const page = await open(t, 'notes.html', { hash: '#lesson=2' });
  const [token, caret] = await page.locator('.note:visible').evaluate(({ firstChild }) =>
    [firstChild.data.indexOf('= 1;'), firstChild.data.indexOf('^')].map((at) => {
      const range = new Range();
      range.setStart(firstChild, at);
      range.setEnd(firstChild, at + 1);
      return Math.round(range.getBoundingClientRect().x);
    }),
  );
  assert.equal(caret, token);
});

test('an unknown lesson is named, above the contents', async (t) => {
  const page = await open(t, 'notes.html', { hash: '#lesson=<b>tea' });
  assert.match(await page.getByRole('alert').innerText(), /no such lesson here: <b>tea/);
  await page.getByRole('link', { name: 'Pouring' }).last().click();
  await page.getByRole('link', { name: 'Contents' }).click();
  await page.getByRole('link', { name: 'Start' }).waitFor();
  assert.equal(await page.getByRole('alert').count(), 0);
});

test('markup in slides and tours stays text', async (t) => {
  const tag = '<img src="x.png" onerror="alert(1)">';
  const notes = `# A ${tag}\n\n${tag}\n\n| ${tag} |\n|-|\n\n![cup](cup.png) [go](javascript:alert(1))
\`\`\`text\n${MARKUP}\n\`\`\`\n\`\`\`js\nDate();\n\`\`\`\n\`\`\`tour\nsay ${MARKUP}\n\`\`\`\n`;
  const page = await open(t, record(write('markup.md', notes), 'slides.html'));
  const slide = await page.locator('article').innerText();
  assert.equal(slide.split(tag).length, 4);
  assert.ok(slide.includes(MARKUP) && slide.includes('[cup]'));
  await page.keyboard.press('Space');
  assert.ok((await words(page)).includes(MARKUP));
  assert.equal(await page.locator('script, img, [href^=javascript]').count(), 1);
});

test('a page has the colours of its theme', async (t) => {
  const page = await open(t, record('tea.js', 'light.html', '--theme', 'light'));
  const ground = await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  assert.equal(ground, 'rgb(255, 255, 255)');
});
