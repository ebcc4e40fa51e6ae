import type { AuditResult } from '../commands/audit.ts';
import { shortPath, type Draft } from '@noisegrid/corpus';
import { auditSections, describeAudit, changesTable, describeProfile, limitsTable, timingsTable } from '@noisegrid/report';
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

export function draft({ file, guesses, needs }: Draft): void {
  const list = (title: string, items: string[]): string => (items.length > 0 ? `\n${title}:\n${items.map((item) => `  ${item}\n`).join('')}` : '');
  print(`Wrote ${shortPath(file)}.\n${list('Guessed', guesses)}${list('Still to do', needs)}\nNext: noisegrid audit ${shortPath(file)}`);
}

export function audit({ audit: own, table, page }: AuditResult): void {
  print(`${describeAudit(own)}\n`);
  for (const section of auditSections(own)) if (section.heading !== 'By group') print(`${section.heading}\n${formatTable(section.table)}\n`);
  print(`Each utterance: ${shortPath(table)}\nEach group:     ${shortPath(page)}`);
}
