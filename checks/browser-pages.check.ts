import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, succeed } from '../apps/bench/test/cli.ts';
import { folderWith, readCsv } from '../fixtures/files.ts';
import { outputOf, PHONE, rowsOf, save, textStudy, useBrowser } from './browser.ts';

const EIGHT = [
  'agreement',
  'conflict',
  'confusion',
  'explanation',
  'off-task',
  'planning',
  'question',
  '=sum',
];
/** In pixels: A4 less its margins. */
const SHEET = { width: 718, height: 1047 };
const open = useBrowser();

test('with eight classes, no column is lost on paper and a phone keeps the names of the rows in view', async () => {
  const run = await outputOf([
    'sweep',
    textStudy(EIGHT),
    '--models',
    'text,linear:text',
    '--wer',
    '0:0.4:0.2',
  ]);
  const page = await open(join(run, 'report.html'), { viewport: SHEET });
  await page.emulateMedia({ media: 'print' });
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(SHEET.width);
  expect(await page.locator('#cell th').allInnerTexts()).toEqual(expect.arrayContaining([...EIGHT, 'F1']));
  expect(await page.locator('main').innerText()).toMatch(/text − linear:text|linear:text − text/);
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  expect(await page.locator('#cell table').count()).toBe(1);

  const phone = await open(join(run, 'report.html'), PHONE);
  await phone.locator('#cell .table').evaluate((frame) => frame.scrollTo(frame.scrollWidth, 0));
  for (const cell of [phone.locator('#cell td').first(), phone.locator('#cell td').last()]) {
    const { x, width } = await cell.boundingBox();
    expect(x).toBeGreaterThan(0);
    expect(x + width).toBeLessThan(PHONE.viewport.width);
  }
});

test("paper's page says what it found and left out, draws every class and saves its tables", async () => {
  const out = await outputOf(['paper', textStudy(EIGHT), '--no-pretrained']);
  const page = await open(join(out, 'report.html'));
  const [found, leftOut] = await page.locator('h2 + ul').allInnerTexts();
  const [tfidf] = readCsv(join(out, 'table-4.csv'));
  expect(found).toContain(
    `only tfidf was scored, so nothing was ranked: ${Number(tfidf.macro_f1).toFixed(3)}`,
  );
  expect(leftOut).toMatch(/pretrained text features[^]*Figure 3: .*no audio/);

  const byClass = page.locator('svg[aria-label*="by class"]');
  expect(await byClass.locator('[aria-label=line] > path').count()).toBe(8);
  const { name, text } = await save(page, page.getByLabel('Save as CSV: Table 1'));
  expect(name).toBe('table-1-classes.csv');
  expect(text).toBe(`\uFEFF${read(out, 'table-1.csv')}`);
  expect(text).toContain("'=sum");
});

test("profile's page names the kind of work, and an op keeps its colour", async () => {
  const out = folderWith();
  const flags = ['--models', 'late,tensor,linear', '--widths', '8,8,0', '--time', '5', '--engine', 'onnx'];
  await succeed(['profile', ...flags, '--out', out]);
  const page = await open(join(out, 'profile.html'));
  const works = (await rowsOf(page.locator('tbody'))).map(([model, work]) => `${model}: ${work}`);
  expect(works).toEqual(expect.arrayContaining(['late: a training step', 'linear: a whole fit']));

  const charts = page.locator('svg[aria-label*="time by op"]');
  expect(await charts.count()).toBe(3);
  const keys = await charts
    .locator('g:last-child > line')
    .evaluateAll((lines) =>
      lines.map((line) => [line.previousSibling.textContent, line.getAttribute('stroke')]),
    );
  const ops = new Set(keys.map(([op]) => op));
  expect(keys.length).toBeGreaterThan(ops.size);
  expect(new Set(keys.map(String)).size).toBe(ops.size);
  expect(new Set(keys.map(([, colour]) => colour)).size).toBe(ops.size);
});
