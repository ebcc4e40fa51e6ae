import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '@noisegrid/noise';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { clip } from '../../../fixtures/encoder-inputs.ts';
import { compiled, eager, expectClose } from '../../../fixtures/engines.ts';
import { fixture, folderWith, reference } from '../../../fixtures/files.ts';
import { filesOf } from '../../../fixtures/mock-hub.ts';
import { EmbeddingCache } from '../src/cache.ts';
import { embedClips, embedSentences, findModel, fineTune } from '../src/index.ts';
import { textEncoder } from '../src/text.ts';
import { audioEncoder } from '../src/wav2vec.ts';

const { sentences, clips: lengths, tiny } = reference('encoders');
const clips = lengths.map(clip);
const find = (name, modality) => findModel(`./${name}`, modality, fixture('encoders'));

afterEach(() => vi.unstubAllEnvs());

describe.each([compiled, eager])('$runtime', (engine) => {
  test.each(['bert', 'roberta'])('%s equals transformers', async (name) => {
    const encoder = await textEncoder(engine, await find(name, 'text'), { layer: 2 });
    expectClose(await encoder.encode(sentences), tiny[name]);
  });

  test.each([
    ['wav2vec', 1],
    ['wav2vec', 2],
    ['wav2vec-large', 1],
    ['wav2vec-large', 2],
  ])('%s at layer %i equals transformers', async (name, layer) => {
    const encoder = await audioEncoder(engine, await find(name, 'audio'), { layer });
    expectClose(await encoder.encode(clips), tiny[name][layer], 5e-4);
  });
});

test.each(['bert', 'roberta', 'wav2vec', 'wav2vec-large'])(
  '%s in 8 bits is near transformers, and has a cache of its own',
  async (name) => {
    const isAudio = name.startsWith('wav2vec');
    const model = await find(name, isAudio ? 'audio' : 'text');
    const embed = (precision) =>
      (isAudio ? embedClips : embedSentences)(
        { model, device: 'cpu', layer: 2, precision },
        isAudio ? clips : sentences,
      );
    const expected = isAudio ? tiny[name][2] : tiny[name];
    const rounded = await embed('int8');
    const exact = await embed('float32');
    expectClose(rounded, expected, 0.05);
    expectClose(exact, expected, 5e-4);
    expect(rounded).not.toEqual(exact);
  },
);

test.each(['int8', 'float32'])(
  'in %s, an embedding has the same bytes alone as among others',
  async (precision) => {
    const text = await textEncoder(compiled, await find('bert', 'text'), { layer: 2, precision });
    expect((await text.encode(['yes it goes here', 'no', 'what', 'put the loop here'])).slice(2)).toEqual([
      ...(await text.encode(['what'])),
      ...(await text.encode(['put the loop here'])),
    ]);
    const audio = await audioEncoder(compiled, await find('wav2vec', 'audio'), { layer: 2, precision });
    expect((await audio.encode([clips[1].toReversed(), clips[1], clips[0]]))[1]).toEqual(
      (await audio.encode([clips[1]]))[0],
    );
  },
);

test('ONNX encoders give the same vectors, and a sentence past the limit is cut', async () => {
  const [text, audio] = [await find('roberta/model.onnx', 'text'), await find('wav2vec/model.onnx', 'audio')];
  expect([text.config, audio.config]).toEqual([undefined, undefined]);
  expectClose(await embedSentences({ model: text, device: 'cpu', layer: 0 }, sentences), tiny.roberta);
  expectClose(await embedClips({ model: audio, device: 'cpu', layer: 0 }, clips), tiny.wav2vec[2], 5e-4);
  const [long, cut] = await embedSentences(
    { model: await find('roberta', 'text'), device: 'cpu', layer: 2 },
    ['no '.repeat(99), 'no '.repeat(37)],
  );
  expect(long).toEqual(cut);
});

test('a model of the wrong kind, or a damaged one, is refused by name', async () => {
  await expect(find('bert', 'audio')).rejects.toThrow(/bert" is no audio encoder/);
  await expect(find('wav2vec-large', 'text')).rejects.toThrow(/wav2vec-large" is no text encoder/);
  const files = filesOf('bert');
  const model = await findModel(
    folderWith({ ...files, 'model.safetensors': files['model.safetensors'].subarray(0, 9000) }),
    'text',
    '.',
  );
  await expect(textEncoder(compiled, model, { layer: 2 })).rejects.toThrow(
    /model.safetensors: it is cut short/,
  );
});

test('the cache computes each distinct input once, across runs, and again if its file is damaged', async () => {
  const folder = folderWith();
  vi.stubEnv('NOISEGRID_CACHE', folder);
  const asked = [];
  const run = (inputs) =>
    new EmbeddingCache('model').through(
      inputs,
      async (missing) => (asked.push(missing), missing.map((text) => Float32Array.of(text.length))),
    );
  expect(await run(['a', 'bb', 'a'])).toEqual([1, 2, 1].map((value) => Float32Array.of(value)));
  for (const file of readdirSync(join(folder, 'embeddings', 'model')))
    truncateSync(join(folder, 'embeddings', 'model', file), 4 + 48 + 4);
  expect(await run(['a', 'bb', 'ccc'])).toEqual([1, 2, 3].map((value) => Float32Array.of(value)));
  await run(['bb', 'ccc']);
  expect(asked).toEqual([
    ['a', 'bb'],
    ['bb', 'ccc'],
  ]);
});

test('fine-tuning changes only the top layer, and pulls the classes apart', async () => {
  const [model, random] = [await find('bert', 'text'), new Random('tuning')];
  const labels = Array.from({ length: 300 }, () => random.below(2));
  const texts = labels.map((label) =>
    random
      .shuffle([
        label ? 'no' : 'yes',
        ...Array.from({ length: 2 + random.below(4) }, () =>
          random.pick(['it', 'the', 'loop', 'here', 'put', 'why']),
        ),
      ])
      .join(' '),
  );
  const states = await embedSentences({ model, device: 'cpu', layer: 1, states: true }, texts.slice(0, 200));
  const tensors = await fineTune(
    compiled,
    model,
    { from: 1, to: 2, epochs: 30, rate: 3e-3 },
    states,
    labels.slice(0, 200),
    2,
    [1],
  );
  expect(Object.keys(tensors).filter((name) => !name.startsWith('encoder.layer.1.'))).toEqual([]);

  /** The share of the held-out vectors' variance that lies between the classes. */
  async function separation(tuned) {
    const vectors = await embedSentences({ model, device: 'cpu', layer: 2, tuned }, texts.slice(200));
    const spread = (own) =>
      own[0].reduce(
        (sum, _, column) =>
          sum +
          own.reduce((total, vector) => total + vector[column] ** 2, 0) -
          own.reduce((total, vector) => total + vector[column], 0) ** 2 / own.length,
        0,
      );
    return (
      1 -
      [0, 1].reduce((sum, label) => sum + spread(vectors.filter((_, at) => labels[200 + at] === label)), 0) /
        spread(vectors)
    );
  }
  expect(await separation({ name: 'test', from: 1, tensors })).toBeGreaterThan(2 * (await separation()));
});
