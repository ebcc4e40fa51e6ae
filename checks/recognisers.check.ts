import { normaliseWords, readAudio } from '@noisegrid/corpus';
import { countWordErrors, mix, poolWordErrors, wordErrorRate } from '@noisegrid/noise';
import { findRecogniser, openListener, transcribe } from '@noisegrid/recognisers';
import { expect, test } from 'vitest';
import { reference } from '../fixtures/files.ts';
import { data, isThorough } from './data.ts';

const { clips, texts } = reference('recognisers-hub');

const WHISPERS = isThorough ? ['whisper-tiny', 'whisper-base'] : ['whisper-tiny'];

async function hear(name, precision) {
  const model = await findRecogniser({ model: name, precision }, { folder: '.', device: 'cpu' });
  const sounds = [];
  for (const clip of clips) {
    const guide = await readAudio(data(`ravdess/audio/${clip}`));
    sounds.push({ guide, mixtures: [guide] });
  }
  return (await transcribe(model, sounds)).map(([cues]) => cues.map(({ text }) => text).join(' '));
}

/** The fifth field of a clip's name says which of the two sentences it holds. */
const saidIn = (clip) =>
  `${clip.split('-')[4] === '01' ? 'kids are talking' : 'dogs are sitting'} by the door`;

const werOf = (heard) =>
  wordErrorRate(
    poolWordErrors(
      heard.map((text, row) => countWordErrors(saidIn(clips[row]).split(' '), normaliseWords(text))),
    ),
  );

test.each(['wav2vec', ...WHISPERS])(
  "%s in float32 writes transformers' text for 19 in 20 clean clips",
  async (name) => {
    const same = (await hear(name, 'float32')).filter((text, row) => text === texts[name][row]);
    console.log(`${name}: ${same.length} of ${clips.length} clips`);
    expect(same.length / clips.length).toBeGreaterThanOrEqual(0.95);
  },
);

test.each(WHISPERS)("%s in 8 bits keeps transformers' WER within 0.02", async (name) => {
  const wer = werOf(await hear(name, 'int8'));
  console.log(`${name}: WER ${wer} in 8 bits, ${werOf(texts[name])} by transformers`);
  expect(Math.abs(wer - werOf(texts[name]))).toBeLessThanOrEqual(0.02);
});

test.each(['int8', 'float32'])(
  'in %s, the levels of a clip are heard together as they are alone',
  async (precision) => {
    const model = await findRecogniser({ model: 'whisper-tiny', precision }, { folder: '.', device: 'cpu' });
    const guide = await readAudio(data(`ravdess/audio/${clips[0]}`));
    const noise = await readAudio(data('noise/coffee-shop_16k.wav'));
    const windows = [0.02, 0.05, 0.1, 0.2, 0.5].map((gain) => mix(guide, noise, gain));
    const listener = await openListener(model);
    const together = await listener.hear(windows);
    for (const [row, window] of windows.entries())
      expect(await listener.hear([window])).toEqual([together[row]]);
    expect(together[0]).not.toEqual(together.at(-1));
    await listener.dispose();
  },
);
