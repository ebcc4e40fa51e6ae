import { readFile } from 'node:fs/promises';
import { concat, InputError } from '@noisegrid/corpus';
import { loadRuntime, sessionOptions, type Device } from '@noisegrid/engine';
import type { Tensor } from 'onnxruntime-node';
import { byEqualLength, meanRows, type Encoder } from './batches.ts';
import type { Pretrained } from './model.ts';
import { tokeniser } from './tokens.ts';
import { onClips } from './waveform.ts';

/** Opens someone else's ONNX encoder. Its output is a vector for each input, or a sequence, which is averaged. */
async function open({ weights: file }: Pretrained, device: Device, known: string[]) {
  const { InferenceSession, Tensor } = await loadRuntime();
  const fail = (detail: string): never => {
    throw new InputError({
      file,
      cause: `this ONNX model cannot be run as an encoder (${detail}).`,
      fix: `Its inputs must be among ${known.join(', ')}, and its output one vector or one sequence for each.`,
    });
  };
  const session = await InferenceSession.create(file, await sessionOptions(device)).catch((error: Error) =>
    fail(error.message),
  );
  const name =
    ['sentence_embedding', 'last_hidden_state'].find((own) => session.outputNames.includes(own)) ??
    session.outputNames[0]!;
  // A dynamically quantised model scales by its whole batch, so its inputs go one at a time.
  const alone = (await readFile(file)).includes('DynamicQuantize');

  async function run(values: Float32Array | BigInt64Array, count: number): Promise<Float32Array> {
    const shape = [count, values.length / count];
    const feed = (input: string): Tensor => {
      if (!known.includes(input) && session.inputNames.length > 1) fail(`it has an input "${input}"`);
      if (input === 'attention_mask' || input === 'token_type_ids')
        return new Tensor(
          'int64',
          new BigInt64Array(values.length).fill(BigInt(input === 'attention_mask')),
          shape,
        );
      return values instanceof Float32Array
        ? new Tensor('float32', values, shape)
        : new Tensor('int64', values, shape);
    };
    const feeds = Object.fromEntries(session.inputNames.map((input) => [input, feed(input)]));
    const { data, dims } = (await session.run(feeds, [name]).catch((error: Error) => fail(error.message)))[
      name
    ]!;
    if (!(data instanceof Float32Array) || dims.length < 2 || dims.length > 3)
      return fail(`its output has the shape ${dims.join(' × ')}`);
    return meanRows(data, dims.length === 3 ? dims[1]! : 1, dims.at(-1)!);
  }
  const batched = async <T>(
    batch: T[],
    join: (some: T[]) => Float32Array | BigInt64Array,
  ): Promise<Float32Array> => {
    const outputs = [];
    for (const some of alone ? batch.map((item) => [item]) : [batch])
      outputs.push(await run(join(some), some.length));
    return concat(outputs);
  };
  return { batched, dispose: () => session.release() };
}

export async function onnxTextEncoder(model: Pretrained, device: Device): Promise<Encoder<string>> {
  const [{ batched, dispose }, tokenise] = [
    await open(model, device, ['input_ids', 'attention_mask', 'token_type_ids']),
    await tokeniser(model),
  ];
  return {
    dispose,
    encode: (sentences) =>
      byEqualLength(
        sentences.map(tokenise),
        ({ length }) => length,
        device,
        (batch) => batched(batch, (some) => BigInt64Array.from(some.flat(), BigInt)),
      ),
  };
}

export async function onnxAudioEncoder(model: Pretrained, device: Device): Promise<Encoder<Float32Array>> {
  const { batched, dispose } = await open(model, device, ['input_values', 'attention_mask']);
  return onClips(
    {
      dispose,
      encode: (clips) =>
        byEqualLength(
          clips,
          ({ length }) => length,
          device,
          (batch) => batched(batch, concat),
        ),
    },
    model.normalise,
  );
}
