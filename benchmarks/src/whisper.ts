import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { normaliseWords, readAudio, readTable, SAMPLE_RATE } from '@noisegrid/corpus';
import { countWordErrors, detectSpeech, mix, unitPower, wordErrorRate } from '@noisegrid/noise';
import {
  findRecogniser,
  openListener,
  windowsOf,
  type Sound,
  type SpeechModel,
} from '@noisegrid/recognisers';
import { dataPath } from './data.ts';
import { askPeer, ROOT, type Ratio } from './peer.ts';

const SNRS = [Infinity, 20, 10, 5, 0];

/** The CPU seconds that one side took, and its text at each level. */
interface Hearing {
  seconds: number;
  texts: string[];
}

/** The meeting with the restaurant's noise, looped, at each SNR against its active speech. */
async function noisyMeeting(): Promise<Sound> {
  const guide = await readAudio(dataPath('conversation/group2.mp3'));
  const loop = await readAudio(dataPath('noise/coffee-shop_16k.wav'));
  const noise = unitPower(guide.map((_, index) => loop[index % loop.length]!));
  const active = detectSpeech(guide);
  const speech = guide.filter((_, index) => active[Math.floor((index * active.length) / guide.length)]);
  const level = Math.sqrt(speech.reduce((sum, sample) => sum + sample * sample, 0) / speech.length);
  return { guide, mixtures: SNRS.map((snr) => mix(guide, noise, level * 10 ** (-snr / 20))) };
}

async function wordsSaid(): Promise<string[]> {
  const { rows } = await readTable(dataPath('conversation/group2.csv'), ['sentence']);
  return rows.flatMap(({ cells }) => normaliseWords(cells.at(-1)!.replace(/\[.*?\]/g, '')));
}

async function hearOurselves(model: SpeechModel, { guide, mixtures }: Sound): Promise<Hearing> {
  const listener = await openListener(model);
  await listener.hear([guide.subarray(0, 3 * SAMPLE_RATE)]);
  const started = process.cpuUsage();
  const windows = windowsOf(guide).flatMap(({ start, end }) =>
    mixtures.map((mixture) => mixture.subarray(start, end)),
  );
  const heard = [];
  while (windows.length > 0) heard.push(...(await listener.hear(windows.splice(0, listener.batchSize))));
  const { user, system } = process.cpuUsage(started);
  await listener.dispose();
  const texts = mixtures.map(() => '');
  for (const [index, cues] of heard.entries())
    for (const { text } of cues) texts[index % mixtures.length] += ` ${text}`;
  return { seconds: (user + system) / 1e6, texts };
}

/** The peer gets our windows, so it spends nothing on finding speech. */
function hearByPeer(model: SpeechModel, { guide, mixtures }: Sound, timestamps: boolean): Hearing {
  const folder = mkdtempSync(join(tmpdir(), 'noisegrid-bench-'));
  try {
    const files = mixtures.map((_, level) => join(folder, String(level)));
    for (const [level, file] of files.entries()) writeFileSync(file, mixtures[level]!);
    return askPeer<Hearing>('whisper.py', {
      model: model.name,
      source: dirname(model.weights),
      converted: join(ROOT, '.cache', 'faster-whisper', model.revision),
      mixtures: files,
      windows: windowsOf(guide).map(({ start, end }) => ({
        start: start / SAMPLE_RATE,
        end: end / SAMPLE_RATE,
      })),
      timestamps,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Whisper on a long recording at five levels, loaded already and with no cache, against faster-whisper. */
export async function* whisperRatios(): AsyncGenerator<Ratio | string> {
  const sound = await noisyMeeting();
  const said = await wordsSaid();
  const secondsHeard = (SNRS.length * sound.guide.length) / SAMPLE_RATE;
  const wers = ({ texts }: Hearing): string =>
    texts.map((text) => wordErrorRate(countWordErrors(said, normaliseWords(text))).toFixed(3)).join(', ');
  for (const name of ['whisper-tiny', 'whisper-base']) {
    const model = await findRecogniser({ model: name }, { folder: '.', device: 'cpu' });
    const ours = await hearOurselves(model, sound);
    yield `${name}, WER as recorded and at ${SNRS.slice(1).join(', ')} dB: ours ${wers(ours)}.`;
    for (const timestamps of [true, false]) {
      const peer = hearByPeer(model, sound, timestamps);
      const setting = `${timestamps ? 'with' : 'without'} timestamps`;
      yield {
        work: `${name}, five levels; the peer ${setting}`,
        unit: 'CPU ms/s of audio',
        ours: (1e3 * ours.seconds) / secondsHeard,
        peer: (1e3 * peer.seconds) / secondsHeard,
      };
      yield `The peer's ${setting}: ${wers(peer)}.`;
    }
  }
}
