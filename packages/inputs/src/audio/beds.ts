import { groupBy, hashFile, InputError, readAudio, resolvePath, SAMPLE_RATE } from '@noisegrid/corpus';
import { shareFloats } from '@noisegrid/features';
import {
  centred,
  colouredNoise,
  hasSound,
  Random,
  TALKER_SECONDS,
  TALKERS,
  unitPower,
  withSpeech,
  type Bed,
} from '@noisegrid/noise';
import { gather, task, type Job, type Step } from '@noisegrid/tasks';
import type { Clip } from '../planning/sounds.ts';
import type { Survey } from '../survey/survey.ts';
import { audibleClips, clipKey, decodingSeconds, readClips } from './clips.ts';

/** A loop of one group's speech, chosen by the seed and not by label, as one voice of babble. */
export const talkerJob = {
  name: 'talker',
  stage: 'audio features',
  async run({ clips, seed }: { clips: Clip[]; seed: number }): Promise<Float32Array> {
    const shuffled = new Random(seed, 'talker', clips[0]!.group).shuffle([...clips]);
    const loop = new Float32Array(TALKER_SECONDS * SAMPLE_RATE);
    let filled = 0;
    for await (const [, samples] of readClips(shuffled)) {
      const part = centred(samples).subarray(0, loop.length - filled);
      loop.set(part, filled);
      filled += part.length;
      if (filled === loop.length) break;
    }
    return unitPower(loop.slice(0, filled));
  },
} satisfies Job;

function babble(survey: Survey, seed: number): Step<Bed[]> {
  const spoken = withSpeech(audibleClips(survey), ({ utterance }) => survey.audio[utterance]!.powers!);
  const byGroup = [...groupBy(spoken, ({ group }) => group)];
  const groups = new Random(seed, 'talkers').shuffle(byGroup).slice(0, 2 * TALKERS);
  const talkers = groups.map(([, clips]) =>
    task(talkerJob, {
      key: [clips.map((clip) => clipKey(survey, clip)), seed],
      seconds: decodingSeconds(TALKER_SECONDS),
      input: () => ({ clips, seed }),
    }),
  );
  const keys = talkers.map(({ key }) => key);
  return gather(keys, talkers, async (get) => {
    const loops = await Promise.all(talkers.map(get));
    return loops.map((samples, talker) => ({ samples: shareFloats(samples), group: groups[talker]![0] }));
  });
}

async function readNoise(file: string): Promise<Float32Array> {
  try {
    return await readAudio(file);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const hint = 'noise.audio is babble, white, pink or a recording.';
    throw new InputError(error.problems.map((problem) => ({ ...problem, fix: `${problem.fix} ${hint}` })));
  }
}

async function recordedNoise(survey: Survey, file: string): Promise<Step<Bed[]>> {
  const samples = await readNoise(file);
  if (!hasSound(samples))
    throw new InputError({
      file,
      cause: 'the recording of noise is silent or under 80 ms.',
      fix: 'Give several seconds of noise.',
    });
  const hash = await hashFile(file);
  survey.hashes.set(file, hash);
  return gather([hash], [], () => [{ samples: shareFloats(centred(samples)) }]);
}

export const NO_BEDS: Step<Bed[]> = gather(['no noise'], [], () => []);

/** The study's source of noise. */
export async function noiseBeds(survey: Survey, seed: number): Promise<Step<Bed[]>> {
  const { noise, folder } = survey.study;
  const kind = noise.audio.toLowerCase();
  if (kind === 'babble') return babble(survey, seed);
  if (kind !== 'white' && kind !== 'pink') return recordedNoise(survey, resolvePath(folder, noise.audio));
  return gather([kind, seed], [], () => [{ samples: shareFloats(colouredNoise(kind, [seed]).samples) }]);
}
