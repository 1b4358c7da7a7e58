"""Check that the Spark job's output holds exactly the records of a local run.

Usage: compare_records.py LOCAL.jsonl OUTPUT, where the local run was given absolute paths.
"""

import json
import sys
from pathlib import Path
from typing import Any

from pyarrow import parquet

Record = dict[str, Any]


def without_nulls(value: object) -> object:
    """Drop the members that Parquet has as null, and JSON leaves out."""
    if isinstance(value, dict):
        return {key: without_nulls(member) for key, member in value.items() if member is not None}
    if isinstance(value, list):
        return [without_nulls(item) for item in value]
    return value


def comparable(record: Record, local: Record) -> object:
    """Undo what the job does to a record: its paths are URIs, and Parquet has the JSON formats as text."""
    for chunk in record.get("chunks") or []:
        chunk["file"] = chunk["file"].removeprefix("file:")
    if record.get("text") is not None and "text" not in local:
        values = [json.loads(line) for line in record.pop("text").split("\n")[:-1]]
        record |= {"blocks": values} if "blocks" in local else {"document": values[0]}
    for value in record.get("blocks", [record["document"]] if "document" in record else []):
        value["file"] = value["file"].removeprefix("file:")
    return without_nulls(record)


def read(file: Path) -> list[Record]:
    if file.suffix == ".parquet":
        return list(parquet.read_table(file).to_pylist())
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def main(local: Path, output: Path) -> None:
    expected = {record["path"]: record for record in read(local)}
    count = len(expected)
    for part in output.glob("part-*"):
        for record in read(part):
            path = record["path"] = record["path"].removeprefix("file:")
            wanted = expected.pop(path, {})
            if comparable(record, wanted) != wanted:
                sys.exit(f"the record of {path} differs, or is one too many")
    if expected:
        sys.exit(f"no record for {sorted(expected)}")
    print(f"{output.name}: {count} records equal the local run's")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
