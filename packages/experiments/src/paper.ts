import { formatCsv, MODALITIES, type FaceBlock, type Modality } from '@noisegrid/corpus';
import { PAPER_FUSIONS } from '@noisegrid/fusion';
import { hasReadyFaces, observe, type Observation, type Survey } from '@noisegrid/inputs';
import { decimal } from '@noisegrid/outputs';
import { AXIS_OF, type Study } from '@noisegrid/study';
import { binsOf, splitsOf, TOO_SMALL } from '@noisegrid/sweep';
import { begin, type Experiment, type Runner } from './paper-runner.ts';

type Features = Study['features'];

/** The paper's thresholds of noisy language and noisy audio, and the added noise that stands in for the second. */
const [NOISY_WER, NOISY_SNR, ADDED_SNR] = [0.3, 5, 0];

/** The features that Table 4 ranks for a modality, by name. */
function candidates(
  survey: Survey,
  modality: Modality,
  pretrained: boolean,
): [name: string, setting: Features[Modality]][] {
  const given = survey.study.features[modality];
  if (modality === 'face' ? hasReadyFaces(survey) : survey.corpus.vectors[modality])
    return [['ready-made', given]];
  if (modality === 'face')
    return (['gaze', 'pose', 'action-units'] satisfies FaceBlock[]).map((block) => [block, [block]]);
  const names =
    modality === 'text'
      ? ['tfidf', ...(pretrained ? ['bert', 'roberta'] : [])]
      : ['loudness', 'pitch', 'mfcc', 'acoustic', ...(pretrained ? ['wav2vec'] : [])];
  const all = names.map((name): [string, Features[Modality]] => [name, name]);
  if (pretrained && modality === 'text') all.push(['roberta, fine-tuned', { model: 'roberta', tune: 2 }]);
  if (pretrained && !names.includes(given as string)) all.push(["the study's own", given]);
  return all;
}

async function rankFeatures(
  run: Runner,
  survey: Survey,
  usable: Modality[],
  pretrained: boolean,
): Promise<{ ranking: Experiment; features: Features }> {
  const [ranking, features] = [begin('table-4', 'Table 4: single features'), { ...survey.study.features }];
  for (const modality of usable) {
    const scored = [];
    for (const [name, setting] of candidates(survey, modality, pretrained)) {
      const [row] = await run(ranking, `${modality} features, ${name}`, {
        models: [modality],
        features: { ...features, [modality]: setting },
      });
      if (row) scored.push({ row: { ...row, condition: modality, model: name }, setting });
    }
    const [best] = scored.sort((a, b) => b.row.macroF1.value - a.row.macroF1.value);
    ranking.rows.push(...scored.map(({ row }) => row));
    if (!best) continue;
    Object.assign(features, { [modality]: best.setting });
    ranking.notes.push(`The experiments below use ${best.row.model} for ${modality}.`);
  }
  ranking.notes.push(
    'As in the paper, the best features were chosen on the same folds that score them, so their scores are somewhat optimistic.',
  );
  return { ranking, features };
}

const FIGURES = {
  text: {
    name: 'figure-2',
    title: 'Figure 2: text against WER',
    within: undefined,
    added: ['0', '0.1', '0.2', '0.3', '0.4', '0.5'],
  },
  audio: {
    name: 'figure-3',
    title: 'Figure 3: audio against SNR',
    within: 'posterior_snr',
    added: ['clean', '10', '5', '0', '-5'],
  },
  face: {
    name: 'figure-4',
    title: 'Figure 4: faces against tracking',
    within: 'face_condition',
    added: ['both', 'speaker', 'listener'],
  },
} as const;

/** A modality within each bin of the noise that it has, or with added noise if fewer than two bins are large enough. */
async function curve(
  run: Runner,
  survey: Survey,
  modality: Modality,
  features: Features,
): Promise<Experiment> {
  const { name, title, within, added } = FIGURES[modality];
  const [figure, models] = [begin(name, title), [modality]];
  const [split] = splitsOf({
    ...survey,
    study: { ...survey.study, within, by: undefined, bin: NOISY_SNR },
  });
  const bins = split ? binsOf(survey, split, survey.order) : [];
  figure.bins = bins.map(({ members: _, ...bin }) => bin);
  const large = bins.filter(({ tooSmall, value }) => !tooSmall && value !== 'unknown' && value !== 'neither');
  if (large.length > 1) {
    figure.notes.push(
      `Utterances are binned by the noise that they already have, and a model is trained and tested within each bin. A bin with ${TOO_SMALL} is too small.`,
    );
    for (const { value, members } of large)
      for (const row of await run(figure, `${modality} within ${value}`, { models, features }, members))
        figure.rows.push({ ...row, condition: value });
  } else {
    if (split)
      figure.notes.push(
        'The corpus has too little observed noise of this kind, with fewer than two bins large enough to score, so noise was added.',
      );
    const rows = await run(figure, `${modality} against added noise`, {
      models,
      features,
      grid: { [AXIS_OF[modality]]: [...added] },
    });
    figure.rows = rows.map((row, at) => ({ ...row, condition: added[at]! }));
  }
  return figure;
}

interface Scenario {
  condition: string;
  added: Study['grid'];
  /** Where the paper used observed noise: who has it, and what is done if too few do. */
  observed?: { has: (observation: Observation) => boolean; instead: string };
}

const SCENARIOS: Record<Modality, Scenario> = {
  text: { condition: `noisy language (WER ${NOISY_WER})`, added: { wer: NOISY_WER } },
  audio: {
    condition: `noisy audio (under ${NOISY_SNR} dB)`,
    added: { snr: ADDED_SNR },
    observed: {
      has: ({ posteriorSnr }) => posteriorSnr < NOISY_SNR,
      instead: `noise was added at ${ADDED_SNR} dB, a posterior SNR of at most 3 dB`,
    },
  },
  face: {
    condition: 'incomplete video',
    added: { face: 'listener' },
    observed: { has: ({ face }) => face !== 'both', instead: "the speaker's face was removed" },
  },
};

async function fusionTable(
  run: Runner,
  survey: Survey,
  usable: Modality[],
  features: Features,
): Promise<Experiment> {
  const table = begin('table-5', 'Table 5: fusion when one modality is noisy');
  for (const modality of MODALITIES) {
    const { condition, added, observed } = SCENARIOS[modality];
    if (!usable.includes(modality)) {
      table.notes.push(`Skipped: ${condition}. The corpus has no ${modality}.`);
      continue;
    }
    const values = survey.corpus.utterances.map((_, at) => ({
      value: observed?.has(observe(survey, at)) ? 'noisy' : '',
      rank: 0,
    }));
    const noisy = binsOf(survey, { name: condition, values }, survey.order).find(({ value }) => value);
    const members = noisy && !noisy.tooSmall ? noisy.members : undefined;
    if (observed)
      table.notes.push(
        members
          ? `${members.length} utterances have ${condition} already, and only they are used.`
          : `Too few utterances (${noisy?.utterances ?? 0}) have ${condition}, so ${observed.instead}.`,
      );
    const others = usable.filter((other) => other !== modality);
    const sets = [...others.map((other) => [modality, other]), ...(others.length > 1 ? [usable] : [])];
    const models = [
      modality,
      ...sets.flatMap((set) => PAPER_FUSIONS.map((fusion) => `${fusion}:${set.join('+')}`)),
    ];
    for (const row of await run(table, condition, { models, features, grid: members ? {} : added }, members))
      table.rows.push({ ...row, condition });
  }
  if (usable.includes('face'))
    table.notes.push(
      'The paper defines incomplete video twice, as both faces lost and as at least one lost. This is the second.',
    );
  if (usable.length < 2) table.notes.push('Skipped: every fusion. The corpus has only one modality.');
  return table;
}

/** Runs every experiment of the paper that the corpus can support. */
export async function paperExperiments(
  run: Runner,
  survey: Survey,
  usable: Modality[],
  pretrained: boolean,
): Promise<Experiment[]> {
  const { ranking, features } = await rankFeatures(run, survey, usable, pretrained);
  const experiments = [ranking];
  for (const modality of MODALITIES) {
    const { name, title } = FIGURES[modality];
    experiments.push(
      usable.includes(modality)
        ? await curve(run, survey, modality, features)
        : { ...begin(name, title), notes: [`Skipped. The corpus has no ${modality}.`] },
    );
  }
  return [...experiments, await fusionTable(run, survey, usable, features)];
}

export const experimentCsv = ({ rows }: Experiment, classes: string[]): string =>
  formatCsv([
    [
      'condition',
      'model',
      'n',
      'accuracy',
      'macro_f1',
      'macro_f1_low',
      'macro_f1_high',
      ...classes.map((name) => `f1_${name}`),
    ],
    ...rows.map(({ condition, model, utterances, accuracy, macroF1: { value, low, high }, f1 }) => [
      condition,
      model,
      utterances,
      ...[accuracy, value, low, high, ...f1].map(decimal),
    ]),
  ]);
