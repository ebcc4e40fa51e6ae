import { analyser } from '@noisegrid/metrics';
import { expect, test } from 'vitest';
import { fileWith, readCsv } from '../../../fixtures/files.ts';
import { classesTable, subgroupsTable } from '../src/folder/limit-tables.ts';
import { plan, resultsText, run, talk } from './corpora.ts';

test('a subgroup has its real WER, its gap from the rest and its limit, and a target changes what they go by', async () => {
  const rows = talk(480).map((row, place) => {
    const dialect = place % 5 === 0 ? 'north' : 'south';
    const text = dialect === 'north' && place % 7 < 4 ? row.text.replace(/\b(no|yes)\b/, 'well') : row.text;
    return { ...row, dialect, text, asr: dialect === 'north' ? `uh ${text}` : text };
  });
  const settings = { models: 'linear:text', by: 'dialect', grid: { wer: '0:1:0.25' }, target: 'Conflict' };
  const finished = await run(rows, settings);
  const analysis = analyser(finished)(finished.summary.study);
  const [north, south] = readCsv(fileWith('subgroups.csv', subgroupsTable(finished.summary, analysis)));
  expect([north.wer_asr > 0.2, south.wer_asr, south.score]).toEqual([true, '0', '1']);
  expect([north.gap_high < 0, Number(north.gap), south.wer_limit > 0]).toEqual([
    true,
    -Number(south.gap),
    true,
  ]);

  const [cleanest] = readCsv(fileWith('results.csv', await resultsText(finished)));
  const [conflict] = readCsv(fileWith('classes.csv', classesTable(analysis)));
  expect(analysis.models[0].cleanest.value).toBeCloseTo(Number(cleanest.f1_conflict), 5);
  expect([conflict.f1_low, Number(conflict.floor)]).toEqual([
    cleanest.f1_low_conflict,
    expect.closeTo(analysis.floor.value, 5),
  ]);
  expect(Number(cleanest.macro_f1)).toBeCloseTo(
    (Number(cleanest.f1_conflict) + Number(cleanest.f1_other)) / 2,
    5,
  );
  await expect(plan(rows, { target: 'conflcit' })).rejects.toThrow(
    /target "conflcit" is not a class.*"conflict"/,
  );
});
