import { groupBy, hashFile, InputError, median, readAudio, resolvePath } from '@noisegrid/corpus';
import { shareFloats } from '@noisegrid/features';
import {
  centred,
  colouredNoise,
  withSpeech,
  hasSound,
  measuredSnr,
  noiseGain,
  Random,
  TALKER_SECONDS,
  TALKERS,
  type Bed,
} from '@noisegrid/noise';
import type { NoisyClips } from '../jobs/audio.ts';
import { drawLevels } from '../jobs/draws.ts';
import { gather, task, type Get, type Step } from '../run/task.ts';
import { DEFAULT_GRID } from '../study/grid.ts';
import { costs } from './costs.ts';
import { clipKey, clipsOf, fileSeconds, type NumberedClip } from './clips.ts';
import type { Survey } from './survey.ts';

export const audibleClips = (survey: Survey): NumberedClip[] =>
  clipsOf(survey).filter(({ utterance }) => survey.audio[utterance]?.powers);

/** The study's source of noise, if any is `needed`. */
export async function noiseBeds(survey: Survey, seed: number, needed: boolean): Promise<Step<Bed[]>> {
  if (!needed) return gather(['no noise'], [], () => []);
  const { audio } = survey.study.noise;
  const kind = audio.toLowerCase();
  if (kind === 'white' || kind === 'pink')
    return gather([kind, seed], [], () => [{ samples: shareFloats(colouredNoise(kind, [seed]).samples) }]);
  if (kind !== 'babble') {
    const file = resolvePath(survey.study.folder, audio);
    const samples = await readAudio(file).catch((error: unknown) => {
      throw error instanceof InputError
        ? new InputError(
            error.problems.map((each) => ({
              ...each,
              fix: `${each.fix} noise.audio is babble, white, pink or a recording.`,
            })),
          )
        : error;
    });
    if (!hasSound(samples))
      throw new InputError({
        file,
        cause: 'the recording of noise is silent or under 80 ms.',
        fix: 'Give several seconds of noise.',
      });
    survey.hashes.set(file, await hashFile(file));
    return gather([survey.hashes.get(file)], [], () => [{ samples: shareFloats(centred(samples)) }]);
  }
  const spoken = withSpeech(audibleClips(survey), ({ utterance }) => survey.audio[utterance]!.powers!);
  const groups = new Random(seed, 'talkers')
    .shuffle([...groupBy(spoken, (clip) => clip.group)])
    .slice(0, 2 * TALKERS);
  const talkers = groups.map(([, clips]) =>
    task('talker', {
      key: [clips.map((clip) => clipKey(survey, clip)), seed],
      seconds: costs.decode(Math.max(TALKER_SECONDS, fileSeconds(clips.slice(0, 1)))),
      input: () => ({ clips, seed }),
    }),
  );
  return gather(
    talkers.map(({ key }) => key),
    talkers,
    async (get) => {
      const loops = await Promise.all(talkers.map(get));
      return loops.map((samples, at) => ({ samples: shareFloats(samples), group: groups[at]![0] }));
    },
  );
}

const [NOISIEST, QUIETEST] = [DEFAULT_GRID.snr.at(-1)!, DEFAULT_GRID.snr[1]!];

/** The SNR of each of an utterance's variants. Without `draws`, those variants are clean. */
export const snrVariants = (id: string, levels: number[], seed: number, draws: boolean): number[] => [
  Infinity,
  ...drawLevels(seed, 'snr', id, Infinity, (random) =>
    draws ? random.uniform(NOISIEST, QUIETEST) : Infinity,
  ),
  ...levels,
];

/** The gain of the noise that is added to an utterance at a level: its recording's. */
const gainOf = ({ speech, corpus }: Survey, utterance: number, snr: number): number =>
  noiseGain(speech.get(corpus.utterances[utterance]!.recording)!, snr);

/** The input of a job on these clips at the SNRs that `snrsOf` gives for each. */
export async function noisyInput(
  survey: Survey,
  clips: NumberedClip[],
  snrsOf: (id: string) => number[],
  beds: Step<Bed[]>,
  seed: number,
  get: Get,
): Promise<NoisyClips> {
  const gainsOf = ({ id, utterance }: NumberedClip): number[] =>
    snrsOf(id).map((snr) => gainOf(survey, utterance, snr));
  return { clips: clips.map((clip) => ({ ...clip, gains: gainsOf(clip) })), beds: await get(beds), seed };
}

/** Speech over all noise, added or not, at each level: the median over utterances. NaN if most have no known floor. */
export function measuredSnrs(survey: Survey, levels: number[]): number[] {
  const audible = audibleClips(survey);
  const known = audible.flatMap(({ utterance }) => {
    const powers = survey.audio[utterance]!.powers!;
    return powers.unknown ? [] : [{ utterance, powers }];
  });
  if (known.length < audible.length / 2) return levels.map(() => NaN);
  return levels.map((snr) =>
    median(known.map(({ utterance, powers }) => measuredSnr(powers, gainOf(survey, utterance, snr) ** 2))),
  );
}
