import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeProblem, shortPath, type Problem } from '@noisegrid/corpus';
import { auditOf, auditTable, redactedAudit, type Audit } from '@noisegrid/experiments';
import {
  commonSubstitutions,
  measureCorpus,
  observe,
  openCorpus,
  tableSlips,
  type Substitution,
} from '@noisegrid/inputs';
import {
  checkNotInputs,
  markStale,
  noteWritten,
  removeOurs,
  replaceOurs,
  writeKeepingOld,
} from '@noisegrid/outputs';
import { auditPage } from '@noisegrid/report';
import { loadStudy, type Overrides, type StudySource } from '@noisegrid/study';
import { pageHtml, runFolder, withScheduler, type RunOptions } from '../session.ts';

export interface AuditResult {
  /** As in audit.json, but with groups and recordings under their own names even where those are speakers'. */
  audit: Audit;
  /** Each recogniser's commonest substitutions. They are transcript text, so no file holds them. */
  substitutions: Record<string, Substitution[]>;
  /** The paths of audit.csv and audit.html. */
  table: string;
  page: string;
}

const SUBSTITUTIONS = 10;

/** Lists the problems in problems.txt, or under another name if the user has a file of that one. */
async function listProblems(
  folder: string,
  problems: Problem[],
  notify: RunOptions['onNotice'],
): Promise<void> {
  let name = 'problems.txt';
  for (let number = 2; ; number++) {
    await removeOurs(folder, join(folder, name));
    if (!existsSync(join(folder, name))) break;
    name = `problems-${number}.txt`;
  }
  if (problems.length === 0) return;
  await replaceOurs(folder, { [name]: problems.map((problem) => `${describeProblem(problem)}\n`) });
  if (problems.length > 1) notify?.(`Every problem is listed in ${shortPath(join(folder, name))}.`);
}

/** Checks every file of a study, and measures the noise that its corpus already has. It needs no labels. */
export async function audit(
  source: StudySource,
  options: Pick<Overrides, 'group' | 'seed'> & RunOptions = {},
): Promise<AuditResult> {
  const { onNotice } = options;
  const study = await loadStudy(source, options);
  const folder = runFolder(source, options.out);
  const survey = await openCorpus(study);
  const { utterances, sources, log } = survey.corpus;
  checkNotInputs(folder, ['audit.csv', 'audit.json', 'audit.html'], sources);
  await withScheduler(folder, options, (scheduler) => measureCorpus(survey, scheduler));
  log.problems.push(...tableSlips(survey, 'audit'));
  await listProblems(folder, log.problems, onNotice);
  log.stopOnProblems();

  const observations = utterances.map((_, row) => observe(survey, row));
  const result = auditOf(survey, observations);
  for (const notice of result.notices) onNotice?.(notice);
  const shareable = redactedAudit(result, survey);
  const files = {
    'audit.csv': auditTable(survey, observations),
    'audit.json': `${JSON.stringify(shareable, null, 1)}\n`,
    'audit.html': await pageHtml(auditPage(shareable)),
  };
  await writeKeepingOld(folder, files, onNotice);
  for (const name of Object.keys(files)) await noteWritten(folder, join(folder, name));
  await markStale(folder, 'sweep', result.origin, onNotice);

  const substitutions = result.overall.wordErrors.map(
    ({ recogniser }, place) => [recogniser, commonSubstitutions(survey, place, SUBSTITUTIONS)] as const,
  );
  return {
    audit: result,
    substitutions: Object.fromEntries(substitutions),
    table: join(folder, 'audit.csv'),
    page: join(folder, 'audit.html'),
  };
}
