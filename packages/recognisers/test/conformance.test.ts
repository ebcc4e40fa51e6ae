import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { clip } from '../../../fixtures/encoder-inputs.ts';
import { fixture, folderWith, reference } from '../../../fixtures/files.ts';
import { findRecogniser, transcribe, transcriptionSeconds } from '../src/index.ts';
import { RECOGNISERS } from '../src/list.ts';

const expected = reference('recognisers');
const find = (type, settings) =>
  findRecogniser({ model: type, ...settings }, { folder: fixture('recognisers'), device: 'cpu' });
const alone = (samples) => ({ guide: samples, mixtures: [samples] });
const lettersOf = (text) => text.replaceAll(' ', '');
const emptyCache = () => vi.stubEnv('NOISEGRID_CACHE', folderWith());

beforeEach(() => void emptyCache());
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each(RECOGNISERS)('$type', (recogniser) => {
  const { type } = recogniser;

  test.each(Object.keys(expected[type]))(
    "in float32 it writes transformers' text, in %s",
    async (language) => {
      const model = await find(type, { language, precision: 'float32' });
      const heard = await transcribe(model, expected.clips.map(clip).map(alone));
      const texts = heard.map(([cues]) => cues.map(({ text }) => text).join(''));
      expect(texts.map(lettersOf)).toEqual(expected[type][language].map(lettersOf));
    },
  );

  test.each(recogniser.precisions)('in %s, cues do not depend on the rest of the call', async (precision) => {
    const model = structuredClone(await find(type, { precision }));
    const guide = clip(15_000);
    const reversed = guide.toReversed();
    const together = await transcribe(model, [alone(clip(6000)), { guide, mixtures: [guide, reversed] }]);
    emptyCache();
    const [[cues]] = await transcribe(model, [{ guide, mixtures: [reversed] }]);
    expect(together[1][1]).toEqual(cues);
    expect(together[1][0]).not.toEqual(cues);
  });

  test("a long sound's cues are those of its windows, in order and inside it", async () => {
    const model = await find(type);
    const guide = clip(31 * 16_000).fill(0, 27 * 16_000 - 2400, 27 * 16_000 + 2400);
    const [[cues], [first], [second]] = await transcribe(
      model,
      [guide, guide.slice(0, 27 * 16_000), guide.slice(27 * 16_000)].map(alone),
    );
    expect(cues.map(({ text }) => text)).toEqual([...first, ...second].map(({ text }) => text));
    expect(cues[first.length].span.start).toBeCloseTo(27 + second[0].span.start);
    const times = [0, ...cues.flatMap(({ span }) => [span.start, span.end]), 31];
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });

  test('a rerun loads no weights, and a damaged file of the private cache is made again', async () => {
    const model = await find(type);
    const sounds = [alone(clip(6000)), alone(clip(0)), alone(clip(20))];
    const open = vi.spyOn(recogniser, 'open');
    const heard = await transcribe(model, sounds);
    expect(heard[1]).toEqual([[]]);
    expect(await transcribe(model, sounds)).toEqual(heard);
    expect(open).toHaveBeenCalledTimes(1);

    const folder = join(process.env.NOISEGRID_CACHE, 'transcripts', model.key);
    expect(process.platform === 'win32' || (statSync(folder).mode & 0o777) === 0o700).toBe(true);
    for (const file of readdirSync(folder)) writeFileSync(join(folder, file), '[{"text"');
    expect(await transcribe(model, sounds)).toEqual(heard);
    expect(open).toHaveBeenCalledTimes(2);
  });

  test('the key follows the language and precision, and the estimate the work', async () => {
    const settings = [{ language: 'de' }, ...recogniser.precisions.map((precision) => ({ precision }))];
    const models = await Promise.all(settings.map((setting) => find(type, setting)));
    expect(new Set(models.map(({ key }) => key)).size).toBe(settings.length);
    const estimate = (seconds, mixtures) => transcriptionSeconds(models[0], [seconds], mixtures);
    expect(estimate(300, 1)).toBeGreaterThan(estimate(3, 1));
    expect(estimate(3, 5)).toBeGreaterThan(estimate(3, 1));
  });
});
