import { listOf, partsOf, percent, scoreName, type Analysis, type RunSummary } from '@noisegrid/metrics';
import { builtInModels, externalSentences, trainedModels, usesFeatures } from './external-methods.ts';

const TRAININGS: Record<string, string> = {
  clean: 'on clean data (clean)',
  mixed: 'on eight noisy copies of the data, drawn independently of the grid (mixed)',
  matched: 'separately in each cell, on data with that cell’s noise (matched)',
};

const RECIPES = {
  paper: { method: 'SMOTE, dropout 0.5, Adam at 0.001', signal: 'macro-F1' },
  steady: {
    method:
      'classes weighted by the inverse root of their size, dropout 0.5, layer-wise Adam with a falling rate, weight decay, weight averaging',
    signal: 'log-likelihood',
  },
};

const WORD_ERRORS: Record<string, string> = {
  paper: 'random substitutions, deletions and insertions of the utterance’s own words',
  'sound-alike': 'substitutions of similar-sounding words, deletions and insertions',
  replay:
    'a growing share of the corpus’s own recogniser’s errors and, past its WER, errors learned from them',
  learned: 'errors learned from the corpus’s own recogniser output',
};

function noiseSentences({ study, levels, features }: RunSummary): string[] {
  const sentences: string[] = [];
  const { wer, snr, face } = levels;
  if (wer.length > 1) {
    const source = features.text?.readyMade
      ? 'Text features were supplied'
      : `Word errors (${WORD_ERRORS[study.noise.text!]}) were nested and calibrated by alignment`;
    sentences.push(`${source} at ${wer.length} levels from WER ${wer[0]!.level} to ${wer.at(-1)!.level}.`);
  }
  const added = snr.flatMap(({ level }) => level ?? []);
  if (added.length > 0) {
    const { audio } = study.noise;
    const kind =
      { babble: 'Babble from other groups', white: 'White noise', pink: 'Pink noise' }[audio.toLowerCase()] ??
      `Recorded noise (${audio.split(/[\\/]/).at(-1)})`;
    const range = `at ${added.length} levels from ${added[0]} to ${added.at(-1)} dB`;
    sentences.push(
      features.audio?.readyMade
        ? `Audio features were supplied ${range}.`
        : `${kind} was added ${range} under each recording’s median active-speech power.`,
    );
  }
  if (face.length > 1)
    sentences.push(
      `Face tracks were kept or removed at ${face.length} levels (${face.map(({ level }) => level).join(', ')}).`,
    );
  return sentences;
}

const isLinear = (model: string): boolean => model.split(':')[0] === 'linear';

function standardisingSentences({ features }: RunSummary): string[] {
  return Object.entries(features).flatMap(([modality, { withinSpeakers }]) => {
    if (!withinSpeakers) return [];
    const folds =
      withinSpeakers < 1
        ? `, in the ${percent(withinSpeakers)} of folds whose training groups favoured that`
        : '';
    return `The ${modality} features were standardised within each speaker and noise level, without labels${folds}.`;
  });
}

function linearSentences(summary: RunSummary): string[] {
  if (!builtInModels(summary).flatMap(partsOf).some(isLinear)) return [];
  return [
    'The linear models were L2-penalised logistic regressions, whose strength and class weights were chosen by cross-validation within the training data.',
  ];
}

function conditionSentences({ conditions = [] }: RunSummary): string[] {
  const names = [...new Set(conditions.map(({ name }) => name))];
  return names.length > 0
    ? [`Models were also scored under ${listOf(names.map((name) => `“${name}”`))}.`]
    : [];
}

function featureSentences(summary: RunSummary): string[] {
  const used = Object.entries(summary.features).filter(([modality]) => usesFeatures(summary, modality));
  const descriptions = used.map(([modality, { description }]) => `${description} for ${modality}`);
  return used.length > 0 ? [`Features were ${listOf(descriptions)}.`] : [];
}

function networkSentences(summary: RunSummary): string[] {
  const isNetwork = (part: string): boolean => !isLinear(part) && !summary.study.external?.[part];
  if (!builtInModels(summary).flatMap(partsOf).some(isNetwork)) return [];
  const { fit, folds } = summary.study;
  const recipe = fit.recipe === 'steady' ? RECIPES.steady : RECIPES.paper;
  return [
    `The built-in networks were trained with ${recipe.method} and batches of ${fit.batch},`,
    `for up to ${fit.epochs} epochs, stopping after ${fit.patience} without a better ${recipe.signal} on ${folds.grouped ? 'groups' : 'rows'} set aside from the training data.`,
  ];
}

/** A paragraph for a paper's methods section, from the run's real settings. */
export function methodsOf(summary: RunSummary, { floor, tolerance }: Analysis): string {
  const { study, corpus, versions, folds, models } = summary;
  const mix = corpus.classes
    .map((name, label) => `${name} ${corpus.classSizes[label]!.toLocaleString('en')}`)
    .join(', ');
  const trained = trainedModels(summary);
  const seeds =
    study.repeats > 1
      ? `Scores are means over seeds ${study.seed} to ${study.seed + study.repeats - 1}`
      : `The seed was ${study.seed}`;
  return [
    `We tested robustness to noise with noisegrid ${versions.noisegrid}, which builds on Ma et al. (ICMI 2023), on ${corpus.utterances.toLocaleString('en')} ${corpus.synthetic ? 'synthetic ' : ''}utterances in ${corpus.groups} groups (${mix}).`,
    ...featureSentences(summary),
    ...standardisingSentences(summary),
    ...noiseSentences(summary),
    trained.length > 0
      ? `Models (${trained.join(', ')}) were trained ${listOf([...new Set(models.map(({ training }) => TRAININGS[training]!))])},`
      : 'Models were tested',
    `in ${folds} stratified folds that ${study.folds.grouped ? 'kept each group together' : 'did not keep groups together'}${study.within ? `, within each bin of ${study.within}` : ''}.`,
    ...linearSentences(summary),
    ...networkSentences(summary),
    ...externalSentences(summary),
    ...conditionSentences(summary),
    `${seeds}.`,
    `We report macro-F1 of the pooled out-of-fold predictions, with 95% intervals from the delete-one-group jackknife (t, ${corpus.groups - 1} degrees of freedom).`,
    `A limit is the first interpolated crossing of ${scoreName(study)} ${floor.value.toFixed(3)}${floor.from ? `, the score of a constant answer plus ${percent(1 - tolerance)} of the margin of the ${floor.from.model} model in the cleanest cell` : ''}.`,
  ].join(' ');
}
