import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAudio } from '@noisegrid/corpus';
import { powerOf } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { succeed } from '../apps/bench/test/cli.ts';
import { csv, folderWith, readCsv } from '../fixtures/files.ts';
import { data } from './data.ts';

test("transcribe gives a real meeting's rows their words, as well as faster-whisper does", async () => {
  const cwd = folderWith();
  await succeed(['init', data('conversation'), '--out', 'meeting.yaml'], { cwd });
  const { stdout } = await succeed(['transcribe', 'meeting.yaml', '--asr', 'whisper-base', '--out', 'run'], {
    cwd,
  });
  const wer = Number(/WER against your transcripts is (0\.\d+)/.exec(stdout)[1]);
  expect(wer).toBeLessThan(0.45);

  const study = join(cwd, 'meeting.yaml');
  writeFileSync(
    study,
    readFileSync(study, 'utf8').replace('corpus:\n', 'corpus:\n  asr: { base: run/whisper-base.csv }\n'),
  );
  await succeed(['audit', 'meeting.yaml', '--out', 'run'], { cwd });
  const [audited] = JSON.parse(readFileSync(join(cwd, 'run/audit.json'), 'utf8')).overall.wordErrors;
  expect(audited.wer).toBeCloseTo(wer, 2);
});

test('corrupt writes the sound of a real room: as long, about as loud, and another', async () => {
  const clips = readCsv(data('ravdess/utterances.csv')).slice(0, 12);
  const rows = clips.map(({ id, speaker, label, audio }) => [id, speaker, label, data(`ravdess/${audio}`)]);
  const study = {
    corpus: { utterances: 'talk.csv' },
    conditions: { office: { room: data('rooms/office.wav') } },
  };
  const cwd = folderWith({
    'talk.csv': csv('id,group,label,audio', ...rows),
    'study.yaml': JSON.stringify(study),
  });
  await succeed(['corrupt', 'study.yaml', '--condition', 'office', '--out', 'office'], { cwd });
  for (const [place, { audio }] of readCsv(join(cwd, 'office/utterances.csv')).entries()) {
    const dry = await readAudio(rows[place][3]);
    const wet = await readAudio(join(cwd, 'office', audio));
    expect(wet).toHaveLength(dry.length);
    expect(Math.abs(10 * Math.log10(powerOf(wet) / powerOf(dry)))).toBeLessThan(6);
    expect(powerOf(wet.map((sample, time) => sample - dry[time]))).toBeGreaterThan(0.1 * powerOf(dry));
  }
});
