import { shortPath } from '@noisegrid/corpus';
import { changesTable, describeProfile, limitsTable, timingsTable } from '@noisegrid/report';
import type { ProfileResult } from '../commands/profile.ts';
import type { SweepResult } from '../commands/report.ts';
import { duration, formatTable, print } from './terminal.ts';

export function sweep({ summary, folder, report }: SweepResult): void {
  const { findings, analysis, timing } = summary;
  for (const { training, sentences } of findings.trainings) print(`Trained ${training}:\n${sentences.map((sentence) => `  ${sentence}\n`).join('')}`);
  print(`${findings.floor.join('\n')}\n\n${formatTable(limitsTable(summary, analysis))}\n`);
  const stages = Object.entries(timing.stages).map(([stage, seconds]) => `${stage} ${duration(seconds)}`);
  print(`Took ${duration(timing.seconds)} and ${timing.peakMemoryMb} MB. Work by stage: ${stages.join(', ')}.`);
  print(`Results: ${shortPath(folder)}\nReport:  ${shortPath(report)}`);
}

export const simulation = (study: string): void => print(`Wrote a synthetic classroom. Sweep it with:\n  noisegrid sweep ${shortPath(study)}`);

export function profile({ profile: own, changes, json, page }: ProfileResult): void {
  print(`${describeProfile(own)}\n\n${formatTable(timingsTable(own))}\n`);
  if (changes) print(`${formatTable(changesTable(changes))}\n`);
  print(`Timings: ${shortPath(json)}\nCharts:  ${shortPath(page)}`);
}
