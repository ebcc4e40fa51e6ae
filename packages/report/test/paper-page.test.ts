import { expect, test } from 'vitest';
import { paperPage } from '../src/index.ts';

const overall = {
  utterances: 60,
  classSizes: {},
  wordErrors: [],
  snr: null,
  faces: {},
  missing: {},
  overlapped: null,
};
const audit = { overall, recordings: [], groups: [], classes: [], snrClasses: [] };

function blocksOf(experiment) {
  const experiments = [{ title: 'Table: test', notes: [], skipped: [], rows: [], bins: [], ...experiment }];
  return paperPage({ audit, experiments, classes: ['-1', '0', '1'], notices: [] }).blocks;
}

const row = (model, value, isBaseline = false) => ({
  condition: 'audio',
  model,
  isBaseline,
  accuracy: value,
  macroF1: { value, low: value - 0.05, high: value + 0.05 },
  f1: [value, value, value],
});

test('counts stand under their classes, though an object lists whole numbers first', () => {
  const bins = [{ value: 'both', utterances: 60, groups: 3, classSizes: { '-1': 10, 0: 20, 1: 30 } }];
  const [header, counts] = blocksOf({ name: 'figure-4', bins }).at(-1).table;
  expect(header.slice(3, 6)).toEqual(['-1', '0', '1']);
  expect(counts.slice(3, 6)).toEqual([10, 20, 30]);
});

test('the linear baseline is not ranked, and a close second is named', () => {
  const rows = [
    row('pitch', 0.7),
    row('mfcc', 0.65),
    row('loudness', 0.4),
    row('pitch, linear baseline', 0.9, true),
  ];
  const [finding] = blocksOf({ name: 'table-4', rows })[1].list;
  expect(finding).toMatch(
    /“pitch” scores highest of 3 .* not clearly ahead of “mfcc”\. A linear baseline scores 0\.900/,
  );
});
