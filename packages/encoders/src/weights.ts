import { readFileSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { InputError } from '@noisegrid/corpus';
import protobuf from 'protobufjs';
import { z } from 'zod';
import type { Repository } from './repository.ts';

/** Where a model keeps its weights, in order of preference. */
export const SAFETENSORS_FILES = ['model.safetensors', 'model.safetensors.index.json'];
export const ONNX_FILES = ['onnx/model.onnx', 'model.onnx'];

const indexSchema = z.object({ weight_map: z.record(z.string(), z.string()) });

// Only the fields of the ONNX format that lead to a tensor's external data.
const OnnxModel = protobuf
  .parse(
    `syntax = "proto2";
    message Model { optional Graph graph = 7; }
    message Graph { repeated Node nodes = 1; repeated Tensor constants = 5; }
    message Node { repeated Attribute attributes = 5; }
    message Attribute { optional Tensor tensor = 5; optional Graph graph = 6; }
    message Tensor { repeated Entry external = 13; }
    message Entry { optional string key = 1; optional string value = 2; }`,
  )
  .root.lookupType('Model');

interface OnnxTensor {
  external: { key: string; value: string }[];
}

interface OnnxGraph {
  nodes: { attributes: { tensor: OnnxTensor | null; graph: OnnxGraph | null }[] }[];
  constants: OnnxTensor[];
}

function tensorsOf(graph: OnnxGraph | null): OnnxTensor[] {
  if (!graph) return [];
  const attributes = graph.nodes.flatMap((node) => node.attributes);
  return [
    ...graph.constants,
    ...attributes.flatMap((attribute) => attribute.tensor ?? tensorsOf(attribute.graph)),
  ];
}

function fail(file: string, cause: string): never {
  throw new InputError({ file, cause, fix: 'Download the whole model again.' });
}

/** The files that a safetensors index lists. */
export function shardNames(file: string): string[] {
  try {
    const index = indexSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
    return [...new Set(Object.values(index.weight_map))];
  } catch {
    return fail(file, 'it is not an index of safetensors files.');
  }
}

/** The files in which an ONNX model keeps tensors, such as model.onnx_data. */
function externalDataNames(file: string): string[] {
  try {
    const { graph } = OnnxModel.decode(readFileSync(file)) as unknown as { graph: OnnxGraph | null };
    const entries = tensorsOf(graph).flatMap((tensor) => tensor.external);
    return [...new Set(entries.filter(({ key }) => key === 'location').map(({ value }) => value))];
  } catch {
    // The runtime reads its own .ort format too, and says what is wrong with any other file.
    return [];
  }
}

function partNames(file: string): string[] {
  if (file.endsWith('.safetensors')) return [];
  return file.endsWith('.json') ? shardNames(file) : externalDataNames(file);
}

/** The local paths of the file `name`, which the repository has, and then of the shards or external data that it lists. */
export async function fetchWeights(repository: Repository, name: string): Promise<string[]> {
  const file = (await repository.file(name))!;
  const parts = partNames(file);
  const inRepository = (part: string): string => posix.join(dirname(name), part);
  for (const part of parts) {
    if (/^[/\\]|:|(^|[/\\])\.\.([/\\]|$)/.test(part))
      fail(file, `it lists "${part}", which is outside its folder.`);
    if (!(await repository.has(inRepository(part)))) fail(file, `it lists "${part}", which is not there.`);
  }
  const files = [file];
  for (const part of parts) files.push((await repository.file(inRepository(part)))!);
  return files;
}
