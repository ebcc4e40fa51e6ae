import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { smallStudy, succeed, summaryOf } from '../apps/bench/test/cli.ts';
import { folderWith, readCsv } from '../fixtures/files.ts';
import { choose, outputOf, PHONE, rowsOf, save, typeLevel, useBrowser } from './browser.ts';

const LABEL = '<script>=1+1';
const open = useBrowser();
let study;
let run;
let report;

beforeAll(async () => {
  study = await smallStudy(400, 8);
  const table = join(dirname(study), 'utterances.csv');
  writeFileSync(table, readFileSync(table, 'utf8').replaceAll(',conflict,', `,${LABEL},`));
  run = await outputOf([
    'sweep',
    study,
    '--models',
    'text,audio,face,early,late,adaptive,linear',
    '--tolerance',
    '0.7',
  ]);
  report = join(run, 'report.html');
});

const rounded = (text) => Number(text).toFixed(3);
/** The column of one end of a score's interval. */
const endOf = (column, end) => column.replace(/^(macro_)?f1/, `$&_${end}`);
const scoreOf = (row, column = 'macro_f1') =>
  `${rounded(row[column])} (${rounded(row[endOf(column, 'low')])} to ${rounded(row[endOf(column, 'high')])})`;
const resultsOf = (folder, wanted) =>
  readCsv(join(folder, 'results.csv')).filter((row) =>
    Object.entries(wanted).every(([column, value]) => row[column] === value),
  );
const levelsOf = async (page) => [await page.inputValue('[name=wer]'), await page.inputValue('[name=snr]')];

/** Types each row's levels, and returns what the readout then says. */
function readCells(page, rows) {
  return page.evaluate(
    (cells) =>
      cells.map((cell) => {
        for (const input of document.querySelectorAll('#position input')) {
          input.value = cell[input.name];
          input.dispatchEvent(new Event('change', { bubbles: true }));
        }
        const [score, safety] = document.querySelectorAll('#cell p');
        const counts = [...document.querySelectorAll('#cell tbody tr')].map((row) =>
          [...row.cells].slice(1, -1).map((count) => Number(count.textContent)),
        );
        return { score: score.textContent, isSafe: safety.textContent.startsWith('Safe'), counts };
      }),
    rows,
  );
}

test('the verdict is all on the first screen, and its model is the first choice', async () => {
  const page = await open(report, { viewport: { width: 1280, height: 720 } });
  const { y, height } = await page.locator('.verdict:visible').boundingBox();
  expect(y + height).toBeLessThan(720);
  const { model, training } = summaryOf(run).verdict;
  expect(await page.inputValue('[name=model]')).toBe(model);
  expect(await page.inputValue('[name=training]')).toBe(training);
  expect(await page.locator('main').innerText()).not.toMatch(/\bholds?\b/);
});

test('every cell of the readout is that of results.csv, rounded once, in every metric', async () => {
  const page = await open(report);
  const { analysis, corpus } = summaryOf(run);
  const columns = ['macro_f1', 'accuracy', ...corpus.classes.map((name) => `f1_${name}`)];
  const metrics = await page.locator('[name=metric] option').allTextContents();
  const safety = new Set();
  for (const face of ['both', 'listener']) {
    await choose(page, { model: 'linear', training: 'mixed', faces: face });
    const rows = resultsOf(run, { model: 'linear', training: 'mixed', face });
    expect(rows).toHaveLength(20);
    for (const [metric, column] of columns.entries()) {
      await choose(page, { metric: metrics[metric] });
      for (const [place, { score, isSafe, counts }] of (await readCells(page, rows)).entries()) {
        const row = rows[place];
        expect(counts.flat().reduce((a, b) => a + b)).toBe(400);
        expect((counts[0][0] + counts[1][1] + counts[2][2]) / 400).toBeCloseTo(Number(row.accuracy), 5);
        expect(score).toContain(`${metrics[metric]} ${rounded(row[column])} (`);
        // results.csv has no interval for accuracy.
        if (column === 'accuracy') continue;
        expect(score).toBe(`${metrics[metric]} ${scoreOf(row, column)}`);
        expect(isSafe).toBe(Number(row[endOf(column, 'low')]) >= analysis.floors[metric]);
        safety.add(isSafe);
      }
    }
  }
  expect(safety.size).toBe(2);
});

test('the table of limits follows the model, training, faces, metric and tolerance', async () => {
  const page = await open(report);
  const { analysis } = summaryOf(run);
  let crossings = 0;
  for (const [metric, label, column] of [
    [0, 'Macro-F1', 'macro_f1'],
    [2, `F1 of ${LABEL}`, `f1_${LABEL}`],
  ]) {
    for (const face of ['both', 'neither']) {
      await choose(page, { model: 'linear', training: 'clean', faces: face, metric: label });
      const floor = analysis.floors[metric];
      const curve = resultsOf(run, { model: 'linear', training: 'clean', wer: '0', face });
      const under = curve.findIndex((row) => Number(row[column]) < floor);
      const rows = await rowsOf(page.locator('#limits tbody'));
      const shown = rows.find(([model]) => model === 'linear');
      expect(shown[1]).toContain(`${rounded(curve[0][column])} (`);
      expect(await page.locator('#curves').textContent()).toContain(`floor, ${floor.toFixed(3)}`);
      expect(shown[5].startsWith('beyond')).toBe(under < 0);
      expect(shown[5].startsWith('starts under')).toBe(under === 0);
      if (under <= 0) continue;
      const [before, after] = curve
        .slice(under - 1)
        .map((row) => ({ x: +row.measured_snr, y: +row[column] }));
      const limit = before.x + ((after.x - before.x) * (before.y - floor)) / (before.y - after.y);
      expect(shown[5]).toBe(`${limit.toFixed(1)} dB`);
      crossings++;
    }
  }
  expect(crossings).toBeGreaterThan(0);
  const before = await page.locator('#limits').textContent();
  await choose(page, { tolerance: '50%' });
  expect(await page.locator('#limits').textContent()).not.toBe(before);
});

test('a cell stays when the mouse moves, the model changes or the page reloads', async () => {
  const page = await open(report);
  // Hatching lies over some cells, so Playwright must not wait for them to be uncovered.
  const cells = page.locator('#map [aria-description=scores] rect');
  await cells.nth(7).click({ force: true });
  await cells.last().hover({ force: true });
  expect(await levelsOf(page)).toEqual(['0.2', '20']);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowLeft');
  expect(await levelsOf(page)).toEqual(['0.1', '10']);
  await typeLevel(page, 'wer', '0.33');
  await typeLevel(page, 'snr', 'loud');
  await choose(page, { model: 'late', training: 'clean', faces: 'speaker' });
  await page.reload();
  const [row] = resultsOf(run, { model: 'late', training: 'clean', wer: '0.3', snr: '10', face: 'speaker' });
  expect(await page.locator('#cell .score').textContent()).toBe(`Macro-F1 ${scoreOf(row)}`);
  expect(page.url()).toMatch(/#model=late.*wer=0.3&snr=10$/);
});

test('on a phone a tap chooses its cell, the readout is in view and the text keeps its size', async () => {
  const page = await open(report, PHONE);
  await page.locator('#map svg').evaluate((svg) => svg.scrollIntoView());
  await page.locator('#map [aria-description=scores] rect').nth(13).tap({ force: true });
  expect(await levelsOf(page)).toEqual(['0.3', '10']);
  const { y, height } = await page.locator('#cell .score').boundingBox();
  expect(y + height).toBeLessThan(PHONE.viewport.height);
  const scales = await page
    .locator('figure svg')
    .evaluateAll((all) => all.map((svg) => svg.getScreenCTM().a));
  expect(Math.min(...scales)).toBeGreaterThan(0.99);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test('a saved figure stands alone, is light even in dark mode, and has a name of its own', async () => {
  const page = await open(report, { colorScheme: 'dark' });
  const background = await page.locator('#map svg').evaluate((svg) => getComputedStyle(svg).backgroundColor);
  expect(background).toBe('rgb(22, 25, 29)');
  const button = page.locator('#curves button').nth(1);
  await choose(page, { model: 'late', training: 'clean', metric: `F1 of ${LABEL}` });
  const { name, text } = await save(page, button);
  expect(text).toMatch(
    /^<svg[^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"[^>]*background: rgb\(255, 255, 255\)/,
  );
  const words = text.replaceAll(/<[^>]*>/g, ' ').replaceAll(/\s+/g, ' ');
  for (const part of [
    'F1 of &lt;script&gt;=1+1 against SNR',
    '95% interval of late',
    'floor, 0.',
    'speech over all noise',
    'Added noise: babble',
    'Synthetic data',
  ])
    expect(words).toContain(part);

  const names = new Set([name]);
  for (const change of [
    { training: 'mixed' },
    { faces: 'neither' },
    { model: 'early' },
    { tolerance: '50%' },
  ]) {
    await choose(page, change);
    names.add((await save(page, button)).name);
  }
  expect(names.size).toBe(5);
});

test("a recogniser's path goes through the cells of its WER and SNR, with its name", async () => {
  const copy = folderWith();
  cpSync(run, copy, { recursive: true });
  const summary = summaryOf(copy);
  summary.recognisers = [
    { name: 'listener-1', snr: 10, wer: 0.3, scores: [] },
    { name: 'listener-1', snr: null, wer: 0.1, scores: [] },
  ];
  writeFileSync(join(copy, 'summary.json'), JSON.stringify(summary));
  await succeed(['report', copy]);
  const page = await open(join(copy, 'report.html'));
  const levels = [];
  for (const point of await page.locator('#map [aria-description=recogniser] circle').all()) {
    await point.click();
    levels.push(await levelsOf(page));
  }
  expect(levels).toEqual([
    ['0.1', 'clean'],
    ['0.3', '10'],
  ]);
  expect(await page.locator('#map [aria-label=text]').textContent()).toBe('listener-1');
});

test('a thinned grid offers only its own cells, and they are those of results.csv', async () => {
  const fine = await outputOf([
    'sweep',
    study,
    '--models',
    'linear:text',
    '--training',
    'clean',
    '--wer',
    '0:1:0.005',
  ]);
  const page = await open(join(fine, 'report.html'));
  const offered = await page.locator('#wer-levels option').allTextContents();
  const rows = resultsOf(fine, {}).filter(({ wer }) => offered.includes(wer));
  expect(rows).toHaveLength(102);
  const scores = (await readCells(page, rows)).map(({ score }) => score);
  expect(scores).toEqual(rows.map((row) => `Macro-F1 ${scoreOf(row)}`));
  await typeLevel(page, 'wer', '0.214');
  expect(await page.inputValue('[name=wer]')).toBe('0.21');
});

test.each([
  ['one modality', ['--models', 'text'], 2],
  ['two modalities', ['--models', 'audio,face,early:audio+face'], 3],
  ['one cell', ['--models', 'text', '--wer', '0.1'], 2],
  ['finer face levels', ['--models', 'face', '--face', '0:1:0.25'], 3],
])('a run of %s draws', async (_, flags, figures) => {
  const page = await open(
    join(await outputOf(['sweep', study, '--training', 'clean', ...flags]), 'report.html'),
  );
  expect(await page.locator('figure').count()).toBe(figures);
  expect(await page.locator('main').innerText()).not.toMatch(/NaN|undefined|Infinity/);
});

test("the audit's page draws, and a label stays text", async () => {
  const page = await open(join(await outputOf(['audit', study]), 'audit.html'));
  expect(await page.locator('figure').count()).toBe(4);
  expect(await page.locator('main').innerText()).toContain(LABEL);
});
