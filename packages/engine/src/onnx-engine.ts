import { mkdtemp, readFile, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-node';
import { ANY_BATCH, type Device, type Engine, type Program, type Values } from './engine.ts';
import { realShape } from './free-sizes.ts';
import { input, type Graph, type Node } from './graph.ts';
import { hasByteWeights, weightProduct, withUnsignedWeights } from './int8.ts';
import { encodeModel } from './onnx-file.ts';
import { loadRuntime, sessionOptions, type Runtime } from './runtime.ts';
import { trace } from './trace.ts';

interface ProfileEvent {
  cat: string;
  dur: number;
  args: { op_name: string };
}

/** The model's bytes are made for each session and not kept, but the graph and its constants are, to time its ops. */
async function load(ort: Runtime, graph: Graph, base: InferenceSession.SessionOptions): Promise<Program> {
  const open = (options: InferenceSession.SessionOptions = {}): Promise<InferenceSession> =>
    ort.InferenceSession.create(encodeModel(graph), { ...base, ...options });

  async function run(session: InferenceSession, inputs: Values[], length?: number): Promise<Float32Array[]> {
    const feeds = graph.inputs.map(({ shape, type }, at) => {
      const values = inputs[at]!;
      return [
        session.inputNames[at]!,
        new ort.Tensor(type as 'float32' | 'int8', values, realShape(shape, values.length, length)),
      ] as const;
    });
    const results = await session.run(Object.fromEntries(feeds));
    return session.outputNames.map((name) => results[name]!.data as Float32Array);
  }

  async function timeOps(inputs: Values[], runs: number): Promise<Map<string, number>> {
    const folder = await mkdtemp(join(tmpdir(), 'noisegrid-ops-'));
    try {
      const session = await open({ enableProfiling: true, profileFilePrefix: join(folder, 'ops') });
      for (let count = 0; count < runs; count++) await run(session, inputs);
      session.endProfiling();
      await session.release();
      const [file] = await readdir(folder);
      const times = new Map<string, number>();
      for (const { cat, dur, args } of JSON.parse(
        await readFile(join(folder, file!), 'utf8'),
      ) as ProfileEvent[]) {
        // A Scan's own time is that of the nodes inside it, which are listed too.
        if (cat === 'Node' && args.op_name !== 'Scan')
          times.set(args.op_name, (times.get(args.op_name) ?? 0) + dur / 1000);
      }
      return times;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  const session = await open();
  return { run: (inputs, length) => run(session, inputs, length), timeOps, dispose: () => session.release() };
}

/** Whether this CPU sums the largest products with signed bytes exactly. An x86 without VNNI does not. */
async function sumsSignedBytes(ort: Runtime, options: InferenceSession.SessionOptions): Promise<boolean> {
  const size = 64;
  const ones = new Float32Array(size * size).fill(1);
  const x = input([size, size]);
  const product = weightProduct(x, { ...input([size, size]), data: ones });
  const program = await load(ort, { inputs: [x], outputs: [product] }, options);
  const [sums] = await program.run([ones]).finally(() => program.dispose());
  return sums!.every((sum) => Math.abs(sum - size) < 0.01);
}

/** Traces tfjs functions to ONNX graphs and runs them on onnxruntime-node: on one thread, or on the GPU. */
export async function onnxEngine(device: Device): Promise<Engine> {
  const [ort, options] = [await loadRuntime(), await sessionOptions(device)];
  return {
    runtime: `onnxruntime-${ort.env.versions.node ? 'node' : 'web'} ${ort.env.versions.common}${device === 'gpu' ? ` (${options.executionProviders![0] as string})` : ''}`,
    device,
    async compile(fn, inputs, constants) {
      const graph = trace(fn, inputs, constants);
      const clips = hasByteWeights(graph) && !(await sumsSignedBytes(ort, options));
      return load(ort, clips ? withUnsignedWeights(graph) : graph, options);
    },
    // One Scan node runs every step, so the state never leaves the runtime between them.
    async compileLoop(step, state, inputs) {
      const body = trace(
        (all) => step(all.slice(0, state.length), all.slice(state.length)),
        [...state, ...inputs],
      );
      const scan: Node = {
        op: 'Scan',
        inputs: [...state.map(input), ...inputs.map((shape) => input([ANY_BATCH, ...shape]))],
        outputs: [],
        attributes: { body: { graph: body }, num_scan_inputs: inputs.length },
      };
      scan.outputs = state.map((shape) => ({ ...input(shape), node: scan }));
      return load(ort, scan, options);
    },
  };
}
