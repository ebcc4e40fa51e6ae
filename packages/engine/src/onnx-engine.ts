import { mkdtemp, readFile, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-node';
import { sizeOf, type Engine, type Program } from './engine.ts';
import { input, type Graph, type Node } from './graph.ts';
import { encodeModel } from './onnx-file.ts';
import { loadRuntime, SESSION_OPTIONS, type Runtime } from './runtime.ts';
import { trace } from './trace.ts';

interface ProfileEvent {
  cat: string;
  dur: number;
  args: { op_name: string };
}

async function load(ort: Runtime, graph: Graph): Promise<Program> {
  const open = (options: InferenceSession.SessionOptions = {}): Promise<InferenceSession> =>
    ort.InferenceSession.create(encodeModel(graph), { ...SESSION_OPTIONS, ...options });

  async function run(session: InferenceSession, inputs: Float32Array[]): Promise<Float32Array[]> {
    const feeds = graph.inputs.map(({ shape }, at) => {
      const values = inputs[at]!;
      const sizes = shape.map((size) => (size < 0 ? values.length / -sizeOf(shape) : size));
      return [session.inputNames[at]!, new ort.Tensor('float32', values, sizes)] as const;
    });
    const results = await session.run(Object.fromEntries(feeds));
    return session.outputNames.map((name) => results[name]!.data as Float32Array);
  }

  async function timeOps(inputs: Float32Array[], runs: number): Promise<Map<string, number>> {
    const folder = await mkdtemp(join(tmpdir(), 'noisegrid-ops-'));
    try {
      const session = await open({ enableProfiling: true, profileFilePrefix: join(folder, 'ops') });
      for (let count = 0; count < runs; count++) await run(session, inputs);
      session.endProfiling();
      await session.release();
      const [file] = await readdir(folder);
      const times = new Map<string, number>();
      for (const { cat, dur, args } of JSON.parse(await readFile(join(folder, file!), 'utf8')) as ProfileEvent[]) {
        // A Scan's own time is that of the nodes inside it, which are listed too.
        if (cat === 'Node' && args.op_name !== 'Scan') times.set(args.op_name, (times.get(args.op_name) ?? 0) + dur / 1000);
      }
      return times;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  const session = await open();
  return { run: (inputs) => run(session, inputs), timeOps, dispose: () => session.release() };
}

/** Traces tfjs functions to ONNX graphs and runs them on one thread of onnxruntime-node. */
export async function onnxEngine(): Promise<Engine> {
  const ort = await loadRuntime();
  return {
    runtime: `onnxruntime-node ${ort.env.versions.node}`,
    compile: async (fn, inputs, constants) => load(ort, trace(fn, inputs, constants)),
    // One Scan node runs every step, so the state never leaves the runtime between them.
    async compileLoop(step, state, inputs) {
      const body = trace((all) => step(all.slice(0, state.length), all.slice(state.length)), [...state, ...inputs]);
      const scan: Node = {
        op: 'Scan',
        inputs: [...state.map(input), ...inputs.map((shape) => input([-1, ...shape]))],
        outputs: [],
        attributes: { body: { graph: body }, num_scan_inputs: inputs.length },
      };
      scan.outputs = state.map((shape) => ({ ...input(shape), node: scan }));
      return load(ort, scan);
    },
  };
}
