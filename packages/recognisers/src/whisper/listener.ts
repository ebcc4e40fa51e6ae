import { Tokenizer } from '@huggingface/tokenizers';
import { SAMPLE_RATE } from '@noisegrid/corpus';
import { Checkpoint, readJson } from '@noisegrid/encoders';
import type { Engine, Program } from '@noisegrid/engine';
import type { Cue, Listener, SpeechModel } from '../recogniser.ts';
import { decodeStep, stepShapes } from './decoder.ts';
import { encode, soundMemory } from './encoder.ts';
import { nextToken, segmentsOf } from './greedy.ts';
import { Layers } from './layers.ts';
import { Memory } from './memory.ts';
import { POSITIONS, type Settings } from './settings.ts';
import { padded, PADDED_SHAPE } from './spectrogram.ts';

/** The bytes of one window's keys and values. */
export const rowBytes = ({ config }: Settings): number =>
  8 * config.decoder_layers * POSITIONS * config.d_model;

/** Rows share each reading of the weights. Five levels always fit, and ten if they take under 400 MB. */
export const batchSizeOf = (settings: Settings): number => (10 * rowBytes(settings) < 4e8 ? 10 : 5);

/** The most tokens for a window: more than fast speech needs, which is twice as many in other languages as in English. */
export const tokenLimit = (seconds: number, language: string): number =>
  Math.ceil((language === 'en' ? 1 : 2) * (12 + 7 * seconds));

/** A window that is being decoded. */
interface Row {
  seconds: number;
  limit: number;
  written: number[];
}

async function compile(model: SpeechModel<Settings>, engine: Engine, checkpoint: Checkpoint) {
  const { details: settings, precision } = model;
  const encoding = new Layers(checkpoint, 'encoder', precision);
  const decoding = new Layers(checkpoint, 'decoder', precision);
  const encoder: Program = await engine.compile(
    ([hops]) => soundMemory(encode(hops!, encoding, settings.config), decoding, settings.config),
    [PADDED_SHAPE],
  );
  const decoder = await engine.compile((inputs) => decodeStep(inputs, decoding, settings), stepShapes(settings));
  return { encoder, decoder };
}

/** Whisper with greedy decoding. Each window is encoded alone; then they are decoded together, and each leaves as it ends. */
export async function openWhisper(model: SpeechModel<Settings>, engine: Engine): Promise<Listener> {
  const { config, tokens } = model.details;
  const { d_model: width, vocab_size: vocabulary } = config;
  const tokenizer = new Tokenizer(await readJson(model.details.tokenizer), {});
  const textOf = (ids: number[]): string => tokenizer.decode(ids, { clean_up_tokenization_spaces: false });
  const checkpoint = new Checkpoint(model.weights);
  const { encoder, decoder } = await compile(model, engine, checkpoint).catch((error: unknown) => {
    checkpoint.close();
    throw error;
  });
  const batchSize = batchSizeOf(model.details);
  const memory = new Memory(config, batchSize);

  /** Gives each row its token at `position`, and returns the scores of the next. */
  async function step(given: number[], position: number): Promise<Float32Array> {
    const place = checkpoint.read('model.decoder.embed_positions.weight', position).values;
    const embedded = new Float32Array(given.length * width);
    for (const [row, token] of given.entries()) {
      const word = checkpoint.read('model.decoder.embed_tokens.weight', token).values;
      for (let column = 0; column < width; column++) embedded[row * width + column] = word[column]! + place[column]!;
    }
    const [scores, ...remembered] = await decoder.run([embedded, ...memory.inputs()], memory.capacity);
    memory.append(remembered);
    return scores!;
  }

  async function decode(rows: Row[]): Promise<void> {
    const active = [...rows];
    for (let position = 0; active.length > 0; position++) {
      const given = active.map(({ written }) => tokens.prompt[position] ?? written.at(-1)!);
      const scores = await step(given, position);
      if (position < tokens.prompt.length - 1) continue;
      for (let row = active.length - 1; row >= 0; row--) {
        const { written, seconds, limit } = active[row]!;
        const token = nextToken(scores.subarray(row * vocabulary, (row + 1) * vocabulary), written, tokens, seconds);
        if (token !== tokens.end) written.push(token);
        if (token !== tokens.end && written.length < limit) continue;
        memory.remove(row);
        active[row] = active.at(-1)!;
        active.pop();
      }
    }
  }

  async function hear(windows: Float32Array[]): Promise<Cue[][]> {
    memory.clear(windows.length);
    for (const [row, window] of windows.entries()) memory.setSound(row, await encoder.run([padded(window)]));
    const room = config.max_target_positions - tokens.prompt.length;
    const rows = windows.map(({ length }): Row => {
      const seconds = length / SAMPLE_RATE;
      return { seconds, limit: Math.min(room, tokenLimit(seconds, model.language)), written: [] };
    });
    await decode(rows);
    return rows.map(({ written, seconds }) => segmentsOf(written, tokens, seconds, textOf));
  }

  async function dispose(): Promise<void> {
    checkpoint.close();
    await encoder.dispose();
    await decoder.dispose();
  }
  return { batchSize, hear, dispose };
}
