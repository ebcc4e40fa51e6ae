import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { acousticFeatures, DESCRIPTORS, eachDescriptorFrame } from '@noisegrid/features';
import { colouredNoise } from '@noisegrid/noise';
import { realClips } from './data.ts';
import { askPeer, medianSeconds, type Ratio } from './peer.ts';
import { correlation } from './statistics.ts';

const CLIPS = 48;

/** So many of them are also described at every level. */
const NOISY_CLIPS = 6;

/** The noise's gain at each level of the default SNR axis. */
const GAINS = Array.from({ length: 42 }, (_, level) => (level === 0 ? 0 : 0.02 * 10 ** ((level - 31) / 20)));

/** Our descriptors beside openSMILE's, which come in the same order: every 20 ms, and as each clip's mean. */
function agreement(clips: Float32Array[], theirs: Float32Array[], names: string[]): string {
  const [width, pitch] = [DESCRIPTORS.length, DESCRIPTORS.indexOf('pitch')];
  const byClip = clips.map((clip, at) => {
    const pairs = DESCRIPTORS.map((): [number, number][] => []);
    let frame = 0;
    eachDescriptorFrame(clip, clip, [0], (_, values, voiced) => {
      const value = (row: number, column: number): number => theirs[at]![row * width + column] ?? NaN;
      const bothVoiced = voiced && value(frame - 1, pitch) > 0;
      for (const [column, own] of values.entries()) {
        // openSMILE dates a frame by its start, so its 60 ms frames run two rows ahead of its 20 ms ones.
        const other =
          column < pitch
            ? (value(frame, column) + value(frame + 1, column)) / 2
            : value(/frequency|bandwidth/.test(DESCRIPTORS[column]!) ? frame + 1 : frame - 1, column);
        if ((column < pitch || bothVoiced) && Number.isFinite(own + other) && other !== -201)
          pairs[column]!.push([own, other]);
      }
      frame += 2;
    });
    return pairs;
  });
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
    const seconds = await medianSeconds(() => heard.map((clip) => acousticFeatures(clip, noise, gains)));
    yield { work, unit: 'ms/s of audio', ours: (1e3 * seconds) / audio, peer: (1e3 * peerSeconds) / audio };
  }
  yield agreement(clips, theirs, peer.names);
}
