import { compareText, groupBy, type Modality } from '@noisegrid/corpus';
import { snrClass, type Observation, type Survey } from '@noisegrid/inputs';
import { percent, type Origin } from '@noisegrid/metrics';
import { originOf, redactorOf } from '@noisegrid/outputs';
import { sharedSpeakerNotices } from '@noisegrid/sweep';
import { auditFindings, remarkOn } from './findings.ts';
import { recordingSummaries, type RecordingSummary } from './recordings.ts';
import { summariser, tally, type NoiseSummary } from './summary.ts';

/** The contents of audit.json. */
export interface Audit {
  format: 1;
  origin: Origin;
  synthetic: boolean;
  /** How noisy the corpus is, and which recordings to check. */
  findings: string[];
  overall: NoiseSummary;
  /** Worst first. */
  recordings: (RecordingSummary & { remark: string })[];
  groups: NoiseSummary[];
  classes: NoiseSummary[];
  /** Utterances in each 5 dB class of both SNRs. */
  snrClasses: { name: string; snr: number; posteriorSnr: number }[];
  notices: string[];
}

/** A gap in one class counts if it is this much more common there than elsewhere, and not by chance. */
const NOTABLE_GAP = 0.1;

function gapNotices(overall: NoiseSummary, classes: NoiseSummary[]): string[] {
  return classes.flatMap(({ name, utterances, missing }) =>
    Object.entries(missing).flatMap(([modality, share]) => {
      const usual = overall.missing[modality as Modality]!;
      const others = overall.utterances - utterances;
      const elsewhere = (usual * overall.utterances - share * utterances) / others;
      const error = Math.sqrt(usual * (1 - usual) * (1 / utterances + 1 / others));
      if (!(share - elsewhere > Math.max(NOTABLE_GAP, 3 * error))) return [];
      return `${percent(share)} of "${name}" has no ${modality}, against ${percent(elsewhere)} of the rest: the gap itself predicts the label.`;
    }),
  );
}

function snrClassesOf(observations: Observation[]): Audit['snrClasses'] {
  if (observations.every(({ snr, unknownSnr }) => Number.isNaN(snr) && !unknownSnr)) return [];
  const plain = observations.map(({ snr }) => snrClass(snr, 5));
  const posterior = observations.map(({ posteriorSnr }) => snrClass(posteriorSnr, 5));
  const ascending = [...plain, ...posterior].sort((a, b) => a.from - b.from || 0);
  const plainCounts = tally(plain.map(({ name }) => name));
  const posteriorCounts = tally(posterior.map(({ name }) => name));
  return Array.from(new Set(ascending.map(({ name }) => name)), (name) => ({
    name,
    snr: plainCounts[name] ?? 0,
    posteriorSnr: posteriorCounts[name] ?? 0,
  }));
}

/** The audit as its files may hold it: with no speaker's name and no path outside the study. */
export function redactedAudit(audit: Audit, survey: Survey): Audit {
  const redact = redactorOf(survey);
  const renamed = <T extends NoiseSummary>(summary: T): T => ({
    ...summary,
    name: redact.name(summary.name),
  });
  const recordings = audit.recordings.map(renamed);
  return {
    ...audit,
    findings: auditFindings(audit.overall, recordings),
    recordings,
    groups: audit.groups.map(renamed),
    notices: audit.notices.map(redact.message),
  };
}

export function auditOf(survey: Survey, observations: Observation[]): Audit {
  const { utterances, log } = survey.corpus;
  const summarise = summariser(survey, observations);
  const by = (key: 'group' | 'label'): NoiseSummary[] =>
    [...groupBy(utterances.keys(), (row) => utterances[row]![key])]
      .filter(([name]) => name)
      .sort(([a], [b]) => compareText(a, b))
      .map(([name, members]) => summarise(name, members));
  const overall = summarise('all', [...utterances.keys()]);
  const classes = by('label');
  const recordings = recordingSummaries(survey, observations);

  const notices = [...log.notices];
  const blank = survey.corpus.uncoded;
  const advice = classes.length > 0 ? '; a sweep needs corpus.labels.blank to say what that means' : '';
  if (blank > 0) notices.push(`${blank} of ${utterances.length} utterances have no label${advice}.`);
  notices.push(...sharedSpeakerNotices(utterances), ...gapNotices(overall, classes));
  return {
    format: 1,
    origin: originOf(survey),
    synthetic: survey.study.corpus.synthetic ?? false,
    findings: auditFindings(overall, recordings),
    overall,
    recordings: recordings.map((recording) => ({ ...recording, remark: remarkOn(recording) })),
    groups: by('group'),
    classes,
    snrClasses: snrClassesOf(observations),
    notices,
  };
}
