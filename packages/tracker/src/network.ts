import { loadRuntime, sessionOptions } from '@noisegrid/engine';

/** Runs a model that has one input. The outputs go by name. */
export type Network = (values: Float32Array, shape: number[]) => Promise<Record<string, Float32Array>>;

/** Opens an ONNX model, of which only `outputs` are read. */
export async function openNetwork(model: Uint8Array, outputs: string[]): Promise<Network> {
  const { InferenceSession, Tensor } = await loadRuntime();
  const session = await InferenceSession.create(model, await sessionOptions());
  const missing = outputs.find((name) => !session.outputNames.includes(name));
  if (missing) throw new Error(`it has no output "${missing}"`);
  return async (values, shape) => {
    const results = await session.run(
      { [session.inputNames[0]!]: new Tensor('float32', values, shape) },
      outputs,
    );
    return Object.fromEntries(outputs.map((name) => [name, results[name]!.data as Float32Array]));
  };
}
