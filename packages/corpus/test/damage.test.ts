import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { dump } from 'npyjs';
import { expect, test } from 'vitest';
import { cases, csv, fileWith, fixture, openFace } from '../../../fixtures/files.ts';
import { findSeats, InputError, loadCorpus, Log, readAudio, readTrack, sceneOf } from '../src/index.ts';
import { readVectors } from '../src/vectors.ts';
import { ELAN, LONG_TEXTGRID, SHORT_TEXTGRID, SRT, VOICED_VTT, WHISPER } from './samples.ts';

/** The bytes with up to three stretches cut out or replaced, and perhaps cut short. */
function damaged(contents) {
  const bytes = Buffer.from(contents);
  const insert = fc.oneof(
    fc.constantFrom('', '"', ',', '\n', '<', '-', '9e99', 'NaN', '-->', '0'),
    fc.uint8Array({ maxLength: 4 }),
  );
  const edit = fc.tuple(fc.nat(bytes.length), fc.nat(30), insert);
  return fc
    .tuple(fc.array(edit, { minLength: 1, maxLength: 3 }), fc.option(fc.nat(bytes.length), { freq: 2 }))
    .map(([edits, length]) =>
      edits
        .reduce(
          (own, [at, cut, added]) =>
            Buffer.concat([own.subarray(0, at), Buffer.from(added), own.subarray(at + cut)]),
          bytes,
        )
        .subarray(0, length ?? undefined),
    );
}

async function times(file) {
  const { utterances, log } = await loadCorpus({ utterances: file }, '.');
  log.stopOnProblems();
  return utterances.flatMap(({ span }) => (span ? [span.start, Math.sqrt(span.end - span.start)] : []));
}

async function faces(file) {
  const track = await readTrack(file, ['action-units']);
  return [
    track.clock.period,
    sceneOf(track, { span: { start: 0, end: 1 }, seat: 0 }, findSeats([track], 2)).frames,
    ...track.times,
    ...track.values,
  ];
}

const vectors = async (file) => [(await readVectors([file], [{ id: 'u1' }], [], undefined, new Log())).width];
const sound = async (file) => [(await readAudio(file)).reduce((a, b) => a + b, 0)];

test.each([
  ['table.csv', csv('id,group,start,end,text', 'u1,a,1,2,"no, wait"', 'u2,b,0:03,0:04,yes'), times],
  ['long.TextGrid', LONG_TEXTGRID, times],
  ['short.TextGrid', SHORT_TEXTGRID, times],
  ['talk.eaf', ELAN, times],
  ['talk.vtt', VOICED_VTT, times],
  ['talk.srt', SRT, times],
  ['whisper.json', WHISPER, times],
  ['faces.csv', openFace(6, () => [{ x: -150 }, { x: 150 }]), faces],
  ['features.csv', csv('id,a,b', 'u1,1.5,2'), vectors],
  ['u1.npy', new Uint8Array(dump(Float32Array.of(1, 2, 3, 4), [2, 2])), vectors],
  ['tone.wav', readFileSync(fixture('audio/tone-8k.wav')).subarray(0, 300), sound],
  ['tone.flac', readFileSync(fixture('audio/tone-16k.flac')), sound],
])('a damaged %s gives finite numbers, or an error that names the file', async (name, contents, read) => {
  await fc.assert(
    fc.asyncProperty(damaged(contents), async (bytes) => {
      const file = fileWith(name, bytes);
      const faults = await read(file).then(
        (numbers) => numbers.filter((value) => !Number.isFinite(value)),
        (error) =>
          error instanceof InputError
            ? error.problems.filter((problem) => problem.file !== file || !problem.fix)
            : [error],
      );
      expect(faults).toEqual([]);
    }),
    cases(name.endsWith('flac') ? 20 : 150),
  );
});
