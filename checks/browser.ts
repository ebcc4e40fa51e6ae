import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { succeed } from '../apps/bench/test/cli.ts';
import { csv, folderWith } from '../fixtures/files.ts';

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

/** Starts Chromium for a file's tests. Returns a function that opens a page, which must make no request and log no error. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    const search = ['-c', 'command -v chromium || command -v google-chrome'];
    const executablePath = process.env.CHROMIUM ?? execFileSync('sh', search, { encoding: 'utf8' }).trim();
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  return async (file, options = {}) => {
    const page = await browser.newPage({ offline: true, ...options });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    onTestFinished(() => expect(faults).toEqual([]));
    await page.goto(pathToFileURL(file).href);
    await page.waitForSelector('figure svg');
    return page;
  };
}

/** Runs a command, and returns the folder of its outputs. */
export async function outputOf(args) {
  const out = folderWith();
  await succeed([...args, '--out', out, '--workers', '1']);
  return out;
}

/** Sets the explorer's menus, by their names. */
export async function choose(page, choices) {
  for (const [name, label] of Object.entries(choices)) await page.selectOption(`[name=${name}]`, { label });
}

export async function typeLevel(page, name, text) {
  await page.fill(`[name=${name}]`, text);
  await page.press(`[name=${name}]`, 'Enter');
}

export async function save(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

export const rowsOf = (table) =>
  table
    .locator('tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** A study of text alone, in which class c has `60 + 6 c` utterances and a word of its own. */
export function textStudy(classes) {
  const rows = classes.flatMap((label, place) =>
    Array.from({ length: 60 + 6 * place }, (_, row) => {
      const word = row % 5 === 0 ? 'thing' : `topic${'abcdefgh'[place]}`;
      return [row % 6, label, `we ${['put', 'move', 'try', 'see'][row % 4]} the ${word} here`];
    }),
  );
  const study = {
    corpus: { utterances: 'talk.csv' },
    folds: { count: 2, scripted: true },
    fit: { epochs: 3, batch: 32 },
  };
  const files = { 'talk.csv': csv('group,label,text', ...rows), 'study.yaml': JSON.stringify(study) };
  return `${folderWith(files)}/study.yaml`;
}
