import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { smallStudy, succeed } from '../apps/bench/test/cli.ts';
import { folderWith, readCsv } from '../fixtures/files.ts';

const LABEL = '<script>=1+1';
let browser;
let study;

beforeAll(async () => {
  const executablePath =
    process.env.CHROMIUM ??
    execFileSync('sh', ['-c', 'command -v chromium || command -v google-chrome'], {
      encoding: 'utf8',
    }).trim();
  browser = await chromium.launch({ executablePath });
  study = await smallStudy(400, 8);
  const table = join(dirname(study), 'utterances.csv');
  writeFileSync(table, readFileSync(table, 'utf8').replaceAll(',conflict,', `,${LABEL},`));
});
afterAll(() => browser.close());

/** Runs a command and opens its page, which must make no request and log no error. */
async function open(args, name = 'report.html') {
  const out = folderWith();
  await succeed([...args, '--out', out]);
  const [page, faults] = [await browser.newPage({ offline: true }), []];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  onTestFinished(() => expect(faults).toEqual([]));
  await page.goto(pathToFileURL(join(out, name)).href);
  await page.waitForSelector('figure svg');
  return { page, out };
}

test('the controls, the pointer and the keys show the numbers of results.csv, and a figure is saved as SVG', async () => {
  const { page, out } = await open(['sweep', study, '--models', 'text,audio,face,late,adaptive']);
  expect(await page.locator('h2').first().textContent()).toBe('Findings');
  for (const [name, label] of Object.entries({ model: 'adaptive', training: 'mixed', faces: 'speaker' }))
    await page.selectOption(`[name=${name}]`, { label });

  const map = page.locator('#maps svg').first();
  await map.focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  const row = readCsv(join(out, 'results.csv')).find(
    ({ model, training, wer, snr, face }) =>
      [model, training, wer, snr, face].join() === 'adaptive,mixed,0.2,20,speaker',
  );
  const shown =
    /WER 0.2, noise added at 20 dB, only the speaker's face: macro-F1 (\S+) \((\S+) to ([\d.]+)/.exec(
      await page.locator('#cell').textContent(),
    );
  expect(shown.slice(1)).toEqual(
    [row.macro_f1, row.macro_f1_low, row.macro_f1_high].map((value) => Number(value).toFixed(3)),
  );
  const counts = (await page.locator('#cell td').allTextContents()).filter((_, at) => at % 4 < 3).map(Number);
  expect([counts.reduce((a, b) => a + b), (counts[0] + counts[4] + counts[8]) / 400]).toEqual([
    400,
    expect.closeTo(Number(row.accuracy), 5),
  ]);
  await map.locator('[aria-label=rect] rect').last().hover();
  expect(await page.locator('#cell').textContent()).toMatch(/WER 0.4, noise added at 0 dB/);

  const findings = () => page.locator('[data-floor]:visible').first().textContent();
  expect(await findings()).toMatch(/80% of the margin/);
  await page.selectOption('[name=tolerance]', { index: 5 });
  expect(await findings()).toMatch(/50% of the margin/);
  await page.selectOption('[name=metric]', { label: `F1 of ${LABEL}` });
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.locator('#curves button').first().click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(
    /^<svg[^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"[^]*F1 of &lt;script&gt;=1\+1 against WER[^]*synthetic data/,
  );
});

test.each([
  ['one modality', ['--models', 'text'], 2],
  ['two modalities', ['--models', 'audio,face,early:audio+face'], 4],
  ['one cell', ['--models', 'text', '--wer', '0.1'], 2],
  ['finer face levels', ['--models', 'face', '--face', '0:1:0.25'], 3],
])('a run of %s draws', async (_, flags, figures) => {
  const { page } = await open(['sweep', study, '--training', 'clean', ...flags]);
  expect([await page.locator('figure').count(), await page.locator('main').innerText()]).toEqual([
    figures,
    expect.not.stringMatching(/NaN|undefined|Infinity/),
  ]);
});

test("the audit's and the profile's pages draw", async () => {
  const audit = await open(['audit', study], 'audit.html');
  expect([await audit.page.locator('figure').count(), await audit.page.locator('main').innerText()]).toEqual([
    4,
    expect.stringContaining(LABEL),
  ]);
  const profile = await open(
    ['profile', '--models', 'late', '--widths', '8,8,0', '--time', '5', '--engine', 'onnx'],
    'profile.html',
  );
  expect(await profile.page.locator('figure').count()).toBe(6);
});
