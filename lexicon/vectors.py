"""Word vectors from all-MiniLM-L6-v2, run on each word alone. Its first layer's table gives little."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
BATCH = 512


def whole_words() -> list[str]:
    """The words that the model has one token for, which are English's commonest."""
    tokens = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).get_vocab()
    return sorted(token for token in tokens if token.isascii() and token.isalpha())


def vectors(words: Sequence[str]) -> Any:
    """A row per word: mean-pooled, centred, and of unit length."""
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_padding()
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    pooled = []
    for start in range(0, len(words), BATCH):
        encoded = tokenizer.encode_batch(words[start : start + BATCH])
        ids = np.array([each.ids for each in encoded])
        mask = np.array([each.attention_mask for each in encoded])
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        tokens = session.run(None, inputs)[0]
        pooled.append((tokens * mask[:, :, None]).sum(axis=1) / mask.sum(axis=1, keepdims=True))
    centred = np.concatenate(pooled) - np.concatenate(pooled).mean(axis=0)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True)
