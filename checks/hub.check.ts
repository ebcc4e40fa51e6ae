import { embedClips, embedSentences, findModel, textEncoder } from '@noisegrid/encoders';
import { openEngine } from '@noisegrid/engine';
import { expect, test } from 'vitest';
import { clip, leastCosine } from '../fixtures/encoder-inputs.ts';
import { reference } from '../fixtures/files.ts';

const { sentences, clips, hub } = reference('encoders-hub');

test.each(['bert', 'roberta'])(
  "%s's real weights give transformers' embeddings, alone or batched",
  async (name) => {
    const model = await findModel(name, 'text', '.');
    const encoder = await textEncoder(await openEngine('onnx'), model, { layer: 12 });
    const together = await encoder.encode([...sentences, 'put the cat here']);
    expect(leastCosine(together, hub[model.name])).toBeGreaterThan(0.9999);
    expect(await encoder.encode([sentences[1]])).toEqual([together[1]]);
    expect(model.revision).toMatch(/^[0-9a-f]{40}$/);
    await encoder.dispose();
  },
);

test.each([6, 12])("wav2vec's real weights give transformers' embeddings at layer %i", async (layer) => {
  const model = await findModel('wav2vec', 'audio', '.');
  expect(
    leastCosine(await embedClips({ model, device: 'cpu', layer }, clips.map(clip)), hub[model.name][layer]),
  ).toBeGreaterThan(0.9999);
});

test.each(['bert', 'roberta'])('%s in 8 bits stays near transformers, alone or batched', async (name) => {
  const model = await findModel(name, 'text', '.');
  const encoder = await textEncoder(await openEngine('onnx'), model, { layer: 12, precision: 'int8' });
  const together = await encoder.encode([...sentences, 'put the cat here']);
  expect(leastCosine(together, hub[model.name])).toBeGreaterThan(0.995);
  expect(await encoder.encode([sentences[1]])).toEqual([together[1]]);
  await encoder.dispose();
});

test('wav2vec in 8 bits stays near transformers', async () => {
  const model = await findModel('wav2vec', 'audio', '.');
  const vectors = await embedClips({ model, device: 'cpu', layer: 6, precision: 'int8' }, clips.map(clip));
  expect(leastCosine(vectors, hub[model.name][6])).toBeGreaterThan(0.995);
});

test('an ONNX text encoder gives the embeddings of the model that it was exported from', async () => {
  const model = await findModel('Xenova/all-MiniLM-L6-v2', 'text', '.');
  expect(
    leastCosine(
      await embedSentences({ model, device: 'cpu', layer: 0 }, sentences),
      hub['sentence-transformers/all-MiniLM-L6-v2'],
    ),
  ).toBeGreaterThan(0.9999);
});

test("DistilBERT's real weights give transformers' embeddings", async () => {
  const model = await findModel('distilbert/distilbert-base-uncased', 'text', '.');
  const vectors = await embedSentences({ model, device: 'cpu', layer: 6 }, sentences);
  expect(leastCosine(vectors, reference('encoders-distilbert').hub)).toBeGreaterThan(0.9999);
});
