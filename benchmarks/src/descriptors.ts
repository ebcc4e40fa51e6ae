import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { acousticFeatures, describeMixtures, DESCRIPTORS } from '@noisegrid/features';
import { colouredNoise } from '@noisegrid/noise';
import { realClips } from './data.ts';
import { askPeer, medianSeconds, type Ratio } from './peer.ts';
import { correlation } from './statistics.ts';

const CLIPS = 48;

/** So many of them are also described at every level. */
const NOISY_CLIPS = 6;

/** The noise's gain at each level of the default SNR axis. */
const GAINS = Array.from({ length: 42 }, (_, level) => (level === 0 ? 0 : 0.02 * 10 ** ((level - 31) / 20)));

const PITCH = DESCRIPTORS.indexOf('pitch');

/** For each descriptor, its value and openSMILE's at every moment of a clip at which both have one. */
async function pairsOf(clip: Float32Array, theirs: Float32Array): Promise<[number, number][][]> {
  const pairs = DESCRIPTORS.map((): [number, number][] => []);
  const theirValue = (row: number, column: number): number =>
    theirs[row * DESCRIPTORS.length + column] ?? NaN;
  function add(column: number, ours: number, other: number): void {
    if (Number.isFinite(ours + other) && other !== -201) pairs[column]!.push([ours, other]);
  }
  let frame = 0;
  await describeMixtures(clip, clip, [0], {
    spectral(_, values) {
      for (const [column, value] of values.entries())
        add(column, value, (theirValue(frame, column) + theirValue(frame + 1, column)) / 2);
      frame += 2;
    },
    voiced(_, values, moment) {
      // openSMILE dates a frame by its start, so its 60 ms frames run two rows ahead of its 20 ms ones.
      if (!(theirValue(2 * moment - 1, PITCH) > 0)) return;
      for (const [place, value] of values.entries()) {
        const isShort = /frequency|bandwidth/.test(DESCRIPTORS[PITCH + place]!);
        add(PITCH + place, value, theirValue(2 * moment + (isShort ? 1 : -1), PITCH + place));
      }
    },
  });
  return pairs;
}

/** Our descriptors beside openSMILE's, which come in the same order: every 20 ms, and as each clip's mean. */
async function agreement(clips: Float32Array[], theirs: Float32Array[], names: string[]): Promise<string> {
  const byClip = await Promise.all(clips.map((clip, place) => pairsOf(clip, theirs[place]!)));
  const rows = DESCRIPTORS.map((name, column) => {
    const own = byClip.map((pairs) => pairs[column]!).filter(({ length }) => length > 0);
    const means = own.map((pairs) =>
      pairs.reduce<[number, number]>(
        ([x, y], [a, b]) => [x + a / pairs.length, y + b / pairs.length],
        [0, 0],
      ),
    );
    return `| ${name} | ${names[column]} | ${correlation(own.flat()).toFixed(2)} | ${correlation(means).toFixed(2)} |`;
  });
  return ['| Descriptor | In openSMILE | r, frames | r, clip means |', '|---|---|--:|--:|', ...rows].join(
    '\n',
  );
}

/** The 25 descriptors against openSMILE, which works through 42 levels one by one. Our time includes the summaries. */
export async function* descriptorRatios(): AsyncGenerator<Ratio | string> {
  const clips = await realClips(CLIPS);
  const folder = mkdtempSync(join(tmpdir(), 'noisegrid-bench-'));
  const files = clips.map((_, at) => join(folder, String(at)));
  files.forEach((file, at) => writeFileSync(file, clips[at]!));
  const noise = colouredNoise('pink', [1]).samples;
  writeFileSync(join(folder, 'noise'), noise);
  const request = { clips: files, noisyClips: NOISY_CLIPS, noise: join(folder, 'noise'), gains: GAINS };
  const peer = askPeer<{ clean: number; noisy: number; names: string[] }>('descriptors.py', request);
  const theirs = files.map((file) => new Float32Array(new Uint8Array(readFileSync(`${file}.smile`)).buffer));
  rmSync(folder, { recursive: true });

  const trials = [
    { work: '25 descriptors, one level', heard: clips, gains: [0], peerSeconds: peer.clean },
    {
      work: '25 descriptors, 42 levels',
      heard: clips.slice(0, NOISY_CLIPS),
      gains: GAINS,
      peerSeconds: peer.noisy,
    },
  ];
  for (const { work, heard, gains, peerSeconds } of trials) {
    const audio = heard.reduce((sum, { length }) => sum + length, 0) / 16_000;
    const seconds = await medianSeconds(async () => {
      for (const clip of heard) await acousticFeatures(clip, noise, gains);
    });
    yield { work, unit: 'ms/s of audio', ours: (1e3 * seconds) / audio, peer: (1e3 * peerSeconds) / audio };
  }
  yield await agreement(clips, theirs, peer.names);
}
