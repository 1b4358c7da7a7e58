"""Extract the text of PDFs on a Spark cluster, and write a record for each.

Each partition is streamed through one `pdflow batch -` process. See docs/scale.md.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import IO

from pyspark import SparkFiles
from pyspark.core.rdd import RDD
from pyspark.sql import Row, SparkSession

SCHEMA = """
    path string, status string, error string, pages int,
    metadata struct<
        title string, author string, subject string, keywords string, creator string,
        producer string, created string, modified string, language string, version string,
        encryption string, tagged boolean>,
    need_ocr array<int>,
    diagnostics array<struct<
        severity string, cause string, message string, pages array<int>,
        object bigint, count bigint>>,
    text string
"""

# A file travels as one value, which the JVM limits to 2 GB and copies on its way to Python.
DEFAULT_MAX_SIZE = 256 << 20

# With either status there is a record for every document.
EXIT_OK, EXIT_INCOMPLETE = 0, 3


def write_tar(files: Iterable[Row], stream: IO[bytes]) -> int:
    """Write the files as a tar archive, close the stream, and return their number."""
    count = 0
    # If pdflow has gone, its exit status tells more than the broken pipe.
    with suppress(BrokenPipeError), stream, tarfile.open(fileobj=stream, mode="w|") as archive:
        for file in files:
            member = tarfile.TarInfo(file.path)
            member.size = len(file.content)
            archive.addfile(member, io.BytesIO(file.content))
            count += 1
    return count


def extract(binary: str, flags: Sequence[str], files: Iterable[Row]) -> Iterator[str]:
    """Yield a line of JSON for each file of a partition. It runs on an executor."""
    files = iter(files)
    first = next(files, None)
    if first is None:
        return
    command = [SparkFiles.get(binary), "batch", "--quiet", *flags, "-"]
    # Records come out while files still go in, so one thread could not do both. The process is the
    # inner context: if the task is abandoned, closing its output ends it and so frees the feeder.
    with (
        ThreadPoolExecutor(1) as feeder,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as pdflow,
    ):
        assert pdflow.stdin and pdflow.stdout
        feed, pdflow.stdin = pdflow.stdin, None  # the feeder alone closes it
        sent = feeder.submit(write_tar, chain([first], files), feed)
        received = 0
        for line in pdflow.stdout:
            received += 1
            yield line.removesuffix(b"\n").decode()
    if pdflow.returncode not in (EXIT_OK, EXIT_INCOMPLETE) or received != sent.result():
        raise RuntimeError(
            f"pdflow ended with status {pdflow.returncode} after {received} of the "
            f"{sent.result()} documents sent, the first being {first.path}; see the executor's stderr"
        )


def refusal(max_size: int, file: Row) -> str:
    """Return the record of a file that is not read."""
    error = f"over the limit of {max_size} bytes; raise --max-size or read it with pdflow text"
    return json.dumps({"path": file.path, "status": "failed", "error": error})


def read_records(spark: SparkSession, arguments: argparse.Namespace) -> RDD[str]:
    """Return a line of JSON for each PDF below the inputs."""
    spark.sparkContext.addFile(arguments.binary)
    flags = ["--workers", spark.conf.get("spark.task.cpus", "1") or "1", *arguments.flags]
    files = spark.read.load(
        arguments.inputs, "binaryFile", recursiveFileLookup=True, pathGlobFilter="*.[pP][dD][fF]"
    )
    readable = files.where(files.length <= arguments.max_size).select("path", "content")
    too_large = files.where(files.length > arguments.max_size).select("path")
    records = readable.rdd.mapPartitions(partial(extract, os.path.basename(arguments.binary), flags))
    return records.union(too_large.rdd.map(partial(refusal, arguments.max_size)).coalesce(1))


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Flags after -- go to pdflow batch.")
    parser.add_argument("inputs", nargs="+", help="files, folders or globs that Spark can read")
    parser.add_argument("output", help="a folder that does not exist yet")
    parser.add_argument("--binary", required=True, help="pdflow, built for the executors")
    parser.add_argument("--format", choices=["parquet", "jsonl"], default="parquet")
    parser.add_argument(
        "--max-size", type=int, default=DEFAULT_MAX_SIZE, help="bytes past which a file is refused"
    )
    end = argv.index("--") if "--" in argv else len(argv)
    return parser.parse_args(argv[:end], argparse.Namespace(flags=argv[end + 1 :]))


def main() -> None:
    arguments = parse_arguments(sys.argv[1:])
    with SparkSession.builder.appName("pdflow").getOrCreate() as spark:
        records = read_records(spark, arguments)
        if arguments.format == "jsonl":
            spark.createDataFrame(records, "string").write.text(arguments.output)
        else:
            spark.createDataFrame(records.map(json.loads), SCHEMA).write.parquet(arguments.output)


if __name__ == "__main__":
    main()
