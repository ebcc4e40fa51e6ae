import { Random } from '@noisegrid/noise';
import { sayLine, type State } from './dialogue.ts';
import type { Settings } from './options.ts';

/** The paper's class mix. */
const SHARES = { confusion: 467 / 9943, conflict: 924 / 9943 };

/** How often an ordinary moment looks like confusion or conflict in one modality. */
const DECOYS = 0.05;

export interface Turn {
  id: string;
  /** 0 for the learner at image left. */
  seat: number;
  label: State;
  /** The state that each modality shows, which need not be the label. */
  shown: Record<'text' | 'audio' | 'speaker' | 'listener', State>;
  text: string;
  start: number;
  end: number;
  /** The share of the turn's frames in which the speaker's and the listener's faces are lost in one burst. */
  lost: [number, number];
}

export interface Lesson {
  name: string;
  seed: number;
  /** Ordinary speech over the room's noise, in dB. */
  snr: number;
  turns: Turn[];
  seconds: number;
}

const syllablesOf = (text: string): number => text.match(/[aeiouy]+|mm/gi)?.length ?? 1;

const PACE: Record<State, number> = { other: 0.19, confusion: 0.21, conflict: 0.175 };

function writeLesson(name: string, labels: State[], settings: Settings): Lesson {
  const random = new Random(settings.seed, 'lesson', name);
  const decoy = (): State =>
    random.uniform() < DECOYS ? random.pick<State>(['confusion', 'conflict']) : 'other';
  const loss = (): number =>
    random.uniform() < settings.faceLoss
      ? Math.min(1, random.uniform(0.75, 1.3))
      : random.uniform() < 0.2
        ? random.uniform(0, 0.25)
        : 0;
  let [time, seat] = [1, 0];
  const turns = labels.map((label, at): Turn => {
    const show = (signal: number): State =>
      label !== 'other' && random.uniform() < signal ? label : decoy();
    const shown = {
      text: show(settings.textSignal),
      audio: show(settings.audioSignal),
      speaker: show(settings.faceSignal),
      listener: show(0.6 * settings.faceSignal),
    };
    const text = sayLine(shown.text, random);
    // The length of a turn follows its words only loosely, so that audio does not give the text away.
    const [start, length] = [
      time,
      0.3 + (0.7 * syllablesOf(text) + random.uniform(0, 4)) * PACE[shown.audio],
    ];
    time = start + length + 0.35 + random.exponential(0.45);
    if (random.uniform() < 0.7) seat = 1 - seat;
    const round = (seconds: number): number => Number(seconds.toFixed(2));
    return {
      id: `${name}-${String(at + 1).padStart(4, '0')}`,
      seat,
      label,
      shown,
      text,
      start: round(start),
      end: round(start + length),
      lost: [loss(), loss()],
    };
  });
  return {
    name,
    seed: settings.seed,
    snr: settings.snr + settings.snrSpread * random.uniform(-1, 1),
    turns,
    seconds: time + 1,
  };
}

/** Who says what and when in each pair's lesson. The class counts are exact; pairs differ in how much they talk and struggle. */
export function writeScript(settings: Settings): Lesson[] {
  const { pairs, utterances, seed } = settings;
  const random = new Random(seed, 'script');
  const talk = Array.from({ length: pairs }, () => random.uniform(0.7, 1.3));
  const total = talk.reduce((a, b) => a + b);
  let before = 0;
  const ends = talk.map(
    (own, pair) => pair + 1 + Math.round(((utterances - pairs) * (before += own)) / total),
  );
  const slots = ends.flatMap((end, pair) =>
    Array.from({ length: end - (ends[pair - 1] ?? 0) }, () => ({ pair, label: 'other' as State })),
  );
  for (const state of ['confusion', 'conflict'] as const) {
    const proneness = talk.map(() => Math.exp(0.35 * random.normal()));
    const queue = slots
      .filter(({ label }) => label === 'other')
      .map((slot) => ({ slot, key: random.exponential(1 / proneness[slot.pair]!) }));
    for (const { slot } of queue
      .sort((a, b) => a.key - b.key)
      .slice(0, Math.round(SHARES[state] * utterances)))
      slot.label = state;
  }
  return ends.map((end, pair) => {
    const name = `pair${String(pair + 1).padStart(Math.max(2, String(pairs).length), '0')}`;
    return writeLesson(
      name,
      slots.slice(ends[pair - 1] ?? 0, end).map(({ label }) => label),
      settings,
    );
  });
}
