import type { FaceBlock, Modality } from '@noisegrid/corpus';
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
  for (const modality of usable) {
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
    ranking.notes.push(`The experiments below use ${best.row.model} for ${modality}.`);
  }
  ranking.notes.push(
    'As in the paper, the best features were chosen on the same folds that score them, so their scores are somewhat optimistic.',
  );
  return { ranking, features };
}
