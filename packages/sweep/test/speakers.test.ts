import { encodeWav } from '@noisegrid/corpus';
import { Random } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { csv, joined, silence, tone } from '../../../fixtures/files.ts';
import { run, talk } from './corpora.ts';

/** Twelve speakers whose one feature shows the label. `offsetOf` and `shareOf` give each one's level and share of conflict. */
async function sweepOf({ offsetOf, shareOf }, fit = {}) {
  const random = new Random('speakers');
  const rows = Array.from({ length: 480 }, (_, row) => {
    const speaker = row % 12;
    const label = random.uniform() < shareOf(speaker) ? 'conflict' : 'other';
    return { id: `u${row}`, group: `g${speaker >> 1}`, speaker: `s${speaker}`, label };
  });
  const feature = ({ label }, row) => offsetOf(row % 12) + 3 * (label === 'conflict') + random.normal();
  const files = { 'f.csv': csv('id,a', ...rows.map((row, place) => [row.id, feature(row, place)])) };
  const settings = {
    corpus: { faces: { speaker: 'f.csv' } },
    models: 'linear:face',
    grid: { face: 'both' },
    fit,
  };
  const { summary, results } = await run(rows, settings, files);
  return { within: summary.features.face.withinSpeakers, score: results[0].surface.values[0] };
}

test('speakers who differ in their level are standardised apart, which helps', async () => {
  const corpus = { offsetOf: (speaker) => 2 * (speaker % 5), shareOf: () => 0.4 };
  const chosen = await sweepOf(corpus);
  expect(chosen.within).toBe(1);
  expect(chosen.score).toBeGreaterThan(0.15 + (await sweepOf(corpus, { standardise: 'corpus' })).score);
});

test('speakers who differ in their class mix are not, since that would erase it', async () => {
  const corpus = { offsetOf: () => 0, shareOf: (speaker) => (speaker % 2 ? 0.95 : 0.05) };
  const chosen = await sweepOf(corpus);
  expect(chosen.within).toBe(0);
  expect(chosen.score).toBeGreaterThan(0.15 + (await sweepOf(corpus, { standardise: 'speaker' })).score);
});

test('noise alone scores at chance within speakers, under any training', async () => {
  const random = new Random('drowned');
  const rows = talk(120).map(({ id, group, label }) => ({ id, group, label, audio: `${id}.wav` }));
  const clip = ({ label }) =>
    encodeWav(joined(tone(0.15, label === 'other' ? 0.03 : 0.2, random.uniform(150, 300)), silence(0.05)));
  const settings = {
    models: 'linear:audio',
    training: ['clean', 'mixed', 'matched'],
    grid: { snr: 'clean,-60' },
    noise: { audio: 'white' },
    fit: { standardise: 'speaker' },
  };
  const { results } = await run(
    rows,
    settings,
    Object.fromEntries(rows.map((row) => [row.audio, clip(row)])),
  );
  for (const { surface } of results) {
    expect(surface.values[0]).toBeGreaterThan(0.9);
    expect(surface.values[1]).toBeLessThan(0.6);
  }
});
