import type { Problem } from '@noisegrid/corpus';
import type { Survey } from '../survey/survey.ts';
import { copySlips } from './copies.ts';
import { groupSlips } from './groups.ts';
import { labelSlips } from './labels.ts';

/** A smaller corpus may be a sample that is only audited, and then its classes may be as rare as they like. */
const SAMPLE = 100;

/** The slips in a corpus's labels and groups that would give a wrong score. */
export function tableSlips(survey: Survey, purpose: 'audit' | 'sweep'): Problem[] {
  const { utterances } = survey.corpus;
  const { grouped, scripted } = survey.study.folds;
  const hasFolds = grouped && new Set(utterances.map(({ group }) => group)).size >= 3;
  const scored = purpose === 'sweep' || utterances.filter(({ label }) => label).length >= SAMPLE;
  const { labelProblems } = survey.corpus;
  const problems =
    labelProblems.length > 0 ? [...labelProblems] : labelSlips(utterances, { scored, grouped: hasFolds });
  if (grouped) problems.push(...groupSlips(utterances));
  if (grouped && !scripted) problems.push(...copySlips(survey));
  return problems;
}
