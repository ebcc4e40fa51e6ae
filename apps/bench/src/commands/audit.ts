import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { describeProblem } from '@noisegrid/corpus';
import { auditOf, auditTable, type Audit } from '@noisegrid/experiments';
import { auditPage } from '@noisegrid/report';
import * as core from '@noisegrid/sweep';
import { pageHtml, runFolder, withScheduler, type RunOptions } from '../session.ts';

export interface AuditResult {
  audit: Audit;
  /** Each recogniser's commonest substitutions. They are transcript text, so no file holds them. */
  substitutions: Record<string, { said: string; heard: string; count: number }[]>;
  /** The paths of audit.csv and audit.html. */
  table: string;
  page: string;
}

/** Checks every file of a study, and measures the noise that its corpus already has. It needs no labels. */
export async function audit(
  source: core.StudySource,
  options: Pick<core.Overrides, 'group' | 'seed'> & RunOptions = {},
): Promise<AuditResult> {
  const study = await core.loadStudy(source, options);
  const folder = runFolder(source, options.out);
  const survey = await core.openCorpus(study);
  await withScheduler(folder, options, (scheduler) => core.measureCorpus(survey, scheduler));
  const { problems } = survey.corpus.log;
  problems.push(...core.tableSlips(survey, 'audit'));
  const list = join(folder, 'problems.txt');
  await (problems.length > 0
    ? core.saveFile(
        list,
        problems.map((problem) => `${describeProblem(problem)}\n`),
      )
    : rm(list, { force: true }));
  if (problems.length > 1) options.onNotice?.(`Every problem is listed in ${list}.`);
  survey.corpus.log.stopOnProblems();

  const observations = survey.corpus.utterances.map((_, at) => core.observe(survey, at));
  const result = auditOf(survey, observations);
  for (const notice of result.notices) options.onNotice?.(notice);
  const files = {
    'audit.csv': auditTable(survey, observations),
    'audit.json': `${JSON.stringify(result, null, 1)}\n`,
    'audit.html': await pageHtml(auditPage(result)),
  };
  await core.writeKeepingOld(folder, files, options.onNotice);
  const substitutions = Object.fromEntries(
    result.overall.wordErrors.map(({ recogniser }, place) => [
      recogniser,
      core.commonSubstitutions(survey, place, 10),
    ]),
  );
  return { audit: result, substitutions, table: join(folder, 'audit.csv'), page: join(folder, 'audit.html') };
}
