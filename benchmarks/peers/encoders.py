"""Times transformers on length-sorted batches of distinct sentences, and on clips one at a time."""

from harness import answer, request

import json
import time

import numpy as np
import torch
import transformers

torch.set_num_threads(1)
torch.set_grad_enabled(False)
with open(request["inputs"], encoding="utf-8") as file:
    inputs = json.load(file)

tokenizer, text = transformers.AutoTokenizer.from_pretrained(request["text"]), transformers.AutoModel.from_pretrained(request["text"]).eval()


def embed(sentences, size=32):
    order = np.argsort([len(tokens) for tokens in tokenizer(sentences).input_ids]).tolist()
    vectors = torch.empty(len(sentences), text.config.hidden_size)
    for at in range(0, len(order), size):
        batch = tokenizer([sentences[place] for place in order[at : at + size]], padding=True, return_tensors="pt")
        mask = batch.attention_mask.unsqueeze(2)
        vectors[order[at : at + size]] = (text(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)
    return vectors


extractor, audio = transformers.AutoFeatureExtractor.from_pretrained(request["audio"]), transformers.AutoModel.from_pretrained(request["audio"]).eval()


def hear(file):
    return audio(extractor(np.fromfile(file, np.float32), sampling_rate=16000, return_tensors="pt").input_values).last_hidden_state[0].mean(0)


def timed(work, items):
    started = time.process_time()
    results = [work(item) for item in items]
    return time.process_time() - started, results[0].reshape(-1, results[0].shape[-1])[0].tolist()


embed(inputs["sentences"][:16])
hear(inputs["clips"][0])
answer(text=timed(embed, [inputs["sentences"]]), audio=timed(hear, inputs["clips"]))
