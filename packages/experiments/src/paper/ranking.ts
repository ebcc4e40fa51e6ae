import { MODALITIES, type FaceBlock, type Modality } from '@noisegrid/corpus';
import { hasReadyFaces, type Survey } from '@noisegrid/inputs';
import type { Study } from '@noisegrid/study';
import { emptyExperiment, type Experiment } from './experiment.ts';
import type { PaperContext } from './runner.ts';

type Features = Study['features'];

interface Candidate {
  name: string;
  setting: Features[Modality];
}

const FACE_BLOCKS: FaceBlock[] = ['gaze', 'pose', 'action-units'];

const named = (name: string): Candidate => ({ name, setting: name });

const COMPUTED: Record<Modality, Candidate[]> = {
  text: [named('tfidf')],
  audio: ['loudness', 'pitch', 'mfcc', 'acoustic'].map(named),
  face: FACE_BLOCKS.map((block) => ({ name: block, setting: [block] })),
};

const PRETRAINED: Record<'text' | 'audio', Candidate[]> = {
  text: [
    named('bert'),
    named('roberta'),
    { name: 'roberta, fine-tuned', setting: { model: 'roberta', tune: 2 } },
  ],
  audio: [named('wav2vec')],
};

function candidatesOf(survey: Survey, modality: Modality, pretrained: boolean): Candidate[] {
  const given = survey.study.features[modality];
  const isReadyMade = modality === 'face' ? hasReadyFaces(survey) : survey.corpus.vectors[modality];
  if (isReadyMade) return [{ name: 'ready-made', setting: given }];
  if (modality === 'face' || !pretrained) return COMPUTED[modality];
  const candidates = [...COMPUTED[modality], ...PRETRAINED[modality]];
  if (candidates.some(({ setting }) => setting === given)) return candidates;
  return [...candidates, { name: "the study's own", setting: given }];
}

/** Table 4: each feature set alone, best first. `features` holds the best of each modality. */
export async function rankFeatures(
  { run, survey, usable }: PaperContext,
  pretrained: boolean,
): Promise<{ ranking: Experiment; features: Features }> {
  const ranking = emptyExperiment('table-4', 'Table 4: single features');
  let { features } = survey.study;
  for (const modality of MODALITIES) {
    if (!usable.includes(modality)) {
      ranking.skipped.push(`${modality} features. The corpus has no ${modality}.`);
      continue;
    }
    if (!pretrained && modality !== 'face' && !survey.corpus.vectors[modality]) {
      const names = PRETRAINED[modality].map(({ name }) => name).join('; ');
      ranking.skipped.push(`pretrained ${modality} features (${names}), as --no-pretrained asks.`);
    }
    const scored = [];
    for (const { name, setting } of candidatesOf(survey, modality, pretrained)) {
      const [scores] = await run(ranking, {
        title: `${modality} features, ${name}`,
        models: [modality],
        features: { ...features, [modality]: setting },
      });
      if (scores) scored.push({ row: { ...scores, condition: modality, model: name }, setting });
    }
    scored.sort((a, b) => b.row.macroF1.value - a.row.macroF1.value);
    ranking.rows.push(...scored.map(({ row }) => row));
    const [best] = scored;
    if (!best) continue;
    features = { ...features, [modality]: best.setting };
    const reason = scored.length > 1 ? `the best of ${scored.length}` : 'the only one that was scored';
    ranking.notes.push(`The experiments below use ${best.row.model} for ${modality}, ${reason}.`);
    const title = `${modality} features, linear baseline`;
    const baseline = await run(ranking, {
      title,
      models: [`linear:${modality}`],
      features,
      isBaseline: true,
    });
    const model = `${best.row.model}, linear baseline`;
    ranking.rows.push(...baseline.map((scores) => ({ ...scores, condition: modality, model })));
  }
  ranking.notes.push(
    'The linear baseline is not in the paper: it is logistic regression on the chosen features.',
    'As in the paper, the features were chosen on the same folds that score them, so their scores are somewhat optimistic.',
  );
  return { ranking, features };
}
