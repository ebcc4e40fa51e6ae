"""Times a text and an audio encoder in PyTorch and in ONNX Runtime, each in float32 and with dynamic 8-bit quantisation.

Sentences go in batches sorted by length, and clips one at a time.
"""

from harness import answer, request

import json
import tempfile
import time
from pathlib import Path

import numpy as np
import onnxruntime
import torch
import transformers
from onnxruntime.quantization import quantize_dynamic

torch.set_num_threads(1)
torch.set_grad_enabled(False)
with open(request["inputs"], encoding="utf-8") as file:
    inputs = json.load(file)


class States(torch.nn.Module):
    """A model's last hidden states, from inputs in order."""

    def __init__(self, name):
        super().__init__()
        self.model = transformers.AutoModel.from_pretrained(name).eval()

    def forward(self, values, mask=None):
        return self.model(values, attention_mask=mask).last_hidden_state


def in_torch(model):
    return lambda *arrays: model(*map(torch.from_numpy, arrays)).numpy()


def in_runtime(file, names):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(file, options)
    return lambda *arrays: session.run(None, dict(zip(names, arrays)))[0]


def ways_to_run(name, example):
    """Each way's name, and a function from arrays to states."""
    model = States(name).eval()
    yield "PyTorch, float32", in_torch(model)
    yield "PyTorch, int8", in_torch(torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}))
    names = ["values", "mask"][: len(example)]
    with tempfile.TemporaryDirectory() as folder:
        exact, rounded = Path(folder, "float32.onnx"), Path(folder, "int8.onnx")
        axes = {name: {0: "batch", 1: "length"} for name in names}
        torch.onnx.export(model, tuple(map(torch.from_numpy, example)), exact, input_names=names, dynamic_axes=axes, dynamo=False)
        yield "ONNX Runtime, float32", in_runtime(exact, names)
        # Its 8-bit convolutions are slower than its float32 ones.
        quantize_dynamic(exact, rounded, op_types_to_quantize=["MatMul"], per_channel=True)
        yield "ONNX Runtime, int8", in_runtime(rounded, names)


tokenizer = transformers.AutoTokenizer.from_pretrained(request["text"])
extractor = transformers.AutoFeatureExtractor.from_pretrained(request["audio"])


def tokens_of(sentences):
    batch = tokenizer(sentences, padding=True, return_tensors="np")
    return batch.input_ids, batch.attention_mask


def samples_of(file):
    return extractor(np.fromfile(file, np.float32), sampling_rate=16000, return_tensors="np").input_values


def embed(run, sentences, size=32):
    order = np.argsort([len(tokens) for tokens in tokenizer(sentences).input_ids])
    vectors = []
    for start in range(0, len(order), size):
        tokens, mask = tokens_of([sentences[place] for place in order[start : start + size]])
        vectors.append(np.einsum("btw,bt->bw", run(tokens, mask), (mask / mask.sum(1, keepdims=True)).astype(np.float32)))
    return np.concatenate(vectors)[np.argsort(order)]


def hear(run, files):
    return np.array([run(samples_of(file))[0].mean(0) for file in files])


def timed(ways, work, items):
    results = []
    for way, run in ways:
        work(run, items[:2])
        started = time.process_time()
        vectors = work(run, items)
        results.append({"way": way, "seconds": time.process_time() - started, "vectors": vectors.tolist()})
    return results


answer(
    text=timed(ways_to_run(request["text"], tokens_of(["yes", "put it here"])), embed, inputs["sentences"]),
    audio=timed(ways_to_run(request["audio"], [samples_of(inputs["clips"][0])]), hear, inputs["clips"]),
)
