import { writeFileSync } from 'node:fs';
import { eachLine, encodeWav, groupBy, readOpenFaceHeader, type FaceBlock } from '@noisegrid/corpus';
import { keepFrames, mix, type FaceLevel } from '@noisegrid/noise';
import { noisyClips, type NoisyClips } from './audio.ts';
import { readScenes, type Shot } from './faces.ts';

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
  shots,
  files,
  blocks,
  level,
  seed,
}: {
  shots: Shot[];
  files: string[];
  blocks: FaceBlock[];
  level: FaceLevel;
  seed: number;
}): Promise<void> {
  const { scenes, ranks } = await readScenes(shots, blocks, seed);
  for (const [file, places] of groupBy(shots.keys(), (place) => shots[place]!.face.file)) {
    const kept = places.map((place) => {
      const { speaker, listeners, track } = scenes[place]!;
      const sightings = [
        keepFrames(speaker, ranks[place]!.speaker, level.speaker),
        ...listeners.map((each) => keepFrames(each, ranks[place]!.listener, level.listener)),
      ];
      return sightings
        .flatMap(({ entries }) => entries.map((entry) => track.rows[entry]!))
        .sort((a, b) => a - b);
    });
    const header = (await readOpenFaceHeader(file))!.row;
    const [wanted, lines] = [new Set([header, ...kept.flat()]), new Map<number, string>()];
    await eachLine(
      file,
      (bytes, from, to, row) => void (wanted.has(row) && lines.set(row, bytes.toString('utf8', from, to))),
    );
    for (const [at, place] of places.entries())
      writeFileSync(files[place]!, [header, ...kept[at]!].map((row) => `${lines.get(row)}\n`).join(''));
  }
}
