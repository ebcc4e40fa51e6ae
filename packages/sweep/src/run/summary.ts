import type { Levels, RunSummary } from '@noisegrid/metrics';
import { redactorOf } from './redact.ts';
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

/** What a summary says of its corpus. */
export function describeCorpus({ study }: Survey, design: Design): RunSummary['corpus'] {
  const groupClassSizes = design.groupNames.map(() => design.classes.map(() => 0));
  for (const at of design.members) groupClassSizes[design.groups[at]!]![design.labels[at]!]!++;
  const classSizes = design.classes.map((_, label) =>
    groupClassSizes.reduce((sum, sizes) => sum + sizes[label]!, 0),
  );
  return {
    utterances: design.members.length,
    groups: design.groupNames.length,
    classes: design.classes,
    classSizes,
    groupClassSizes,
    synthetic: study.corpus.synthetic ?? false,
  };
}

/** A summary without the speakers' names and outside paths that its notices, bins and descriptions may have. */
export function redacted(summary: RunSummary, survey: Survey): RunSummary {
  const redact = redactorOf(survey);
  const features = Object.entries(summary.features).map(([modality, about]) => [
    modality,
    { ...about, description: redact.message(about.description) },
  ]);
  return {
    ...summary,
    features: Object.fromEntries(features) as RunSummary['features'],
    notices: summary.notices.map(redact.message),
    units: summary.units.map(({ group, values }) => ({ group, values: values.map(redact.name) })),
    bins: summary.bins.map((bin) => ({ ...bin, value: redact.name(bin.value) })),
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
