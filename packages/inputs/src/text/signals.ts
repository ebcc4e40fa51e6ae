import { textIn } from '@noisegrid/noise';
import { gather } from '@noisegrid/tasks';
import type { SignalPlan, Signals } from '../planning/signals.ts';
import type { Survey } from '../survey/survey.ts';
import { placesOf, type TextPlan } from './sentences.ts';

/** The noisy sentences themselves. */
export function textSignals(survey: Survey, { sentences: sentencesOf, variants }: TextPlan): SignalPlan {
  return {
    of(fold) {
      const text = sentencesOf(fold);
      return gather(['signals', text.key, survey.order], [text], async (get): Promise<Signals> => {
        const { sentences, index } = await get(text);
        const places = placesOf(survey);
        const sentenceOf = (utterance: number, variant: number): string =>
          textIn(sentences, index[places[utterance]! * variants + variant]!);
        return {
          columns: ['text'],
          nameOf: (utterance, variant) => sentenceOf(utterance, variant) || undefined,
          cellsOf: ({ utterance, variant }) => [sentenceOf(utterance, variant)],
        };
      });
    },
  };
}
