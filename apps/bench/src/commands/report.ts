import { join, resolve } from 'node:path';
import {
  analyser,
  findingsOf,
  verdictSentences,
  type Analysis,
  type Findings,
  type Run,
  type RunSummary,
  type Verdict,
} from '@noisegrid/metrics';
import { replaceOurs } from '@noisegrid/outputs';
import { sweepPage } from '@noisegrid/report';
import { homeOf, loadRun } from '@noisegrid/sweep';
import { pageHtml, type RunOptions } from '../session.ts';

/** A finished sweep with its answers. */
export interface SweepResult extends Run {
  folder: string;
  /** The path of report.html. */
  report: string;
  /** The contents of summary.json. */
  summary: RunSummary & {
    verdict: Verdict & { sentences: string[] };
    findings: Findings;
    analysis: Analysis;
  };
}

/** Derives a run's answers and its report from its counts. */
export async function conclude(run: Run): Promise<{ summary: SweepResult['summary']; html: string }> {
  const analyse = analyser(run);
  const analysis = analyse(run.summary.study);
  const findings = findingsOf(run.summary, analysis);
  const verdict = { ...analysis.verdict, sentences: verdictSentences(run.summary, analysis) };
  // The answers are named first so that they lead summary.json.
  const summary = Object.assign({ verdict, findings }, run.summary, { verdict, findings, analysis });
  return { summary, html: await pageHtml(sweepPage(run, analyse)) };
}

export const reportFile = (folder: string): string => join(folder, 'report.html');

/** Opens a finished run and draws its report again. */
export async function report(
  runFolder: string,
  { onNotice }: Pick<RunOptions, 'onNotice'> = {},
): Promise<SweepResult> {
  const folder = resolve(runFolder);
  const run = await loadRun(folder);
  const { summary, html } = await conclude(run);
  await replaceOurs(folder, { 'report.html': html }, onNotice, homeOf(folder));
  if (summary.origin?.stale) onNotice?.(summary.origin.stale);
  return { folder, report: reportFile(folder), summary, results: run.results };
}
