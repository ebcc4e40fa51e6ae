import type { Levels, RunSummary } from '@noisegrid/metrics';
import { relative } from 'node:path';
import type { Design } from '../plan/design.ts';
import type { Survey } from '../plan/survey.ts';
import { faceName, type Grid } from '../study/grid.ts';

const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** `wer` and `snr` hold each repeat's measured levels. */
export function levelsOf(grid: Grid, wer: number[][], snr: number[][]): Levels {
  const mean = (repeats: number[][], at: number): number | null => finite(repeats.reduce((sum, own) => sum + own[at]!, 0) / repeats.length);
  return {
    wer: grid.wer.map((level, at) => ({ level, measured: mean(wer, at) })),
    snr: grid.snr.map((level, at) => ({ level: finite(level), measured: mean(snr, at) })),
    face: grid.face.map((level) => ({ level: faceName(level), ...level })),
  };
}

/** What a run records of its study and corpus. It holds no transcript text and no absolute path that the study did not give. */
export function describeCorpus({ study, hashes }: Survey, design: Design): Pick<RunSummary, 'study' | 'inputs' | 'corpus'> {
  const { folder, levels: _, ...settings } = study;
  const sizes = design.classes.map((_, label) => design.members.filter((at) => design.labels[at] === label).length);
  return {
    study: settings,
    inputs: Object.fromEntries([...hashes].map(([file, hash]) => [relative(folder, file).replaceAll('\\', '/'), hash])),
    corpus: { utterances: design.members.length, groups: design.groupNames.length, classes: design.classes, classSizes: sizes, synthetic: study.corpus.synthetic ?? false },
  };
}
