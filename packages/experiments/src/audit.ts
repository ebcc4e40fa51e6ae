import {
  canonical,
  compareText,
  formatCsv,
  groupBy,
  MODALITIES,
  quoteSome,
  type Modality,
} from '@noisegrid/corpus';
import { percent } from '@noisegrid/metrics';
import {
  FACE_CONDITIONS,
  knownMedian,
  poolWordErrors,
  wordErrorRate,
  type WordErrors,
} from '@noisegrid/noise';
import { finite, isGiven, sharedSpeakers, snrClass, type Observation, type Survey } from '@noisegrid/sweep';

/** The noise of some utterances together. */
export interface NoiseSummary {
  name: string;
  utterances: number;
  classSizes: Record<string, number>;
  /** Pooled, for each recogniser; and over the utterances that no one else talks over. */
  wordErrors: (WordErrors & { recogniser: string; wer: number; werWithoutOverlap: number | null })[];
  /** Medians in dB. Null if unknown or infinite. */
  snr: number | null;
  posteriorSnr: number | null;
  faces: Record<string, number>;
  /** The share of utterances with nothing of each modality that the corpus has. */
  missing: Partial<Record<Modality, number>>;
  overlapped: number;
}

/** The contents of audit.json. */
export interface Audit {
  format: 1;
  synthetic: boolean;
  overall: NoiseSummary;
  groups: NoiseSummary[];
  classes: NoiseSummary[];
  /** Utterances in each 5 dB class of both SNRs. */
  snrClasses: { name: string; snr: number; posteriorSnr: number }[];
  sharedSpeakers: string[];
  notices: string[];
}

const tally = (values: (string | undefined)[], names: string[]): Record<string, number> => {
  const groups = groupBy(values, (value) => value);
  return Object.fromEntries(names.map((name) => [name, groups.get(name)?.length ?? 0]));
};

const recogniserName = ({ name, snr }: Survey['corpus']['recognisers'][number]): string =>
  snr === Infinity ? name : `${name} at ${snr} dB`;

/** A gap in one class counts if it is this much more common there than elsewhere, and not by chance. */
const NOTABLE_GAP = 0.1;

function gapNotices({ overall, classes }: Pick<Audit, 'overall' | 'classes'>): string[] {
  return classes.flatMap(({ name, utterances, missing }) =>
    Object.entries(missing).flatMap(([modality, own]) => {
      const [all, others] = [overall.missing[modality as Modality]!, overall.utterances - utterances];
      const elsewhere = (all * overall.utterances - own * utterances) / others;
      const error = Math.sqrt(all * (1 - all) * (1 / utterances + 1 / others));
      if (!(own - elsewhere > Math.max(NOTABLE_GAP, 3 * error))) return [];
      return [
        `${percent(own)} of "${name}" has no ${modality}, against ${percent(elsewhere)} of the rest: the gap itself predicts the label.`,
      ];
    }),
  );
}

export function auditOf(survey: Survey, observations: Observation[]): Audit {
  const { utterances, classes, recognisers, log } = survey.corpus;
  const present = MODALITIES.filter((modality) => utterances.some((_, at) => isGiven(survey, modality, at)));
  const conditions = [...FACE_CONDITIONS, 'one'].filter((name) =>
    name === 'one' ? observations.some(({ face }) => face === name) : present.includes('face'),
  );
  const summarise = (name: string, members: number[]): NoiseSummary => {
    const own = members.map((at) => observations[at]!);
    return {
      name,
      utterances: members.length,
      classSizes: tally(
        members.map((at) => utterances[at]!.label),
        classes,
      ),
      wordErrors: recognisers.map((recogniser, place) => {
        const pooled = (some: number[]): WordErrors =>
          poolWordErrors(some.flatMap((at) => observations[at]!.errors[place] ?? []));
        const [errors, alone] = [
          pooled(members),
          pooled(members.filter((at) => utterances[at]!.overlapped === false)),
        ];
        return {
          recogniser: recogniserName(recogniser),
          ...errors,
          wer: wordErrorRate(errors),
          werWithoutOverlap: alone.words > 0 ? wordErrorRate(alone) : null,
        };
      }),
      snr: finite(knownMedian(own.map(({ snr }) => snr))),
      posteriorSnr: finite(knownMedian(own.map((each) => each.posteriorSnr))),
      faces: tally(
        own.map(({ face }) => face),
        conditions,
      ),
      missing: Object.fromEntries(
        present.map((modality) => [
          modality,
          own.filter(({ missing }) => missing[modality]).length / own.length,
        ]),
      ),
      overlapped: members.filter((at) => utterances[at]!.overlapped).length,
    };
  };
  const by = (key: 'group' | 'label'): NoiseSummary[] =>
    [...groupBy(utterances.keys(), (at) => utterances[at]![key])]
      .filter(([name]) => name)
      .sort(([a], [b]) => compareText(a, b))
      .map(([name, members]) => summarise(name, members));

  const binned = (['snr', 'posteriorSnr'] as const).map((kind) =>
    observations.map((each) => snrClass(each[kind], 5)),
  );
  const names = observations.some(({ snr }) => !Number.isNaN(snr))
    ? [
        ...new Set(
          binned
            .flat()
            .sort((a, b) => a.from - b.from || 0)
            .map(({ name }) => name),
        ),
      ]
    : [];
  const [snrs, posteriors] = binned.map((own) =>
    tally(
      own.map(({ name }) => name),
      names,
    ),
  );
  const summaries = {
    overall: summarise('all', [...utterances.keys()]),
    groups: by('group'),
    classes: by('label'),
  };
  const shared = sharedSpeakers(utterances);
  const blank = utterances.filter(({ label }) => !label).length;
  const notices = [
    ...log.notices,
    ...(blank > 0
      ? [
          `${blank} of ${utterances.length} utterances have no label${classes.length > 0 ? '; a sweep needs corpus.labels.blank to say what that means' : ''}.`,
        ]
      : []),
    ...(shared.length > 0
      ? [`${shared.length} speaker names occur in several groups: ${quoteSome(shared)}.`]
      : []),
    ...gapNotices(summaries),
  ];
  const snrClasses = names.map((name) => ({ name, snr: snrs![name]!, posteriorSnr: posteriors![name]! }));
  return {
    format: 1,
    synthetic: survey.study.corpus.synthetic ?? false,
    ...summaries,
    snrClasses,
    sharedSpeakers: shared,
    notices,
  };
}

/** audit.csv. Its `wer` is the first recogniser's; any others follow under their names. */
export function auditTable(
  { corpus: { utterances, recognisers } }: Survey,
  observations: Observation[],
): string {
  const figure = (value = NaN, digits = 4): string =>
    Number.isNaN(value) ? '' : value === Infinity ? 'Inf' : String(Number(value.toFixed(digits)));
  const rate = (errors?: WordErrors): string => figure(errors && wordErrorRate(errors), 6);
  const header = [
    'id',
    'wer',
    'snr',
    'posterior_snr',
    'face_condition',
    'speaker_tracked',
    'listener_tracked',
    'group',
    'label',
    'overlapped',
    'words',
    'substitutions',
    'deletions',
    'insertions',
  ];
  const rows = observations.map(
    ({ errors: [first, ...others], snr, posteriorSnr: posterior, face, tracked }, at) => {
      const { id, group, label, overlapped } = utterances[at]!;
      return [
        ...[
          id,
          rate(first),
          figure(snr, 2),
          figure(posterior, 2),
          face,
          figure(tracked?.speaker),
          figure(tracked?.listener),
          group,
          label,
          figure(Number(overlapped)),
        ],
        ...[first?.words, first?.substitutions, first?.deletions, first?.insertions, ...others.map(rate)],
      ];
    },
  );
  return formatCsv([
    [
      ...header,
      ...recognisers.slice(1).map((each) => `wer_${canonical(recogniserName(each)).replaceAll(' ', '_')}`),
    ],
    ...rows,
  ]);
}
