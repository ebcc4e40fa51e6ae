import { expect, test } from 'vitest';
import { csv, folderWith, readCsv } from '../../../fixtures/files.ts';
import { succeed } from './cli.ts';

const rows = Array.from({ length: 80 }, (_, row) => {
  const [label, text] = row % 8 < 4 ? ['agree', 'yes'] : ['doubt', 'no'];
  return [`u${row}`, row % 4, label, text];
});

/** Sweeps a fusion that joins the logits `a` and `b` by this expression, and gives its clean score. */
async function scoreOf(expression, ...flags) {
  const cwd = folderWith({
    'talk.csv': csv('id,group,label,text', ...rows),
    'faces.csv': csv('id,a', ...rows.map(([id], row) => [id, row % 3])),
    'mine.mjs': `export default (tf) => ({
      branch: (input, layers) => [layers.dense(input.modality, input.features, layers.classes)],
      join: ([[a], [b]]) => ${expression},
    });`,
    'study.yaml': JSON.stringify({
      corpus: { utterances: 'talk.csv', faces: { speaker: 'faces.csv' } },
      fusions: { mine: 'mine.mjs' },
      models: 'mine',
      training: 'clean',
      folds: { count: 2 },
      fit: { epochs: 60, batch: 16 },
      grid: { wer: 0, face: 'both' },
    }),
  });
  await succeed(['sweep', 'study.yaml', '--workers', '1', '--out', 'run', ...flags], { cwd });
  return Number(readCsv(`${cwd}/run/results.csv`)[0].macro_f1);
}

test("the built package gives a user's fusion the core, the layers and chained ops", async () => {
  expect(
    await scoreOf("tf.layers.activation({ activation: 'linear' }).apply(tf.mul(a.add(b), 4))"),
  ).toBeGreaterThan(0.9);
});

test.runIf(process.env.NOISEGRID_EAGER === 'tfjs-node')(
  '--engine tfjs-node sweeps a fusion with an op that the compiled engine lacks',
  async () => {
    expect(await scoreOf('tf.cumsum(a.add(b).mul(4), a.rank - 1)', '--engine', 'tfjs-node')).toBeGreaterThan(
      0.9,
    );
  },
);
