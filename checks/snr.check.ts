import { readdirSync } from 'node:fs';
import { readAudio } from '@noisegrid/corpus';
import { sileroDetector } from '@noisegrid/encoders';
import { detectSpeech, measuredSnr, measureUtterances } from '@noisegrid/noise';
import { describe, expect, test } from 'vitest';
import { data, isThorough } from './data.ts';
import { COURSES, noisesOf, recordingOf, sentencesOf } from './noisy-speech.ts';

// The measure's constants were chosen on other actors.
const sentences = await sentencesOf([17, 18, 19, 20, 21, 22, 23, 24]);
const noises = await noisesOf(await sentencesOf([9, 10, 11, 12]));

const PAUSES = [
  [0.15, 0.4],
  [0.3, 1],
];

/** Each utterance's true SNR and the error of its measure. One that is unknown is infinitely wrong. */
async function errorsUnder(noise, detector) {
  const errors = [];
  for (const [name, course] of Object.entries(COURSES)) {
    for (const pause of PAUSES) {
      const { samples, utterances } = recordingOf({
        sentences,
        noise,
        course,
        pause,
        count: 200,
        seed: `${name} ${pause.join()}`,
      });
      for (const [at, powers] of measureUtterances(samples, await detector(samples), utterances).entries()) {
        const { snr } = utterances[at];
        errors.push({ snr, error: powers.unknown ? Infinity : Math.abs(measuredSnr(powers) - snr) });
      }
    }
  }
  return errors;
}

function accuracyBetween(low, high, all) {
  const errors = all
    .filter(({ snr }) => snr >= low && snr < high)
    .map(({ error }) => error)
    .sort((a, b) => a - b);
  return {
    count: errors.length,
    median: errors[errors.length >> 1],
    within4: errors.filter((error) => error <= 4).length / errors.length,
  };
}

test('clean clips as their makers cut them have a known, high SNR', async () => {
  const snrs = [];
  for (const name of readdirSync(data('ravdess/audio')).filter((_, at) => at % 5 === 0)) {
    const clip = await readAudio(data(`ravdess/audio/${name}`));
    snrs.push(measuredSnr(measureUtterances(clip, detectSpeech(clip), [{ from: 0, to: clip.length }])[0]));
  }
  expect(snrs.filter((snr) => snr > 20).length / snrs.length).toBeGreaterThan(0.97);
});

const detectors = { 'built-in': detectSpeech };
if (isThorough && process.env.NOISEGRID_SILERO)
  detectors.Silero = sileroDetector(process.env.NOISEGRID_SILERO);

describe.each(Object.keys(detectors))('with the %s detector', (detector) => {
  test.for(Object.keys(noises))(
    'the SNR of real speech follows %s noise that steps or drifts',
    async (noise, { annotate }) => {
      const errors = await errorsUnder(noises[noise], detectors[detector]);
      const usual = accuracyBetween(0, 30, errors);
      const low = accuracyBetween(-5, 0, errors);
      await annotate(JSON.stringify({ detector, noise, usual, low }));
      expect(usual.median).toBeLessThanOrEqual(2);
      expect(usual.within4).toBeGreaterThanOrEqual(0.9);
      expect(low.median).toBeLessThanOrEqual(4);
    },
  );
});
