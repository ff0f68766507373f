"""Reading a table, beside pandas: processor time and peak memory, each in a process of its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

MEASURE = """
import pathlib, sys, time
{imports}
path = pathlib.Path(sys.argv[1])
def peak():
    return int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
before, started = peak(), time.process_time()
{read}
print(time.process_time() - started, (peak() - before) / 1024)
"""
OURS = MEASURE.format(
    imports="from neuronpad.data.reader import read_table\n"
    "from neuronpad.engine.limits import DEFAULT_LIMITS",
    read="read_table(path.read_bytes(), DEFAULT_LIMITS)",
)
PANDAS = MEASURE.format(
    imports="import pandas",
    read="(pandas.read_excel if path.suffix == '.xlsx' else pandas.read_csv)(path)",
)


def pixels(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    values = rng.integers(0, 256, (rows, 785)) * (rng.random((rows, 785)) < 0.2)
    return pd.DataFrame(values).add_prefix("pixel")


def mixed(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "name": [f"Person {number}" for number in range(rows)],
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 999, rows), "D"),
            "age": np.where(rng.random(rows) < 0.2, np.nan, rng.integers(18, 90, rows)),
            "rent": [f"${number:,.2f}" for number in rng.uniform(300, 3000, rows)],
            "city": rng.choice(["Hull", "York", "Leeds", "Bath"], rows),
            **{f"x{number}": rng.normal(size=rows).round(4) for number in range(5)},
        }
    )


def write_tables(folder: Path, share: float = 1) -> dict[str, Path]:
    paths = {"wide": folder / "w.csv", "long": folder / "l.csv", "workbook": folder / "b.xlsx"}
    pixels(int(10_000 * share)).to_csv(paths["wide"], index=False)
    mixed(int(100_000 * share)).to_csv(paths["long"], index=False)
    mixed(int(20_000 * share)).to_excel(paths["workbook"], index=False)
    return paths


def measure(program: str, path: Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    output = subprocess.check_output([sys.executable, "-c", program, path], text=True)
    seconds, megabytes = map(float, output.split())
    return seconds, megabytes


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        halves = {
            name: measure(OURS, path) for name, path in write_tables(Path(folder), 0.5).items()
        }
        for name, path in write_tables(Path(folder)).items():
            ours, peer = measure(OURS, path), measure(PANDAS, path)
            print(
                f"{name}: {ours[0] / peer[0]:.1f}× pandas' time ({ours[0]:.1f} s), "
                f"{ours[1] / peer[1]:.1f}× its memory ({ours[1]:.0f} MB), "
                f"{ours[0] / halves[name][0]:.1f}× the time of half the rows"
            )
