import { tfjsNodeEngine } from './eager-engine.ts';
import type { Device, Engine, EngineName } from './engine.ts';
import { onnxEngine } from './onnx-engine.ts';

export { attention, int8Attention } from './attention.ts';
export { eagerEngine } from './eager-engine.ts';
export * from './engine.ts';
export { countFlops, emit, indices, input, nodesOf, scalar, type Graph, type Value } from './graph.ts';
export { groupedConv } from './grouped-conv.ts';
export { byteMatMul, int8MatMul, toBytes } from './int8-matmul.ts';
export { layerNorm } from './layer-norm.ts';
export { encodeModel } from './onnx-file.ts';
export { matmulPeak } from './peak.ts';
export { loadRuntime, sessionOptions } from './runtime.ts';
export { trace, tryOut } from './trace.ts';

const opened = new Map<string, Engine>();

/** This thread's engine of that name. Only the compiled one has a choice of device. */
export async function openEngine(name: EngineName, device: Device = 'cpu'): Promise<Engine> {
  if (!opened.has(name + device))
    opened.set(name + device, name === 'onnx' ? await onnxEngine(device) : tfjsNodeEngine());
  return opened.get(name + device)!;
}
export { sparseRows } from './sparse-rows.ts';
