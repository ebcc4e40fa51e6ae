import { encodeWav, groupBy } from '@noisegrid/corpus';
import { analyser } from '@noisegrid/metrics';
import { Random } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { joined, silence, tone } from '../../../fixtures/files.ts';
import { conditionsTable } from '../src/folder/limit-tables.ts';
import { goalsOf } from '../src/index.ts';
import { plan, run, talk } from './corpora.ts';

const analysisOf = (finished) => analyser(finished)(finished.summary.study);

test("the default WER axis replays the corpus's recogniser, and passes through its real score", async () => {
  const rows = talk().map((row, place) => ({
    ...row,
    asr: row.text.replace(place % 3 ? /loop/ : /no|yes/, 'uh'),
  }));
  const finished = await run(rows, { models: 'linear:text' });
  const { summary, results } = finished;
  const [{ measuredWer, score, loss, safe }] = analysisOf(finished).conditions;
  const real = summary.levels.wer.findIndex(({ measured }) => measured === measuredWer);
  expect([summary.study.noise.text, summary.levels.wer.length, summary.otherErrors]).toEqual([
    'replay',
    102,
    undefined,
  ]);
  expect(results[0].surface.values[real]).toBe(score.value);
  expect([loss.value, safe]).toEqual([results[0].surface.values[0] - score.value, false]);
  expect(summary.levels.wer.at(-1).measured).toBeCloseTo(1, 1);
});

test("with no recogniser, the limit under the paper's errors is given too, as a sweep of them would give it", async () => {
  const settings = { models: 'linear:text', grid: { wer: '0:1:0.1' } };
  const both = analysisOf(await run(talk(), settings));
  const paper = analysisOf(await run(talk(), { ...settings, noise: { text: 'paper' } }));
  expect(both.otherLimits[0].limit.at).toBeCloseTo(paper.models[0].lines[0].limit.at, 2);
  expect(both.otherLimits[0].limit.at).not.toBeCloseTo(both.models[0].lines[0].limit.at, 1);
  expect(paper.otherLimits).toEqual([]);
});

/** Conflict is a high tone and the rest a low one, with six long recordings or a clip for each row. */
function spoken(asRecordings) {
  const random = new Random('spoken');
  const soundOf = ({ label }) =>
    joined(silence(0.05), tone(0.15, 0.1, (label === 'other' ? 150 : 2000) * random.uniform(1, 1.2)));
  const rows = talk(72);
  if (!asRecordings) {
    const files = Object.fromEntries(rows.map((row) => [`${row.id}.wav`, encodeWav(soundOf(row))]));
    return { rows: rows.map((row) => ({ ...row, audio: `${row.id}.wav` })), files };
  }
  const recordings = groupBy(rows, ({ group }) => group);
  const files = Object.fromEntries(
    Array.from(recordings, ([group, members]) => [
      `${group}.wav`,
      encodeWav(joined(...members.map(soundOf))),
    ]),
  );
  const timed = rows.map((row, place) => {
    const start = 0.2 * Math.floor(place / 6);
    return { ...row, audio: `${row.group}.wav`, start: start.toFixed(1), end: (start + 0.2).toFixed(1) };
  });
  return { rows: timed, files };
}

const AUDIO = {
  noise: { audio: 'white' },
  fit: { standardise: 'corpus' },
  grid: { wer: 0, snr: 'clean,-40' },
};

test.each([false, true])(
  'every model is scored in every condition (long recordings: %s)',
  async (asRecordings) => {
    const { rows, files } = spoken(asRecordings);
    const conditions = {
      same: { room: 0, clip: 0 },
      muffled: { band: [6000, 8000] },
      hall: { room: 0.3, snr: ['clean', -40] },
    };
    const finished = await run(
      rows,
      { ...AUDIO, conditions, models: ['linear:text', 'linear:audio'] },
      files,
    );
    const analysis = analysisOf(finished);
    const lossesOf = (name) =>
      analysis.conditions.filter(({ model }) => model === name).map(({ loss }) => loss.value);
    expect(lossesOf('linear:text')).toEqual([0, 0, 0, 0]);
    const [same, muffled, , drowned] = lossesOf('linear:audio');
    expect([same, muffled > 0.2, drowned > 0.3]).toEqual([0, true, true]);
    expect(analysis.paths.map(({ limit }) => limit.at === 'never')).toEqual([true, false]);
    expect(conditionsTable(finished.summary, analysis).split('\n').slice(0, 2)).toEqual([
      'condition,snr,model,training,measured_wer,measured_snr,tracked,n,macro_f1,macro_f1_low,macro_f1_high,loss,loss_low,loss_high,safe',
      expect.stringMatching(/^same,Inf,linear:text,clean,0,.*,72,.*,0,0,0,1$/),
    ]);
  },
);

test('other test noise trains no clean model again, and trains a mixed one', async () => {
  const { rows, files } = spoken(false);
  async function fitsUnder(noise, training) {
    const planned = await plan(rows, { ...AUDIO, noise, training, models: ['linear', 'early'] }, files);
    return planned.scheduler.pending(goalsOf(planned)).flatMap(({ key, fits }) => (fits ? key : []));
  }
  const noises = [{ audio: 'white' }, { audio: 'pink', text: 'paper' }];
  const clean = await fitsUnder(noises[0], 'clean');
  expect([clean.length, await fitsUnder(noises[1], 'clean')]).toEqual([20, clean]);
  const mixed = await fitsUnder(noises[0], 'mixed');
  expect((await fitsUnder(noises[1], 'mixed')).filter((key) => mixed.includes(key))).toEqual([]);
});

test.each([
  [{ room: 'speech.wav' }, /speech.wav: it does not die away/],
  [{ room: 'gone.wav' }, /gone.wav: no such file/],
  [{ snr: 'loud' }, /conditions.mine: The snr axis has the level "loud"/],
  [{ band: [3400, 300] }, /conditions.mine.band: expected \[low, high\]/],
  [{ asr: 'asr', snr: 5 }, /needs what "asr" heard at 5 dB.*corrupt --condition mine/],
])('the condition %j says what is wrong', async (mine, message) => {
  const { rows, files } = spoken(true);
  const heard = rows.map((row) => ({ ...row, asr: row.text }));
  const given = { ...files, 'speech.wav': encodeWav(tone(2)) };
  await expect(plan(heard, { ...AUDIO, conditions: { mine } }, given)).rejects.toThrow(message);
});
