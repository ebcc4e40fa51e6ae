import protobuf from 'protobufjs';
import { expect, test, vi } from 'vitest';
import { folderWith, reference } from '../../../fixtures/files.ts';
import { expectClose } from '../../../fixtures/engines.ts';
import { embedSentences, findModel } from '../src/index.ts';
import { filesOf, mockHub } from '../../../fixtures/mock-hub.ts';

const { sentences, tiny } = reference('encoders');
const { 'model.safetensors': _, ...EXPORTED } = filesOf('roberta');
const embed = (model, layer, inputs = sentences) => embedSentences({ model, device: 'cpu', layer }, inputs);

/** An ONNX model that looks each token up in a table of 30 × 64 floats, which is kept in the file `location`. */
function lookupModel(location) {
  const { root } = protobuf.parse(`syntax = "proto2";
    message Model { optional int64 version = 1; optional Graph graph = 7; optional Opset opset = 8; }
    message Opset { optional int64 version = 2; }
    message Graph { optional Node node = 1; optional string name = 2; optional Table table = 5; optional Port input = 11; optional Port output = 12; }
    message Node { repeated string inputs = 1; optional string output = 2; optional string op = 4; }
    message Table { repeated int64 shape = 1; optional int32 type = 2; optional string name = 8; optional Entry external = 13; optional int32 place = 14; }
    message Entry { optional string key = 1; optional string value = 2; }
    message Port { optional string name = 1; optional Type type = 2; }
    message Type { optional Element tensor = 1; }
    message Element { optional int32 type = 1; }`);
  const graph = {
    name: 'lookup',
    node: { inputs: ['table', 'input_ids'], output: 'states', op: 'Gather' },
    table: {
      shape: [30, 64],
      type: 1,
      name: 'table',
      external: { key: 'location', value: location },
      place: 1,
    },
    input: { name: 'input_ids', type: { tensor: { type: 7 } } },
    output: { name: 'states', type: { tensor: { type: 1 } } },
  };
  return root
    .lookupType('Model')
    .encode({ version: 9, graph, opset: { version: 20 } })
    .finish();
}

const withTable = (value) => ({
  ...EXPORTED,
  'onnx/model.onnx': lookupModel('model.onnx_data'),
  'onnx/model.onnx_data': Buffer.from(new Float32Array(30 * 64).fill(value).buffer),
});

test('a sharded DistilBERT from the hub equals transformers', async () => {
  await mockHub(filesOf('distilbert'), 'd'.repeat(40));
  expectClose(await embed(await findModel('a/b', 'text', '.'), 2), reference('encoders-distilbert').tiny);
});

test("an ONNX model's external data is fetched with it", async () => {
  await mockHub(withTable(2), 'e'.repeat(40));
  const model = await findModel('a/b', 'text', '.');
  expect(await embed(model, 0, ['no'])).toEqual([new Float32Array(64).fill(2)]);
  expect(model.bytes).toBeGreaterThan(30 * 64 * 4);
});

test('a local model whose external data changes does not get the cached embeddings', async () => {
  for (const value of [1, 3]) {
    const model = await findModel('onnx/model.onnx', 'text', folderWith(withTable(value)));
    expect(await embed(model, 0, ['no'])).toEqual([new Float32Array(64).fill(value)]);
  }
});

test.each([
  ['../table', /outside its folder/],
  ['absent', /"absent", which is not there/],
])('external data in %s is refused', async (location, message) => {
  await mockHub({ ...EXPORTED, 'model.onnx': lookupModel(location) });
  await expect(findModel('a/b', 'text', '.')).rejects.toThrow(message);
});

test.each([
  ['HF_HUB_OFFLINE', () => vi.stubEnv('HF_HUB_OFFLINE', '1')],
  ['a broken network', (hub) => (hub.intercept = ({ socket }) => socket.destroy())],
])(
  'with %s, a cached ONNX model runs although its absent files were never recorded',
  async (_name, disconnect) => {
    const hub = await mockHub(EXPORTED);
    hub.intercept = ({ url }, response) => /safetensors|onnx\//.test(url) && response.writeHead(404).end();
    const model = await findModel('a/b', 'text', '.');
    disconnect(hub);
    expect(await findModel('a/b', 'text', '.', hub.options)).toEqual(model);
    expectClose(await embed(model, 0), tiny.roberta);
  },
);

const { 'tokenizer.json': _tokenizer, ...UNTOKENISED } = filesOf('bert');
const GPT = '{ "model_type": "gpt2", "architectures": ["GPT2LMHeadModel"] }';

test.each([
  ['text', /has no tokenizer.json/, UNTOKENISED],
  ['text', /its type is gpt2/, { ...filesOf('roberta'), 'config.json': GPT }],
  ['audio', /its type is xlm-roberta/, filesOf('roberta')],
  ['audio', /16 kHz/, { ...filesOf('wav2vec'), 'preprocessor_config.json': '{ "sampling_rate": 8000 }' }],
  ['audio', /spectrogram/, { 'model.onnx': '', 'preprocessor_config.json': '{ "feature_size": 80 }' }],
])('for %s, a model is refused with %s before its weights download', async (modality, message, files) => {
  const hub = await mockHub(files);
  await expect(findModel('a/b', modality, '.')).rejects.toThrow(message);
  expect(hub.downloads().filter((name) => !name.endsWith('.json'))).toEqual([]);
});
