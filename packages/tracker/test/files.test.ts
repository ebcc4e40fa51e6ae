import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { InputError } from '@noisegrid/corpus';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '../../../fixtures/files.ts';
import { fetchFiles } from '../src/files.ts';
import { followFaces, trackerFiles } from '../src/index.ts';

const FILES = { 'yunet_n_dynamic.onnx': 'a detector', 'face_landmarker.task': 'a landmarker' };

/** Serves `files` in place of the makers, to an empty cache. The pins are those of FILES. */
async function mockMakers(files) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const contents = files[url.slice(1)];
    response.writeHead(contents ? 200 : 404).end(contents);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  vi.stubEnv('NOISEGRID_CACHE', folderWith());
  for (const name of ['http_proxy', 'HTTP_PROXY', 'HF_HUB_OFFLINE', 'TRANSFORMERS_OFFLINE'])
    vi.stubEnv(name, '');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  const pinOf = (name) => ({
    url: `http://127.0.0.1:${server.address().port}/${name}`,
    sha256: hash('sha256', FILES[name]),
  });
  return {
    requests,
    sources: { detector: pinOf('yunet_n_dynamic.onnx'), landmarker: pinOf('face_landmarker.task') },
  };
}

test('the files are fetched once, and have the hash of the same files in a folder', async () => {
  const { requests, sources } = await mockMakers(FILES);
  const files = await fetchFiles(sources);
  expect(readFileSync(files.detector, 'utf8')).toBe('a detector');
  expect(readFileSync(files.landmarker, 'utf8')).toBe('a landmarker');
  expect(await fetchFiles(sources)).toEqual(files);
  expect(requests).toHaveLength(2);
  expect((await trackerFiles(folderWith(FILES))).hash).toBe(files.hash);
  for (const name of Object.keys(FILES))
    expect((await trackerFiles(folderWith({ ...FILES, [name]: 'other' }))).hash).not.toBe(files.hash);
});

test.each([
  ['other bytes', /SHA-256 is not/],
  [undefined, /HTTP 404/],
])('a download of %s is refused, with the way to a folder', async (contents, reason) => {
  const { sources } = await mockMakers({ ...FILES, 'face_landmarker.task': contents });
  const error = await fetchFiles(sources).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(reason);
  expect(error.message).toMatch(/\.onnx and .*\.task elsewhere.*folder.*corpus\.tracker/);
});

test('a missing folder, a missing file and a wrong file are each named', async () => {
  await expect(trackerFiles(join(folderWith(), 'absent'))).rejects.toThrow(/absent.*no such folder/s);
  await expect(trackerFiles(folderWith({ 'yunet_n_dynamic.onnx': 'x' }))).rejects.toThrow(
    /face_landmarker\.task.*not there/s,
  );
  const wrong = await trackerFiles(folderWith({ ...FILES, 'face_landmarker.task': zipSync({}) }));
  await expect(followFaces(wrong, { people: 1, rate: 25 })).rejects.toThrow(
    /face_landmarker\.task.*holds no face_landmarks_detector/s,
  );
});
