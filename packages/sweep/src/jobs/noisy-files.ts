import { writeFileSync } from 'node:fs';
import { encodeWav, groupBy, trackExcerpts } from '@noisegrid/corpus';
import { keepFrames, mix, type FaceLevel } from '@noisegrid/noise';
import { noisyClips, type NoisyClips } from './audio.ts';
import { readScenes, type Filming } from './faces.ts';

/** Writes each clip at its one gain to its own file. */
export async function writeClips({ files, ...input }: NoisyClips & { files: string[] }): Promise<void> {
  for await (const { at, speech, noise, gains } of noisyClips(input))
    writeFileSync(files[at]!, encodeWav(mix(speech, noise, gains[0]!)));
}

/**
 * Gives each utterance of one recording a file with the original's own lines for the faces that are kept.
 * Overlapping talk means that no one file could serve them all.
 */
export async function writeTracks({
  files,
  level,
  ...filming
}: Filming & { files: string[]; level: FaceLevel }): Promise<void> {
  const { shots } = filming;
  const { scenes, ranks, seating } = await readScenes(filming);
  for (const [file, members] of groupBy(shots.keys(), (shot) => shots[shot]!.face.file)) {
    const cuts = members.map((shot) => {
      const scene = scenes[shot]!;
      const kept = [
        keepFrames(scene.speaker, ranks[shot]!.speaker, level.speaker),
        ...scene.listeners.map((person) => keepFrames(person, ranks[shot]!.listener, level.listener)),
      ];
      return {
        scene,
        entries: kept.flatMap(({ entries }) => entries),
        withDoubtful: Boolean(seating?.needsDoubtful),
        timed: Boolean(shots[shot]!.face.span),
      };
    });
    let member = 0;
    for await (const text of trackExcerpts(file, cuts)) writeFileSync(files[members[member++]!]!, text);
  }
}
