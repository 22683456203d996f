#!/usr/bin/env python3
"""Compiles a real model with stock MLIR and with md, and times them and ONNX Runtime on one thread.

Usage: [MD_BIN=build/bin] [LLVM_BIN=dir] [CACHE=dir] run.py [MODEL.json]

md gets the program as torch-mlir writes it, and must give stock's bits. The model comes from Hugging
Face. Run this with a Python that has the packages of requirements.txt.
"""

import importlib
import json
import os
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import tensors

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("CACHE", Path.home() / ".cache/md-models"))
GOAL = 25.0


def require(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        sys.exit(f"{name} is missing; see {HERE / 'requirements.txt'}")


def export(spec: dict[str, Any], folder: Path) -> None:
    """Fetches the model, fixes its sizes, and converts it to linalg on tensors."""
    folder.mkdir(parents=True, exist_ok=True)
    runtime = require("onnxruntime")
    path = require("huggingface_hub").hf_hub_download(spec["repo"], spec["file"])
    model = require("onnx").load(path)
    for name, size in spec["sizes"].items():
        require("onnxruntime.tools.onnx_model_utils").make_dim_param_fixed(model.graph, name, size)
    options = runtime.SessionOptions()
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(folder / "model.onnx")
    runtime.InferenceSession(model.SerializeToString(), options)

    tools = Path(sys.executable).parent
    with tempfile.TemporaryDirectory() as scratch:
        torch, linalg = Path(scratch, "torch.mlir"), Path(scratch, "linalg.mlir")
        importer = [tools / "torch-mlir-import-onnx", "--opset-version", "17"]
        tensors.run(*importer, folder / "model.onnx", "-o", torch)
        pipelines = [
            "--torch-onnx-to-torch-backend-pipeline",
            "--torch-backend-to-linalg-on-tensors-backend-pipeline",
        ]
        tensors.run(tools / "torch-mlir-opt", torch, *pipelines, "-o", linalg)
        text = re.sub(r"func.func @\w+", "func.func @model", linalg.read_text(), count=1)
        linalg.write_text(text)
        flags = ["--llvm-request-c-wrappers", "--emit-bytecode"]
        tensors.run(tensors.LLVM / "mlir-opt", linalg, *flags, "-o", folder / "model.mlirbc")


def main(spec_path: Path) -> int:
    spec, folder = json.loads(spec_path.read_text()), CACHE / spec_path.stem
    source = folder / "model.mlirbc"
    if not source.exists():
        export(spec, folder)
    runtime = require("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = runtime.InferenceSession(folder / "model.onnx", options)
    rng = np.random.default_rng(1)
    feed = {}
    for one in session.get_inputs():
        low, high = spec["ranges"][one.name]
        feed[one.name] = rng.integers(low, high, one.shape)
    expected = session.run(None, feed)[0]

    with tempfile.TemporaryDirectory() as scratch:
        objects = Path(scratch, "stock.o"), Path(scratch, "md.o")
        fusion = ["--linalg-fuse-elementwise-ops", "--canonicalize", "--cse"]
        stock_time = tensors.compile_with_stock(source, objects[0], fusion)
        md_time = tensors.compile_with_md(source, objects[1])
        stock, ours = (
            tensors.Function(code, "model", list(feed.values()), expected.ndim, expected.dtype)
            for code in objects
        )
    if not np.allclose(stock.result(), expected, atol=1e-3):
        sys.exit("stock's result differs from ONNX Runtime's")
    if ours.result().tobytes() != stock.result().tobytes():
        sys.exit("md's result differs from stock's")
    calls: dict[str, Callable[[], object]] = {
        "stock": stock,
        "md": ours,
        "ONNX Runtime": lambda: session.run(None, feed),
    }
    best = tensors.best_times(calls, rounds=4)
    for name, seconds in best.items():
        print(
            f"{name:14}{1000 * seconds:8.1f} ms{best['stock'] / seconds:8.1f} times stock's speed"
        )
    print(f"compiling takes stock {stock_time:.0f} s of CPU time, and md {md_time:.0f} s")
    return best["stock"] / best["md"] < GOAL


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE / "minilm.json"))
