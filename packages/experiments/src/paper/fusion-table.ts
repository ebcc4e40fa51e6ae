import { MODALITIES, type Modality } from '@noisegrid/corpus';
import { PAPER_FUSIONS } from '@noisegrid/fusion';
import { observe, type Observation, type Survey } from '@noisegrid/inputs';
import type { Study } from '@noisegrid/study';
import { binsOf } from '@noisegrid/sweep';
import { emptyExperiment, type Experiment } from './experiment.ts';
import type { PaperContext } from './runner.ts';

/** The paper's threshold of noisy language. */
const NOISY_WER = 0.3;
/** The paper's threshold of noisy audio, as a posterior SNR in dB. */
const NOISY_SNR = 5;
/** The added noise that stands in for noisy audio, in dB. */
const ADDED_SNR = 0;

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

/** The utterances that have a scenario's noise already, if they are enough to score, and a note that says so. */
function alreadyNoisy(
  survey: Survey,
  { condition, observed }: Scenario,
): { members?: number[]; note?: string } {
  if (!observed) return {};
  const values = survey.corpus.utterances.map((_, utterance) => ({
    value: observed.has(observe(survey, utterance)) ? 'noisy' : '',
    rank: 0,
  }));
  const bins = binsOf(survey, { name: condition, values }, survey.order);
  const noisy = bins.find(({ value }) => value === 'noisy');
  if (!noisy || noisy.tooSmall)
    return {
      note: `Too few utterances (${noisy?.utterances ?? 0}) have ${condition}, so ${observed.instead}.`,
    };
  const { members } = noisy;
  return { members, note: `${members.length} utterances have ${condition} already, and only they are used.` };
}

/** The noisy modality alone, then fused with each other one, then with all. */
function modelsWith(noisy: Modality, usable: Modality[]): string[] {
  const others = usable.filter((modality) => modality !== noisy);
  const sets = others.map((other) => [noisy, other]);
  if (others.length > 1) sets.push(usable);
  const fused = sets.flatMap((set) => PAPER_FUSIONS.map((fusion) => `${fusion}:${set.join('+')}`));
  return [noisy, ...fused];
}

export async function fusionTable(
  { run, survey, usable }: PaperContext,
  features: Study['features'],
): Promise<Experiment> {
  const table = emptyExperiment('table-5', 'Table 5: fusion when one modality is noisy');
  for (const modality of MODALITIES) {
    const scenario = SCENARIOS[modality];
    const { condition } = scenario;
    if (!usable.includes(modality)) {
      table.skipped.push(`${condition}. The corpus has no ${modality}.`);
      continue;
    }
    const { members, note } = alreadyNoisy(survey, scenario);
    if (note) table.notes.push(note);
    const models = modelsWith(modality, usable);
    const grid = members ? {} : scenario.added;
    const sweep = { title: condition, models, features, grid, members };
    const baseline = { title: `${condition}, linear baseline`, models: [`linear:${modality}`, 'linear'] };
    const rows = [
      ...(await run(table, sweep)),
      ...(await run(table, { ...sweep, ...baseline, isBaseline: true })),
    ];
    table.rows.push(...rows.map((row) => ({ ...row, condition })));
  }
  if (usable.includes('face'))
    table.notes.push(
      'The paper defines incomplete video twice, as both faces lost and as at least one lost. This is the second.',
    );
  if (usable.length < 2) table.skipped.push('every fusion. The corpus has only one modality.');
  return table;
}
