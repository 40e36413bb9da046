"""`python -m benchmarks NAME [DATA]`, where DATA is the folder of public data."""

import argparse
import importlib
from pathlib import Path

NAMES = (
    *("pipeline", "claims", "taste", "drift", "spanish", "negation"),
    *("screening", "recall", "sync"),
)

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("name", choices=NAMES)
parser.add_argument("data", type=Path)
arguments = parser.parse_args()

importlib.import_module("benchmarks.scratch")
importlib.import_module("emendo.database.schema").migrate()
importlib.import_module(f"benchmarks.{arguments.name}").main(arguments.data)
