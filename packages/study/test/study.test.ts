import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { fileWith, fixture, folderWith } from '../../../fixtures/files.ts';
import { faceName, loadStudy, parseGrid, studyJsonSchema } from '../src/index.ts';

test('the default grid is 101 × 42 × 4, cleanest first, with exact levels', () => {
  const { wer, snr, face } = parseGrid();
  expect([wer.length, wer[7], wer[50], snr.length, snr.slice(0, 2), snr[41]]).toEqual([
    101,
    0.07,
    0.5,
    42,
    [Infinity, 30],
    -10,
  ]);
  expect(face.map(faceName)).toEqual(['both', 'speaker', 'listener', 'neither']);
});

test('flags and the study file spell the same grid', () => {
  const written = parseGrid({
    wer: { from: 0, to: 0.2, step: 0.1 },
    snr: ['clean', { from: -10, to: 0, step: 10 }],
    face: ['both', 0.5, { speaker: 0.5, listener: 1 }],
  });
  expect(parseGrid({ wer: '0.2,0,0.1,0.1', snr: '0:-10:10, Clean', face: '0.5/1,1,0.5' })).toEqual(written);
  expect(written.face.map(faceName)).toEqual(['both', '0.5/1', '0.5/0.5']);
});

test.each([
  [{ wer: '0:0.5:0' }, /step of zero/],
  [{ wer: '0:1:1e-9' }, /1,000,000,00\d levels/],
  [{ wer: '0:1:0.001', snr: '-50:50:0.1' }, /4,008,004 cells/],
  [{ wer: '10,20' }, /level 10\. Give WERs from 0 to 1/],
  [{ snr: 'loud' }, /level "loud"/],
  [{ snr: '0:10' }, /range "0:10"/],
  [{ face: 'left' }, /level "left"/],
])('the grid %j is refused', (grid, message) => {
  expect(() => parseGrid(grid)).toThrow(message);
});

test('flags override the file, and a key with no value is absent', async () => {
  const study = await loadStudy(
    fileWith(
      's.yaml',
      'corpus:\n  utterances: u.csv\n  labels:\nseed: 5\ngrid: { wer: 0.1, snr: 0 }\ntraining: mixed\n',
    ),
    { seed: 2, wer: '0.3' },
  );
  expect(study).toMatchObject({ seed: 2, training: ['mixed'], levels: { wer: [0.3], snr: [0] } });
});

test.each([
  [
    'corpus:\n  utterances: u.csv\n  colums: {}\n',
    /s.yaml, row 3: corpus has the unknown key "colums"\. Its keys are utterances,/,
  ],
  ['corpus: { utterances: u.csv }\ntraining: [clean, noisy]\n', /row 2: training.1: expected one of "clean"/],
  ['corpus:\n  utterances: *.csv\n', /not valid YAML.*quotes around a value that starts with \*/],
  ['', /s.yaml: the study: expected object/],
])('a faulty study file is refused with its row', async (text, message) => {
  await expect(loadStudy(fileWith('s.yaml', text))).rejects.toThrow(message);
});

test("a fusion's key changes with the files that it imports", async () => {
  const files = (layers) => ({
    's.yaml': 'corpus: { utterances: u.csv }\nfusions: { mine: mine.mjs }',
    'mine.mjs': "export { default } from './layers.mjs';",
    'layers.mjs': layers,
  });
  const [first, same, other] = await Promise.all(
    ['1', '1', '2'].map(
      async (layers) => (await loadStudy(`${folderWith(files(layers))}/s.yaml`)).modules.mine.hash,
    ),
  );
  expect([first === same, first === other]).toEqual([true, false]);
});

test('the published JSON Schema is the one that validates', async () => {
  await expect(`${JSON.stringify(studyJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    fixture('../study.schema.json'),
  );
});

test('every YAML example in the docs is a valid study', async () => {
  const pages = [
    '../README.md',
    ...['study', 'corpus', 'models', 'encoders', 'conditions'].map((name) => `../docs/${name}.md`),
  ];
  const examples = pages.flatMap((page) =>
    [...readFileSync(fixture(page), 'utf8').matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text),
  );
  expect(examples.length).toBeGreaterThan(4);
  for (const text of examples) {
    const whole = (/^corpus:/m.test(text) ? text : `corpus: { utterances: u.csv }\n${text}`).replace(
      'low-rank.mjs',
      fixture('../docs/examples/low-rank.mjs'),
    );
    expect((await loadStudy(fileWith('s.yaml', whole))).corpus.utterances).toBeTruthy();
  }
});

test("a flag's path starts from the working directory, and the study file's from its own folder", async () => {
  const file = fileWith('s.yaml', 'corpus: { utterances: t.csv }\nnoise: { detector: vad.onnx }');
  const { noise } = await loadStudy(file, { noise: { audio: 'cafe.wav', text: 'paper' } });
  expect(noise).toMatchObject({ audio: resolve('cafe.wav'), text: 'paper', detector: 'vad.onnx' });
});
