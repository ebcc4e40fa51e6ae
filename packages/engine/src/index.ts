import { tfjsNodeEngine } from './eager-engine.ts';
import type { Engine, EngineName } from './engine.ts';
import { onnxEngine } from './onnx-engine.ts';

export { eagerEngine } from './eager-engine.ts';
export * from './engine.ts';
export { countFlops } from './graph.ts';
export { layerNorm } from './layer-norm.ts';
export { matmulPeak } from './peak.ts';
export { loadRuntime, SESSION_OPTIONS } from './runtime.ts';
export { trace } from './trace.ts';

const opened = new Map<EngineName, Engine>();

/** This thread's engine of that name. */
export async function openEngine(name: EngineName): Promise<Engine> {
  if (!opened.has(name)) opened.set(name, name === 'onnx' ? await onnxEngine() : tfjsNodeEngine());
  return opened.get(name)!;
}
