import type { Levels, RunSummary } from '@noisegrid/metrics';
import { relative } from 'node:path';
import type { Design } from '../plan/design.ts';
import type { Survey } from '../plan/survey.ts';
import { faceName, type Grid } from '../study/grid.ts';

export const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** `wer` and `snr` hold each repeat's measured levels. */
export function levelsOf(grid: Grid, wer: number[][], snr: number[][]): Levels {
  const mean = (repeats: number[][], at: number): number | null =>
    finite(repeats.reduce((sum, own) => sum + own[at]!, 0) / repeats.length);
  return {
    wer: grid.wer.map((level, at) => ({ level, measured: mean(wer, at) })),
    snr: grid.snr.map((level, at) => ({ level: finite(level), measured: mean(snr, at) })),
    face: grid.face.map((level) => ({ level: faceName(level), ...level })),
  };
}

/** What a run records of its study and corpus. It holds no transcript text and no absolute path that the study did not give. */
export function describeCorpus(
  survey: Survey,
  design: Design,
): Pick<RunSummary, 'study' | 'inputs' | 'corpus'> {
  const { study, hashes } = survey;
  const { folder, levels: _, modules, ...settings } = study;
  const groupClassSizes = design.groupNames.map(() => design.classes.map(() => 0));
  for (const at of design.members) groupClassSizes[design.groups[at]!]![design.labels[at]!]!++;
  const classSizes = design.classes.map((_, label) =>
    groupClassSizes.reduce((sum, sizes) => sum + sizes[label]!, 0),
  );
  return {
    study: settings,
    inputs: Object.fromEntries(
      [...hashes, ...Object.values(modules).map(({ file, hash }) => [file, hash] as const)].map(
        ([file, hash]) => [relative(folder, file).replaceAll('\\', '/'), hash],
      ),
    ),
    corpus: {
      utterances: design.members.length,
      groups: design.groupNames.length,
      classes: design.classes,
      classSizes,
      groupClassSizes,
      synthetic: study.corpus.synthetic ?? false,
    },
  };
}

/** The text of summary.json. It is made when it is written, last of all, so that its timing covers the other outputs. */
export function* summaryFile(summary: RunSummary, started: number, tasksFinished: number): Generator<string> {
  const { timing } = summary;
  timing.stages['statistics and report'] = (performance.now() - tasksFinished) / 1000;
  timing.seconds = (performance.now() - started) / 1000;
  timing.peakMemoryMb = Math.round(process.resourceUsage().maxRSS / 1024);
  yield `${JSON.stringify(summary, null, 1)}\n`;
}
