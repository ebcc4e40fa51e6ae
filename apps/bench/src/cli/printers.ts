import { dirname } from 'node:path';
import { groupBy, pathArgument, shortPath, type Draft } from '@noisegrid/corpus';
import { ownNoiseSentences, refinedSnrs } from '@noisegrid/metrics';
import {
  auditSections,
  changesTable,
  classesTable,
  conditionsTable,
  describeAudit,
  describeProfile,
  experimentTable,
  featuredModel,
  limitsTable,
  otherLimitsTable,
  pathsTable,
  recognisersTable,
  subgroupsTable,
  timingsTable,
} from '@noisegrid/report';
import type { Cleaning, Estimate } from '@noisegrid/sweep';
import type { Shard } from '@noisegrid/tasks';
import type { AuditResult } from '../commands/audit.ts';
import type { PaperResult } from '../commands/paper.ts';
import type { PredictResult } from '../commands/predict.ts';
import type { ProfileResult } from '../commands/profile.ts';
import type { SweepResult } from '../commands/report.ts';
import type { Submission } from '../commands/slurm.ts';
import type { TrackResult } from '../commands/track.ts';
import type { TranscribeResult } from '../commands/transcribe.ts';
import { duration, formatEstimate, formatTable, print, thisCommand } from './terminal.ts';

function printTables(tables: string[][][]): void {
  for (const table of tables) if (table.length > 1) print(`${formatTable(table)}\n`);
}

function printDetails(summary: SweepResult['summary']): void {
  const { findings, analysis } = summary;
  for (const { training, sentences } of findings.trainings)
    print(`Trained ${training}:\n${sentences.map((sentence) => `  ${sentence}\n`).join('')}`);
  printTables([
    classesTable(summary, featuredModel(analysis)),
    limitsTable(summary, analysis),
    summary.conditions ? conditionsTable(summary, analysis) : recognisersTable(summary),
    pathsTable(analysis),
    otherLimitsTable(summary, analysis),
  ]);
}

export function sweep({ summary, folder, report }: SweepResult, details = false): void {
  const { verdict, analysis, timing } = summary;
  print(`${[...verdict.sentences, ...ownNoiseSentences(summary)].join('\n')}\n`);
  printTables([subgroupsTable(summary, analysis, featuredModel(analysis))]);
  if (details) printDetails(summary);
  else print(`Every model's scores and limits: noisegrid report ${pathArgument(folder)} --details`);
  const stages = Object.entries(timing.stages).map(([stage, seconds]) => `${stage} ${duration(seconds)}`);
  print(
    `Took ${duration(timing.seconds)} and ${timing.peakMemoryMb} MB. Work by stage: ${stages.join(', ')}.`,
  );
  print(`Results: ${shortPath(folder)}\nReport:  ${shortPath(report)}`);
}

/** After the command that ran the sweep, which can be run again with finer levels. */
export function refinement({ summary }: SweepResult): void {
  const snrs = refinedSnrs(summary, summary.analysis);
  if (snrs) print(`Refine:  ${thisCommand('--snr', snrs)}`);
}

export const simulation = (study: string): void =>
  print(`Wrote a synthetic classroom. Sweep it with:\n  noisegrid sweep ${pathArgument(study)}`);

export function profile({ profile: own, changes, json, page }: ProfileResult): void {
  print(`${describeProfile(own)}\n\n${formatTable(timingsTable(own))}\n`);
  if (changes) print(`${formatTable(changesTable(changes))}\n`);
  print(`Timings: ${shortPath(json)}\nCharts:  ${shortPath(page)}`);
}

export function draft({ file, guesses, needs, notes }: Draft): void {
  const list = (title: string, items: string[]): string =>
    items.length > 0 ? `\n${title}:\n${items.map((item) => `  ${item}\n`).join('')}` : '';
  print(
    `Wrote ${shortPath(file)}.\n${list('Guessed', guesses)}${list('Worth knowing', notes)}${list('Still to do', needs)}\nNext: noisegrid audit ${pathArgument(file)}`,
  );
}

/** The terminal shows this many of the worst recordings. */
const RECORDINGS = 8;

export function audit({ audit: result, substitutions, table, page }: AuditResult): void {
  print(`${[describeAudit(result), ...result.findings].join('\n')}\n`);
  const worst = { ...result, recordings: result.recordings.slice(0, RECORDINGS), groups: [] };
  for (const section of auditSections(worst)) print(`${section.heading}\n${formatTable(section.table)}\n`);
  for (const [recogniser, pairs] of Object.entries(substitutions)) {
    if (pairs.length === 0) continue;
    const rows = pairs.map(({ said, heard, count }) => [said, heard, count]);
    print(`Commonest substitutions of "${recogniser}". If two spell one word, add them to corpus.spellings.`);
    print(`${formatTable([['Transcript', 'Recogniser', 'Count'], ...rows])}\n`);
  }
  print(`Each utterance: ${shortPath(table)}\nEach recording: ${shortPath(page)}`);
}

export const estimate = (own: Estimate): void => print(formatEstimate(own));

export const shard = ({ index, count }: Shard): void =>
  print(
    `Shard ${index}/${count} is done. Once all are, run the same command with --merge ${count} in place of --shard.`,
  );

export const submission = ({ array, merge, folder }: Submission): void =>
  print(
    `Submitted the shards as job ${array} and the merge as job ${merge}. Their logs go to ${shortPath(folder)}.`,
  );

export function paper({ record: { experiments, classes, audit: own }, folder, report }: PaperResult): void {
  if (own.synthetic)
    print('This corpus is synthetic: the figures describe the simulator, not real learners.\n');
  for (const each of experiments)
    print(
      [
        each.title,
        ...each.notes.map((note) => `  ${note}`),
        ...each.skipped.map((reason) => `  Skipped: ${reason}`),
        ...(each.rows.length > 0 ? [formatTable(experimentTable(each, classes))] : []),
        '',
      ].join('\n'),
    );
  print(`Tables: ${shortPath(folder)}\nReport: ${shortPath(report)}`);
}

export const exported = (folder: string): void =>
  print(
    `Wrote ${shortPath(folder)}; its README.md has the measured limits. Label new recordings with:\n  noisegrid predict ${pathArgument(folder)} new-study.yaml`,
  );

export function predictions({ predictions: all, file }: PredictResult): void {
  const tally = (key: 'label' | 'unsafe'): string =>
    [...groupBy(all, (each) => each[key])]
      .flatMap(([name, { length }]) => (name ? [`${name} ${length}`] : []))
      .join(', ');
  print(
    `Labelled ${all.length} utterances: ${tally('label')}.\nNot safe: ${tally('unsafe') || 'none'}.\nLabels: ${shortPath(file)}`,
  );
}

export const cleaned = ({ folder, files, bytes }: Cleaning): void =>
  print(
    `Deleted ${files} working files (${(bytes / 1e6).toFixed(1)} MB) from ${shortPath(folder)}. The results and the report remain, and so do exported models.`,
  );

export const corrupted = (study: string): void => print(`Wrote ${shortPath(study)}.`);

export function tracks({ files, sheet, utterances, tracked }: TrackResult): void {
  const share = (role: keyof typeof tracked): string => `${(100 * tracked[role]).toFixed(1)}%`;
  const listener = tracked.listener > 0 ? `, and a listener's for ${share('listener')}` : '';
  print(
    `In ${utterances} utterances, the speaker's face is tracked for ${share('speaker')} of the time${listener}.`,
  );
  print(`The tracks are in ${shortPath(dirname(files[0]!))}.`);
  print(`Check who was found in which seat: ${shortPath(sheet)}. It shows faces, so do not share it.`);
}

export function transcript({ file, name, wer, utterances }: TranscribeResult): void {
  const errors = wer === null ? '' : ` Its WER against your transcripts is ${wer.toFixed(3)}.`;
  print(`Transcribed ${utterances} utterances into ${shortPath(file)}.${errors}`);
  print(
    `To use it, add this under "corpus" in the study:\n  asr: { ${JSON.stringify(name)}: ${JSON.stringify(file)} }`,
  );
}
