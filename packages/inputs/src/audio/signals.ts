import { encodeWav, groupBy, SAMPLE_RATE } from '@noisegrid/corpus';
import { mix } from '@noisegrid/noise';
import { gather, type Step } from '@noisegrid/tasks';
import type { Signal, SignalPlan, Signals } from '../planning/signals.ts';
import type { Survey } from '../survey/survey.ts';
import { audibleClips, type Clip } from './clips.ts';
import { mixturesOf, type NoisePlan } from './noise.ts';

const BYTES_A_SECOND = SAMPLE_RATE * Float32Array.BYTES_PER_ELEMENT;

/** An utterance's SNR in each variant. */
type VariantSnrs = (utterance: number) => number[];

function signalsStep(survey: Survey, noise: NoisePlan, variantSnrs: VariantSnrs): Step<Signals> {
  const clips = new Map(audibleClips(survey).map((clip) => [clip.utterance, clip]));
  const snrs = new Map([...clips.keys()].map((utterance) => [utterance, variantSnrs(utterance)]));
  const key = ['signals', noise.keyOf([...clips.values()]), [...snrs]];

  return gather(key, [noise.beds], async (get): Promise<Signals> => {
    await get(noise.beds);
    async function* wavs(inputs: Signal[]): AsyncGenerator<[number, Uint8Array]> {
      const placesOf = groupBy([...inputs.keys()], (place) => inputs[place]!.utterance);
      const wanted = [...placesOf.keys()].map((utterance) => clips.get(utterance)!);
      const snrsOf = ({ utterance }: Clip): number[] =>
        placesOf.get(utterance)!.map((place) => snrs.get(utterance)![inputs[place]!.variant]!);
      for await (const [clip, mixtures] of mixturesOf(await noise.input(wanted, snrsOf, get))) {
        for (const [mixture, place] of placesOf.get(wanted[clip]!.utterance)!.entries())
          yield [place, encodeWav(mix(mixtures.speech, mixtures.noise, mixtures.gains[mixture]!))];
      }
    }
    function nameOf(utterance: number, variant: number): string | undefined {
      const clip = clips.get(utterance);
      return clip && `${snrs.get(utterance)![variant]} ${clip.id}`;
    }
    return { columns: ['audio'], nameOf, wavs };
  });
}

/** The mixtures themselves, made only as they are written. */
export function audioSignals(survey: Survey, noise: NoisePlan, variantSnrs: VariantSnrs): SignalPlan {
  let step: Step<Signals> | undefined;
  return {
    of: () => (step ??= signalsStep(survey, noise, variantSnrs)),
    bytesOf: (utterance) => (survey.audio[utterance]?.seconds ?? 0) * BYTES_A_SECOND,
  };
}
