"""llama.cpp's server with a small model. The model is converted here, since llama.cpp's own converter needs torch."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import gguf
import httpx2
import ml_dtypes  # noqa: F401 (teaches NumPy the bfloat16 that the weights are in)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import safe_open

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def convert(name, path):
    """For the SmolLM2 family."""
    folder = Path(snapshot_download(name, allow_patterns=["model.safetensors", "config.json", "tokenizer*.json"]))
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_tokenizer(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def add_tokenizer(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    vocabulary, special = tokenizer["model"]["vocab"], {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def add_weights(writer, folder, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    half_a_head = config["hidden_size"] // config["num_attention_heads"] // 2
    with safe_open(folder / "model.safetensors", "np") as weights:
        for name in weights.keys():  # noqa: SIM118 (it is not a mapping)
            weight = weights.get_tensor(name).astype(np.float32)
            if name.endswith(("q_proj.weight", "k_proj.weight")):
                # llama.cpp rotates neighbouring rows, where transformers pairs the two halves of a head.
                weight = weight.reshape(-1, 2, half_a_head, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)
            kind = gguf.GGMLQuantizationType.Q8_0 if weight.ndim == 2 else gguf.GGMLQuantizationType.F32
            writer.add_tensor(names.get_name(name, (".weight",)), gguf.quantize(weight, kind), raw_dtype=kind)


@contextmanager
def llama_server(model):
    """Gives the server's address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--model", str(model), "--port", str(port), "--threads", "1", "--ctx-size", "2048", "--parallel", "1"]
    with subprocess.Popen(["llama-server", *flags, "--log-disable"]) as process:
        try:
            deadline = time.monotonic() + 120
            while not is_ready(port):
                assert process.poll() is None and time.monotonic() < deadline, "llama-server did not start"
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def is_ready(port):
    with suppress(httpx2.TransportError):
        return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    return False
