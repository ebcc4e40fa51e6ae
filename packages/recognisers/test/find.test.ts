import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture } from '../../../fixtures/files.ts';
import { COMMIT, mockHub } from '../../../fixtures/mock-hub.ts';
import { findRecogniser } from '../src/index.ts';

function filesOf(type, changes = {}) {
  const files = {};
  for (const name of readdirSync(fixture(`recognisers/${type}`))) {
    files[name] = readFileSync(fixture(`recognisers/${type}/${name}`));
    if (changes[name]) files[name] = JSON.stringify({ ...JSON.parse(files[name]), ...changes[name] });
  }
  return files;
}

const find = (settings) => findRecogniser(settings, { folder: '.', device: 'cpu' });

test("a short name is the makers' model, in English and 8 bits", async () => {
  await mockHub(filesOf('whisper'));
  expect(await find({ model: 'whisper-tiny' })).toMatchObject({
    name: 'openai/whisper-tiny',
    revision: COMMIT,
    language: 'en',
    precision: 'int8',
  });
});

test.each([
  ['has no language "German"', 'whisper', { language: 'German' }],
  [
    'knows only English',
    'whisper',
    { language: 'de' },
    { 'generation_config.json': { is_multilingual: false } },
  ],
  ['its type is bert', 'whisper', {}, { 'config.json': { model_type: 'bert' } }],
  ['16 kHz', 'whisper', {}, { 'preprocessor_config.json': { sampling_rate: 8000 } }],
  ['knows only English', 'wav2vec2', { model: 'wav2vec', language: 'de' }],
  ['does not run in int8', 'wav2vec2', { precision: 'int8' }],
  ['has no CTC head', 'wav2vec2', {}, { 'config.json': { architectures: ['Wav2Vec2Model'] } }],
])('"%s" is said of %s before its weights are fetched', async (cause, type, settings, changes) => {
  const hub = await mockHub(filesOf(type, changes));
  await expect(find({ model: 'owner/name', ...settings })).rejects.toThrow(cause);
  expect(hub.downloads()).not.toContain('model.safetensors');
});
