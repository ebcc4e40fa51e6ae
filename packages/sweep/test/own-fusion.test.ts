import { expect, test } from 'vitest';
import { csv, fixture } from '../../../fixtures/files.ts';
import { plan, run, talk } from './corpora.ts';

const rows = talk();
const faces = csv('id,a', ...rows.map(({ id }, row) => [id, row % 3]));
const settings = {
  corpus: { faces: { speaker: 'f.csv' } },
  models: 'mine',
  fusions: { mine: 'mine.mjs' },
  folds: { count: 2 },
  grid: { wer: [0, 0.2] },
};

/** The files of a fusion that joins the logits `a` and `b` by this expression. */
const joinedBy = (expression) => ({
  'f.csv': faces,
  'mine.mjs': `export default (tf) => ({
    branch: (input, layers) => [layers.dense(input.modality, input.features, layers.classes)],
    join: ([[a], [b]]) => ${expression},
  });`,
});
const LEAKY = joinedBy('tf.sub(tf.add(a, b), tf.mean(tf.add(a, b), -2, true))');
// tfjs has no gradient of cumsum along a negative axis.
const UNCOMPILED = joinedBy('tf.cumsum(tf.add(a, b), a.rank - 1)');
const REFUSAL = /mine.mjs: the fusion "mine" fails the check that the broadcast grid/;

function expectLearned({ results: [{ surface }], summary }) {
  expect(surface.values).toHaveLength(8);
  expect(surface.values[0]).toBeGreaterThan(0.95);
  expect(summary.notices).toEqual([]);
}

test("a user's fusion is swept, and one that would give wrong numbers is refused", async () => {
  const fusions = { mine: fixture('../docs/examples/low-rank.mjs') };
  expectLearned(await run(rows, { ...settings, fusions }, { 'f.csv': faces }));
  await expect(plan(rows, settings, LEAKY)).rejects.toThrow(REFUSAL);
  await expect(plan(rows, settings, UNCOMPILED)).rejects.toThrow(/no "Cumsum" op/);
});

test.runIf(process.env.NOISEGRID_EAGER === 'tfjs-node')(
  'on tfjs-node, a fusion with an op that the compiled engine lacks is swept, and a leaky one is refused',
  async () => {
    const longer = { ...settings, fit: { epochs: 60, batch: 32 } };
    const swept = await run(rows, longer, UNCOMPILED, 'tfjs-node');
    expectLearned(swept);
    expect(swept.summary.versions.engine).toMatch(/tensorflow/);
    await expect(plan(rows, settings, LEAKY, 'tfjs-node')).rejects.toThrow(REFUSAL);
  },
);
