import { Tokenizer } from '@huggingface/tokenizers';
import { SAMPLE_RATE } from '@noisegrid/corpus';
import { Checkpoint, readJson } from '@noisegrid/encoders';
import type { Engine, Program } from '@noisegrid/engine';
import type { Cue, Listener, SpeechModel } from '../recogniser.ts';
import { decodeStep, stepShapes } from './decoder.ts';
import { encode } from './encoder.ts';
import { nextToken, segmentsOf } from './greedy.ts';
import { Layers } from './layers.ts';
import { isTooLong } from './limit.ts';
import { Memory } from './memory.ts';
import { scoresByRow, type Scores } from './scores.ts';
import type { Settings } from './settings.ts';
import { soundMemory } from './sound-attention.ts';
import { padded, PADDED_SHAPE } from './spectrogram.ts';

/** Rows share each reading of the weights. With many more, their sounds no longer fit the CPU's cache. */
export const BATCH_SIZE = 25;

/** A window that is being decoded. */
interface Row {
  seconds: number;
  written: number[];
}

async function compile(model: SpeechModel<Settings>, engine: Engine, checkpoint: Checkpoint) {
  const { details: settings, precision } = model;
  const encoding = new Layers(checkpoint, 'encoder', precision);
  const decoding = new Layers(checkpoint, 'decoder', precision);
  const encoder: Program = await engine.compile(
    ([hops]) => soundMemory(encode(hops!, encoding, settings.config), precision),
    [PADDED_SHAPE],
  );
  const decoder = await engine.compile(
    (inputs) => decodeStep(inputs, decoding, settings),
    stepShapes(settings, precision),
  );
  return { encoder, decoder };
}

/** Whisper with greedy decoding. Each window is encoded alone; then they are decoded together, and each leaves as it ends. */
export async function openWhisper(model: SpeechModel<Settings>, engine: Engine): Promise<Listener> {
  const { config, tokens } = model.details;
  const { d_model: width } = config;
  const tokenizer = new Tokenizer(await readJson(model.details.tokenizer), {});
  const textOf = (ids: number[]): string => tokenizer.decode(ids, { clean_up_tokenization_spaces: false });
  const checkpoint = new Checkpoint(model.weights);
  const { encoder, decoder } = await compile(model, engine, checkpoint).catch((error: unknown) => {
    checkpoint.close();
    throw error;
  });
  const memory = new Memory(config, model.precision, BATCH_SIZE);

  /** Gives each row its token at `position`, and returns the scores of the next. */
  async function step(given: number[], position: number): Promise<Scores[]> {
    const place = checkpoint.read('model.decoder.embed_positions.weight', position).values;
    const embedded = new Float32Array(given.length * width);
    for (const [row, token] of given.entries()) {
      const word = checkpoint.read('model.decoder.embed_tokens.weight', token).values;
      for (let column = 0; column < width; column++)
        embedded[row * width + column] = word[column]! + place[column]!;
    }
    const outputs = await decoder.run([embedded, ...memory.inputs()], memory.capacity);
    memory.append(outputs.splice(0, 2 * config.decoder_layers));
    return scoresByRow(outputs);
  }

  const hasRoom = (written: number[], seconds: number): boolean =>
    tokens.prompt.length + written.length < config.max_target_positions &&
    !isTooLong(written, { seconds, language: model.language, firstTime: tokens.firstTime });

  async function decode(rows: Row[]): Promise<void> {
    const active = [...rows];
    for (let position = 0; active.length > 0; position++) {
      const given = active.map(({ written }) => tokens.prompt[position] ?? written.at(-1)!);
      const scores = await step(given, position);
      if (position < tokens.prompt.length - 1) continue;
      for (let row = active.length - 1; row >= 0; row--) {
        const { written, seconds } = active[row]!;
        const token = nextToken(scores[row]!, written, tokens, seconds);
        if (token !== tokens.end) written.push(token);
        if (token !== tokens.end && hasRoom(written, seconds)) continue;
        memory.remove(row);
        active[row] = active.at(-1)!;
        active.pop();
      }
    }
  }

  async function hear(windows: Float32Array[]): Promise<Cue[][]> {
    memory.clear(windows.length);
    for (const [row, window] of windows.entries()) memory.setSound(row, await encoder.run([padded(window)]));
    const rows = windows.map(({ length }): Row => ({ seconds: length / SAMPLE_RATE, written: [] }));
    await decode(rows);
    return rows.map(({ written, seconds }) => segmentsOf(written, tokens, seconds, textOf));
  }

  async function dispose(): Promise<void> {
    checkpoint.close();
    await encoder.dispose();
    await decoder.dispose();
  }
  return { batchSize: BATCH_SIZE, hear, dispose };
}
