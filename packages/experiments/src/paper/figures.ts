import type { Modality } from '@noisegrid/corpus';
import { AXIS_OF, type Study } from '@noisegrid/study';
import { binsOf, splitsOf, TOO_SMALL } from '@noisegrid/sweep';
import { emptyExperiment, type Experiment } from './experiment.ts';
import type { PaperContext } from './runner.ts';

/** The width of the paper's bins of posterior SNR, in dB. */
const SNR_BIN = 5;

/** `within` is the observed noise that the paper binned by, and `added` the levels that stand in for it. */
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
export async function noiseFigure(
  { run, survey, usable }: PaperContext,
  modality: Modality,
  features: Study['features'],
): Promise<Experiment> {
  const { name, title, within, added } = FIGURES[modality];
  const figure = emptyExperiment(name, title);
  if (!usable.includes(modality))
    return { ...figure, skipped: [`all of it. The corpus has no ${modality}.`] };

  const models = [modality];
  const [split] = splitsOf({ ...survey, study: { ...survey.study, within, by: undefined, bin: SNR_BIN } });
  const bins = split ? binsOf(survey, split, survey.order) : [];
  figure.bins = bins.map(({ members: _, ...bin }) => bin);
  const large = bins.filter(({ tooSmall, value }) => !tooSmall && value !== 'unknown' && value !== 'neither');
  if (large.length > 1) {
    figure.notes.push(
      `Utterances are binned by the noise that they already have, and a model is trained and tested within each bin. A bin with ${TOO_SMALL} is too small.`,
    );
    for (const { value, utterances } of bins.filter(({ tooSmall }) => tooSmall))
      figure.skipped.push(`the bin “${value}”. It is too small (n = ${utterances}).`);
    for (const { value, members } of large) {
      const rows = await run(figure, { title: `${modality} within ${value}`, models, features, members });
      figure.rows.push(...rows.map((row) => ({ ...row, condition: value })));
    }
    return figure;
  }

  if (split)
    figure.notes.push(
      'The corpus has too little observed noise of this kind, with fewer than two bins large enough to score, so noise was added.',
    );
  const grid = { [AXIS_OF[modality]]: [...added] };
  const rows = await run(figure, { title: `${modality} against added noise`, models, features, grid });
  figure.rows = rows.map((row, level) => ({ ...row, condition: added[level]! }));
  return figure;
}
