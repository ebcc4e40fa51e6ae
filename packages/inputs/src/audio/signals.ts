import { encodeWav, groupBy, SAMPLE_RATE } from '@noisegrid/corpus';
import { mix } from '@noisegrid/noise';
import { gather, keyOf, type Step } from '@noisegrid/tasks';
import type { Signal, SignalPlan, Signals } from '../planning/signals.ts';
import type { Clip, SoundPlan } from '../planning/sounds.ts';
import type { Survey } from '../survey/survey.ts';
import { audibleClips } from './clips.ts';
import { mixturesOf, type NoisePlan } from './noise.ts';
import { playPieces } from './played.ts';

const BYTES_A_SECOND = SAMPLE_RATE * Float32Array.BYTES_PER_ELEMENT;

/** An utterance's SNR in each variant. */
export type VariantSnrs = (utterance: number) => number[];

/** What audio's variants are made from. Those of the conditions' sounds follow the SNRs'. */
interface Sources {
  noise: NoisePlan;
  variantSnrs: VariantSnrs;
  sounds: SoundPlan[];
}

function signalsStep(survey: Survey, { noise, variantSnrs, sounds }: Sources): Step<Signals> {
  const clips = new Map(audibleClips(survey).map((clip) => [clip.utterance, clip]));
  const snrs = new Map([...clips.keys()].map((utterance) => [utterance, variantSnrs(utterance)]));
  const played = sounds.flatMap((sound) => sound.snrs.map((snr) => ({ sound, snr })));
  const playedKeys = played.map(({ sound, snr }) => keyOf(sound.keyOf(sound.pieces), snr));
  const firstPlayed = variantSnrs(0).length;
  const beds = [noise.beds, ...sounds.map((sound) => sound.beds)];

  return gather(['signals', noise.keyOf([...clips.values()]), [...snrs], playedKeys], beds, async (get) => {
    await Promise.all(beds.map(get));
    async function* mixedWavs(inputs: Signal[], places: number[]): AsyncGenerator<[number, Uint8Array]> {
      const placesOf = groupBy(places, (place) => inputs[place]!.utterance);
      const wanted = [...placesOf.keys()].map((utterance) => clips.get(utterance)!);
      const snrsOf = ({ utterance }: Clip): number[] =>
        placesOf.get(utterance)!.map((place) => snrs.get(utterance)![inputs[place]!.variant]!);
      for await (const [clip, mixtures] of mixturesOf(await noise.input(wanted, snrsOf, get))) {
        for (const [mixture, place] of placesOf.get(wanted[clip]!.utterance)!.entries())
          yield [place, encodeWav(mix(mixtures.speech, mixtures.noise, mixtures.gains[mixture]!))];
      }
    }
    async function* playedWavs(inputs: Signal[], places: number[]): AsyncGenerator<[number, Uint8Array]> {
      const { sound, snr } = played[inputs[places[0]!]!.variant - firstPlayed]!;
      const placeOf = new Map(places.map((place) => [inputs[place]!.utterance, place]));
      const pieces = sound.pieces.filter((piece) =>
        piece.clips.some(({ utterance }) => placeOf.has(utterance)),
      );
      for await (const { piece, mixtureAt, cut } of playPieces({
        ...(await sound.input(pieces, get)),
        snrs: [snr],
      })) {
        const mixture = mixtureAt(0);
        for (const clip of piece.clips.filter(({ utterance }) => placeOf.has(utterance)))
          yield [placeOf.get(clip.utterance)!, encodeWav(cut(clip, mixture))];
      }
    }
    async function* wavs(inputs: Signal[]): AsyncGenerator<[number, Uint8Array]> {
      const sourceOf = (place: number): number => Math.max(-1, inputs[place]!.variant - firstPlayed);
      for (const [source, places] of groupBy(inputs.keys(), sourceOf))
        yield* source < 0 ? mixedWavs(inputs, places) : playedWavs(inputs, places);
    }
    function nameOf(utterance: number, variant: number): string | undefined {
      const clip = clips.get(utterance);
      return clip && `${snrs.get(utterance)![variant] ?? playedKeys[variant - firstPlayed]} ${clip.id}`;
    }
    return { columns: ['audio'], nameOf, wavs };
  });
}

/** The mixtures themselves, made only as they are written. */
export function audioSignals(
  survey: Survey,
  noise: NoisePlan,
  variantSnrs: VariantSnrs,
  sounds: SoundPlan[],
): SignalPlan {
  let step: Step<Signals> | undefined;
  return {
    of: () => (step ??= signalsStep(survey, { noise, variantSnrs, sounds })),
    bytesOf: (utterance) => (survey.audio[utterance]?.seconds ?? 0) * BYTES_A_SECOND,
  };
}
