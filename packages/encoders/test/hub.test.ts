import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hash } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { folderWith } from '../../../fixtures/files.ts';
import { readFromHub } from '../src/hub.ts';
import { findSilero } from '../src/index.ts';
import { pinnedFile } from '../src/pinned.ts';
import { COMMIT, mockHub, mockServer } from '../../../fixtures/mock-hub.ts';

const CONTENTS = 'weights '.repeat(12_500);
const SHA256 = hash('sha256', CONTENTS);
const FILES = { weights: CONTENTS };

const get = (hub, file = 'weights', model = 'a/b') =>
  readFromHub(model, (repository) => repository.file(file), hub.options);
const expectFetched = async (file) => expect(readFileSync(await file, 'utf8')).toBe(CONTENTS);
const cached = (path) => join(process.env.HF_HOME, 'hub/models--a--b', path);

test('a download reports progress, lands in the usual cache, and is then used with no request', async () => {
  const hub = await mockHub(FILES);
  const progress = [];
  hub.options.onDownload = (_, bytes, total) => progress.push(bytes / total);
  const file = await get(hub);
  expect(file).toBe(cached(`snapshots/${COMMIT}/weights`));
  await expectFetched(cached(`blobs/${SHA256}`));
  expect(progress.at(-1)).toBe(1);
  expect(await get(hub, 'absent.json')).toBeUndefined();
  expect(existsSync(cached(`.no_exist/${COMMIT}/absent.json`))).toBe(true);

  hub.requests = [];
  expect([await get(hub), await get(hub, 'absent.json'), hub.requests]).toEqual([file, undefined, []]);
});

test.each([{}, { 'x-repo-commit': COMMIT }, { 'x-error-code': 'EntryNotFound' }])(
  'a 404 with only %j is not remembered',
  async (headers) => {
    const hub = await mockHub({ ...FILES, first: '1' });
    await get(hub, 'first');
    hub.intercept = (_, response) => response.writeHead(404, headers).end();
    expect(await get(hub)).toBeUndefined();
    hub.intercept = () => false;
    await expectFetched(get(hub));
  },
);

test('an interrupted download goes on from where it stopped', async () => {
  const hub = await mockHub(FILES);
  hub.intercept = ({ method, headers }, response) => {
    if (method === 'HEAD' || headers.range) return false;
    response.writeHead(200, { 'content-length': CONTENTS.length }).write(CONTENTS.slice(0, 40_000));
    return setTimeout(() => response.destroy(), 300);
  };
  await expectFetched(get(hub));
  expect(hub.requests.map(({ range }) => range)).toEqual([undefined, undefined, 'bytes=40000-']);
});

test('a damaged download is not kept', async () => {
  const hub = await mockHub(FILES);
  hub.intercept = ({ method }, response) => method === 'GET' && response.end(CONTENTS.toUpperCase());
  await expect(get(hub)).rejects.toThrow(/damaged/);
  hub.intercept = () => false;
  await expectFetched(get(hub));
});

test('two runs at once download a file once', async () => {
  const hub = await mockHub(FILES);
  await Promise.all([expectFetched(get(hub)), expectFetched(get(hub))]);
  expect(hub.downloads()).toEqual(['weights']);
});

test.each([
  ['HEAD', 503, {}, [1, 2, 4]],
  ['GET', 500, {}, [1, 2, 4]],
  ['HEAD', 429, { 'retry-after': '30' }, [31, 31, 31]],
  ['GET', 429, { ratelimit: '"resolvers";r=0;t=55' }, [56, 56, 56]],
  ['GET', 503, { 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, [1, 1, 1]],
])('%s is tried again after %i with %j', async (failing, status, headers, pauses) => {
  const hub = await mockHub(FILES);
  hub.intercept = ({ method }, response) =>
    method === failing && hub.pauses.length < 3 && response.writeHead(status, headers).end();
  await expectFetched(get(hub));
  expect(hub.pauses).toEqual(pauses);
});

test.each([
  [503, {}, /HTTP 503/, [1, 2, 4, 8, 8]],
  [429, { 'retry-after': '7200' }, /try again in 120 minutes/, []],
  [401, { 'x-error-code': 'GatedRepo' }, /is gated. Ask for access at http.*\/a\/b.*HF_TOKEN/, []],
  [403, { 'x-error-code': 'GatedRepo' }, /is gated/, []],
  [401, {}, /private or does not exist.*HF_TOKEN/, []],
  [404, { 'x-error-code': 'RepoNotFound' }, /private or does not exist/, []],
  [404, { 'x-error-code': 'RevisionNotFound' }, /no such revision/, []],
  [401, { 'x-error-message': 'Invalid credentials in Authorization header' }, /refuses your token/, []],
  [200, {}, /not from a model hub/, []],
])(
  'a lasting %i with %j names its cause, and leaves nothing in the cache',
  async (status, headers, message, pauses) => {
    const hub = await mockHub();
    hub.intercept = (_, response) => response.writeHead(status, headers).end();
    await expect(get(hub)).rejects.toThrow(message);
    expect([hub.pauses, existsSync(cached(''))]).toEqual([pauses, false]);
  },
);

test.each([
  {},
  { 'x-repo-commit': COMMIT, 'x-linked-etag': `"${SHA256}"`, 'x-linked-size': CONTENTS.length },
])('the token goes to the hub, and not to where it redirects with %j', async (headers) => {
  const hub = await mockHub();
  const store = await mockServer(FILES);
  writeFileSync(join(process.env.HF_HOME, 'token'), 'secret\r\n');
  hub.intercept = (_, response) =>
    response.writeHead(302, { ...headers, location: `${store.url}/weights` }).end();
  await expectFetched(get(hub));
  expect(new Set(hub.requests.map(({ token }) => token))).toEqual(new Set(['Bearer secret']));
  expect(new Set(store.requests.map(({ token }) => token))).toEqual(new Set([undefined]));
});

test("a small file's redirect within the hub is followed, and a revision may hold slashes", async () => {
  const hub = await mockHub(FILES);
  const headers = { location: '/weights', 'x-linked-etag': `"${'a'.repeat(40)}"`, 'content-length': 0 };
  hub.intercept = ({ url }, response) => url !== '/weights' && response.writeHead(307, headers).end();
  await expectFetched(get(hub, 'weights', 'a/b@refs/pr/1'));
  expect(hub.requests[0].url).toBe('/a/b/resolve/refs%2Fpr%2F1/weights');
  expect(readFileSync(cached('refs/refs/pr/1'), 'utf8')).toBe(COMMIT);
});

test('requests go through HTTP_PROXY, unless NO_PROXY names the host', async () => {
  const hub = await mockHub({ direct: CONTENTS });
  const proxy = await mockServer(FILES);
  vi.stubEnv('HTTP_PROXY', proxy.url.replace('http://', ''));
  await expectFetched(get(hub));
  expect([hub.requests, proxy.requests[0].url]).toEqual([[], `${hub.url}/a/b/resolve/main/weights`]);
  vi.stubEnv('NO_PROXY', 'localhost, 127.0.0.1');
  await expectFetched(get(hub, 'direct'));
});

test('HTTPS_PROXY is asked for a tunnel, and does not see the token', async () => {
  const hub = await mockHub();
  const proxy = await mockServer();
  const tunnels = [];
  proxy.server.on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers.authorization]);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  vi.stubEnv('HF_ENDPOINT', hub.url.replace('http', 'https'));
  vi.stubEnv('HTTPS_PROXY', proxy.url);
  vi.stubEnv('HF_TOKEN', 'secret');
  await expect(get(hub)).rejects.toThrow(/Proxy response \(403\)/);
  expect(tunnels).toEqual([[new URL(hub.url).host, undefined]]);
});

test.each([
  ['HF_HOME', '~/hf', 'hf/hub'],
  ['HF_HUB_CACHE', '$HOME/models', 'models'],
  ['HUGGINGFACE_HUB_CACHE', '${HOME}/models', 'models'],
])('%s may be %s', async (variable, value, folder) => {
  const hub = await mockHub(FILES);
  const home = folderWith();
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home);
  vi.stubEnv(variable, value);
  expect(await get(hub)).toBe(join(home, folder, 'models--a--b/snapshots', COMMIT, 'weights'));
});

test('offline, the error names the model and how to supply it', async () => {
  const hub = await mockHub(FILES);
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expect(get(hub)).rejects.toThrow(/"a\/b".*HF_HUB_OFFLINE.*hf download a\/b --local-dir/);
  await expect(findSilero('silero', '.')).rejects.toThrow(/snakers4\/silero-vad\/806dcba3.*noise.detector/);
  expect(hub.requests).toEqual([]);
});

test('a pinned file is fetched once with no token, and again if the cached copy changes', async () => {
  const hub = await mockHub(FILES);
  const pin = { url: `${hub.url}/weights`, sha256: SHA256, setting: 'a.b' };
  vi.stubEnv('HF_TOKEN', 'secret');
  hub.intercept = (_, response) => hub.pauses.length === 0 && response.writeHead(503).end();
  const file = await pinnedFile(pin, hub.options);
  expect(await pinnedFile(pin)).toBe(file);
  expect(hub.requests.map(({ token }) => token)).toEqual([undefined, undefined]);
  writeFileSync(file, 'changed');
  await expectFetched(pinnedFile(pin));
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expectFetched(pinnedFile(pin));
});

test('a pinned file with other bytes is refused every time', async () => {
  const hub = await mockHub({ weights: 'something else' });
  const pin = { url: `${hub.url}/weights`, sha256: SHA256, setting: 'a.b' };
  await expect(pinnedFile(pin)).rejects.toThrow(/SHA-256 is not.*as a\.b/);
  await expect(pinnedFile(pin)).rejects.toThrow(/SHA-256 is not/);
});
