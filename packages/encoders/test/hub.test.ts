import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { folderWith } from '../../../fixtures/files.ts';
import { hubRepository } from '../src/hub.ts';
import { findSilero } from '../src/index.ts';

const COMMIT = 'c'.repeat(40);
const CONTENTS = Buffer.alloc(100_000, 'weights');
let server;
let requests;
/** How the mock hub answers a download. */
let serve;

beforeEach(async () => {
  requests = [];
  serve = (response, bytes) => response.end(bytes);
  server = createServer(({ method, url, headers }, response) => {
    requests.push(`${method} ${headers.range ?? ''}`.trim());
    if (!url.endsWith('.onnx')) return void response.writeHead(404, { 'x-repo-commit': COMMIT }).end();
    const from = Number(/\d+/.exec(headers.range ?? '0')[0]);
    response.writeHead(from ? 206 : 200, {
      'x-repo-commit': COMMIT,
      etag: `"${hash('sha256', CONTENTS)}"`,
      'content-length': CONTENTS.length - from,
    });
    return method === 'HEAD' ? void response.end() : serve(response, CONTENTS.subarray(from));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`);
  vi.stubEnv('HF_HOME', folderWith());
  for (const name of ['HF_HUB_CACHE', 'HF_HUB_OFFLINE', 'HF_TOKEN']) vi.stubEnv(name, undefined);
});

afterEach(() => {
  vi.unstubAllEnvs();
  server.closeAllConnections();
  server.close();
});

test('a download reports progress, lands in the usual cache, and is then used with no request', async () => {
  const progress = [];
  const file = await findSilero('silero', '.', {
    onDownload: (_, bytes, total) => progress.push(bytes / total),
  });
  expect(file).toBe(
    `${process.env.HF_HOME}/hub/models--onnx-community--silero-vad/snapshots/${COMMIT}/onnx/model.onnx`,
  );
  expect([readFileSync(file).equals(CONTENTS), progress.at(-1)]).toEqual([true, 1]);
  expect(await (await hubRepository('onnx-community/silero-vad')).file('absent.json')).toBeUndefined();

  requests = [];
  const again = await hubRepository('onnx-community/silero-vad');
  expect([
    await again.file('onnx/model.onnx'),
    await again.file('absent.json'),
    again.revision,
    requests,
  ]).toEqual([file, undefined, COMMIT, []]);
});

test('an interrupted download goes on from where it stopped', async () => {
  serve = (response, bytes) =>
    bytes.length > 60_000
      ? response.write(bytes.subarray(0, 40_000), () => setTimeout(() => response.destroy(), 200))
      : response.end(bytes);
  expect(readFileSync(await (await hubRepository('a/b')).file('model.onnx')).equals(CONTENTS)).toBe(true);
  expect(requests).toEqual(['HEAD', 'GET', 'GET bytes=40000-']);
});

test('a damaged download is not kept', async () => {
  serve = (response, bytes) => response.end(Buffer.alloc(bytes.length));
  await expect((await hubRepository('a/b')).file('model.onnx')).rejects.toThrow(/damaged/);
  serve = (response, bytes) => response.end(bytes);
  expect(readFileSync(await (await hubRepository('a/b')).file('model.onnx')).equals(CONTENTS)).toBe(true);
});

test('offline, the error names the model and how to supply it', async () => {
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expect((await hubRepository('a/b')).file('model.onnx')).rejects.toThrow(
    /"a\/b".*HF_HUB_OFFLINE.*hf download a\/b --local-dir/,
  );
  expect(requests).toEqual([]);
});
