import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { onTestFinished, vi } from 'vitest';
import { fixture, folderWith } from '../../../fixtures/files.ts';

export const COMMIT = 'c'.repeat(40);

const CLEARED = [
  ...['HF_HUB_CACHE', 'HUGGINGFACE_HUB_CACHE', 'HF_HUB_OFFLINE', 'TRANSFORMERS_OFFLINE'],
  ...['HF_TOKEN', 'HUGGING_FACE_HUB_TOKEN', 'HF_TOKEN_PATH', 'HF_HUB_DISABLE_IMPLICIT_TOKEN'],
  ...['http_proxy', 'https_proxy', 'no_proxy', 'HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'],
];

export const filesOf = (model) =>
  Object.fromEntries(
    readdirSync(fixture(`encoders/${model}`)).map((name) => [
      name,
      readFileSync(fixture(`encoders/${model}/${name}`)),
    ]),
  );

/** A server that holds `files`, and answers as the hub does unless its `intercept` returns something. */
export async function mockServer(files = {}, commit = COMMIT) {
  const mock = { requests: [], intercept: () => undefined };
  mock.server = createServer((request, response) => {
    const { method, url, headers } = request;
    const name = url.replace(/^.*?\/resolve\/[^/]+\/|^\//, '');
    mock.requests.push({ method, name, url, range: headers.range, token: headers.authorization });
    if (mock.intercept(request, response)) return;
    if (!(name in files))
      return void response.writeHead(404, { 'x-repo-commit': commit, 'x-error-code': 'EntryNotFound' }).end();
    const bytes = Buffer.from(files[name]);
    const from = Number(/\d+/.exec(headers.range ?? '0')[0]);
    response.writeHead(from ? 206 : 200, {
      'x-repo-commit': commit,
      etag: `"${hash('sha256', bytes)}"`,
      'content-length': bytes.length - from,
    });
    response.end(bytes.subarray(from));
  });
  await new Promise((listening) => mock.server.listen(0, '127.0.0.1', listening));
  mock.url = `http://127.0.0.1:${mock.server.address().port}`;
  mock.downloads = () => mock.requests.filter(({ method }) => method === 'GET').map(({ name }) => name);
  onTestFinished(() => {
    mock.server.closeAllConnections();
    mock.server.close();
  });
  return mock;
}

/** Makes such a server the hub of this test, with empty caches. Retries note their pauses and do not wait. */
export async function mockHub(files, commit) {
  const hub = await mockServer(files, commit);
  for (const name of CLEARED) vi.stubEnv(name, undefined);
  vi.stubEnv('HF_ENDPOINT', hub.url);
  vi.stubEnv('HF_HOME', folderWith());
  vi.stubEnv('NOISEGRID_CACHE', folderWith());
  onTestFinished(() => vi.unstubAllEnvs());
  hub.pauses = [];
  hub.options = { wait: async (seconds) => void hub.pauses.push(seconds) };
  return hub;
}
