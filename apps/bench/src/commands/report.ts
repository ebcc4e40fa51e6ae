import { join, resolve } from 'node:path';
import {
  analyser,
  findingsOf,
  type Analysis,
  type Findings,
  type Run,
  type RunSummary,
} from '@noisegrid/metrics';
import { sweepPage } from '@noisegrid/report';
import { homeOf, loadRun, replaceOurs } from '@noisegrid/sweep';
import { pageHtml, type RunOptions } from '../session.ts';

/** A finished sweep with its answers. */
export interface SweepResult extends Run {
  folder: string;
  /** The path of report.html. */
  report: string;
  /** The contents of summary.json. */
  summary: RunSummary & { findings: Findings; analysis: Analysis };
}

/** Derives a run's answers and its report from its counts. */
export async function conclude(run: Run, folder: string): Promise<{ result: SweepResult; html: string }> {
  const analyse = analyser(run);
  const analysis = analyse(run.summary.study);
  const findings = findingsOf(run.summary, analysis);
  // The findings are named first so that they lead summary.json.
  const summary = Object.assign({ findings }, run.summary, { findings, analysis });
  return {
    result: { folder, report: join(folder, 'report.html'), summary, results: run.results },
    html: await pageHtml(sweepPage(run, analyse)),
  };
}

/** Opens a finished run and draws its report again. */
export async function report(
  run: string,
  { onNotice }: Pick<RunOptions, 'onNotice'> = {},
): Promise<SweepResult> {
  const folder = resolve(run);
  const { result, html } = await conclude(await loadRun(folder), folder);
  await replaceOurs(folder, { 'report.html': html }, onNotice, homeOf(folder));
  if (result.summary.origin?.stale) onNotice?.(result.summary.origin.stale);
  return result;
}
