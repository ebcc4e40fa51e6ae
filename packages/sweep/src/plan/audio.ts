import { groupBy, hashFile, InputError, readAudio, resolvePath } from '@noisegrid/corpus';
import { ACOUSTIC_FEATURES, ACOUSTIC_SETS, denseTable, shareFloats } from '@noisegrid/features';
import { colouredNoise, hasSound, knownMedian, measuredSnr, noiseGain, Random, TALKER_SECONDS, TALKERS, type Bed } from '@noisegrid/noise';
import type { NoisyClips } from '../jobs/audio.ts';
import { drawLevels, FIRST_LEVEL } from '../jobs/draws.ts';
import { keyOf } from '../run/store.ts';
import { gather, task, type Get, type Step } from '../run/task.ts';
import { DEFAULT_GRID } from '../study/grid.ts';
import { costs } from './costs.ts';
import type { Inputs } from './inputs.ts';
import { batches, clipKey, clipsOf, fileSeconds, type NumberedClip, type Survey } from './survey.ts';

export const audibleClips = (survey: Survey): NumberedClip[] => clipsOf(survey).filter(({ utterance }) => survey.audio[utterance]?.powers);

/** The study's source of noise. */
export async function noiseBeds(survey: Survey, seed: number): Promise<Step<Bed[]>> {
  const { audio } = survey.study.noise;
  const kind = audio.toLowerCase();
  if (kind === 'white' || kind === 'pink') return gather([kind, seed], [], () => [{ samples: shareFloats(colouredNoise(kind, [seed]).samples) }]);
  if (kind !== 'babble') {
    const file = resolvePath(survey.study.folder, audio);
    const samples = await readAudio(file).catch((error: unknown) => {
      throw error instanceof InputError ? new InputError(error.problems.map((each) => ({ ...each, fix: `${each.fix} noise.audio is babble, white, pink or a recording.` }))) : error;
    });
    if (!hasSound(samples)) throw new InputError({ file, cause: 'the recording of noise is silent or under 80 ms.', fix: 'Give several seconds of noise.' });
    survey.hashes.set(file, await hashFile(file));
    return gather([survey.hashes.get(file)], [], () => [{ samples: shareFloats(samples) }]);
  }
  const groups = new Random(seed, 'talkers').shuffle([...groupBy(audibleClips(survey), (clip) => clip.group)]).slice(0, 2 * TALKERS);
  const talkers = groups.map(([, clips]) =>
    task('talker', {
      key: [clips.map((clip) => clipKey(survey, clip)), seed],
      seconds: costs.decode(Math.max(TALKER_SECONDS, fileSeconds(clips.slice(0, 1)))),
      input: () => ({ clips, seed }),
    }),
  );
  return gather(talkers.map(({ key }) => key), talkers, async (get) => {
    const loops = await Promise.all(talkers.map(get));
    return loops.map((samples, at) => ({ samples: shareFloats(samples), group: groups[at]![0] }));
  });
}

const [NOISIEST, QUIETEST] = [DEFAULT_GRID.snr.at(-1)!, DEFAULT_GRID.snr[1]!];

/** The SNR of each of an utterance's variants. */
export const snrVariants = (id: string, levels: number[], seed: number): number[] => [
  Infinity,
  ...drawLevels(seed, 'snr', id, Infinity, (random) => random.uniform(NOISIEST, QUIETEST)),
  ...levels,
];

/** The input of a job on these clips at the SNRs that `snrsOf` gives for each. */
export async function noisyInput(survey: Survey, clips: NumberedClip[], snrsOf: (id: string) => number[], beds: Step<Bed[]>, seed: number, get: Get): Promise<NoisyClips> {
  const gainsOf = ({ id, utterance }: NumberedClip): number[] => snrsOf(id).map((snr) => noiseGain(survey.rooms.get(survey.corpus.utterances[utterance]!.recording)!, snr));
  return { clips: clips.map((clip) => ({ ...clip, gains: gainsOf(clip) })), beds: await get(beds), seed };
}

/** Speech over all noise, added or not, at each level: the median over utterances of their recording's figure. */
export function measuredSnrs(survey: Survey, levels: number[]): number[] {
  const rooms = audibleClips(survey).map(({ utterance }) => survey.rooms.get(survey.corpus.utterances[utterance]!.recording)!);
  return levels.map((snr) => knownMedian(rooms.map((room) => measuredSnr(room, noiseGain(room, snr) ** 2))));
}

export async function audioInputs(survey: Survey, levels: number[], seed: number): Promise<Inputs> {
  const { corpus, rooms } = survey;
  const beds = await noiseBeds(survey, seed);
  const variants = FIRST_LEVEL + levels.length;
  const parts = batches(audibleClips(survey)).map((clips) => {
    const key = keyOf(clips.map((clip) => [clipKey(survey, clip), rooms.get(corpus.utterances[clip.utterance]!.recording)]), beds.key, seed);
    const speech = clips.reduce((sum, { utterance }) => sum + survey.audio[utterance]!.seconds, 0);
    const step = task('audioFeatures', {
      key: [key, levels],
      seconds: costs.decode(fileSeconds(clips)) + costs.acoustic(speech, variants),
      needs: [beds],
      input: (get) => noisyInput(survey, clips, (id) => snrVariants(id, levels, seed), beds, seed, get),
    });
    return { clips, key, step };
  });
  const set = survey.study.features.audio;
  const columns = ACOUSTIC_SETS[set];
  const [key, width] = [keyOf(parts.map((part) => part.key), set), columns.length];
  const table = gather(['audio', key, levels, survey.order], parts.map(({ step }) => step), async (get) => {
    const own = denseTable(corpus.utterances.length, variants, [width]);
    for (const { clips, step } of parts) {
      for (const [at, rows] of (await get(step)).entries()) {
        for (let variant = 0, to = clips[at]!.utterance * variants * width; variant < variants; variant++) {
          for (const column of columns) own.rows.values[to++] = rows[variant * ACOUSTIC_FEATURES.length + column]!;
        }
      }
    }
    return own;
  });
  return { key, about: { description: `statistics of ${set === 'acoustic' ? '25' : `the ${set}`} eGeMAPS-style descriptors` }, table, width: width + 1, distinct: levels.length, measured: gather(['snr', key, levels], [], () => measuredSnrs(survey, levels)) };
}
