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
from typing import IO, Any
from urllib.parse import unquote

from pyspark import SparkFiles
from pyspark.core.rdd import RDD
from pyspark.sql import DataFrame, Row, SparkSession

SCHEMA = """
    path string, status string, error string, pages int,
    metadata struct<
        title string, author string, subject string, keywords string, creator string,
        producer string, created string, modified string, language string, version string,
        encryption string, tagged boolean>,
    need_ocr array<int>,
    diagnostics array<struct<
        severity string, cause string, message string, pages array<int>,
        object bigint, count bigint, quote string>>,
    text string,
    chunks array<struct<
        text string, headings array<string>, pages array<int>, labels array<string>,
        boxes array<struct<page int, bbox array<double>>>, index int, file string>>
"""

READ_OPTIONS = {
    "recursiveFileLookup": "true",
    "pathGlobFilter": "*.[pP][dD][fF]",
    # To Spark a file is corrupt if reading it throws, as at any fault of the storage. Left to fail, the
    # task is tried again. A bad PDF never throws here, since Spark only copies its bytes.
    "ignoreCorruptFiles": "false",
    "ignoreMissingFiles": "true",
    # Hadoop's usual local file system looks for a checksum file, which fails if a name has a colon.
    "fs.file.impl": "org.apache.hadoop.fs.RawLocalFileSystem",
    "fs.file.impl.disable.cache": "true",
}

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
    command = [SparkFiles.get(binary), "batch", "--quiet", "--json", *flags, "-"]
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


def without_empty_host(uri: str) -> str:
    """Spell a listed file as the metadata column does. The path column has the same, unescaped."""
    return uri.replace(":///", ":/", 1)


def failure(max_size: int, file: Row) -> str:
    """Return the record of a file that never reached pdflow."""
    error = "the storage would not open the file, in two tries"
    if not file.length:
        error = "the file is empty, or was deleted during the job"
    elif file.length > max_size:
        error = f"over the limit of {max_size} bytes; raise --max-size or read it with pdflow text"
    return json.dumps({"path": file.path, "status": "failed", "error": error})


def for_parquet(line: str) -> dict[str, Any]:
    """Return a record as SCHEMA has it. Blocks vary with the flags, so they stay JSON, as its text."""
    record: dict[str, Any] = json.loads(line)
    if "document" in record or "blocks" in record:
        values = record.pop("blocks") if "blocks" in record else [record.pop("document")]
        record["text"] = "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)
    for chunk in record.get("chunks", []):
        for box in chunk["boxes"]:
            box["bbox"] = [float(edge) for edge in box["bbox"]]  # Spark takes no int for a double
    return record


def write(spark: SparkSession, records: RDD[str], arguments: argparse.Namespace, mode: str) -> None:
    if arguments.format == "jsonl":
        spark.createDataFrame(records, "string").write.mode(mode).text(arguments.output)
    else:
        spark.createDataFrame(records.map(for_parquet), SCHEMA).write.parquet(arguments.output, mode)


def run(spark: SparkSession, arguments: argparse.Namespace) -> None:
    spark.sparkContext.addFile(arguments.binary)
    flags = ["--workers", spark.conf.get("spark.task.cpus", "1") or "1", *arguments.flags]
    files = spark.read.options(**READ_OPTIONS).load(arguments.inputs, "binaryFile")
    uris = [without_empty_host(uri) for uri in files.inputFiles()]
    listed = spark.createDataFrame([(unquote(uri), uri) for uri in uris], "path string, uri string")

    def read(some: DataFrame, mode: str) -> DataFrame:
        """Write the records of some files, and return the listed files that have none yet."""
        readable = some.where(some.length <= arguments.max_size).select("path", "content")
        records = readable.rdd.mapPartitions(partial(extract, os.path.basename(arguments.binary), flags))
        write(spark, records, arguments, mode)
        source = "json" if arguments.format == "jsonl" else "parquet"
        written = spark.read.load(arguments.output, source, "path string")
        return listed.join(written, "path", "left_anti")

    # Spark passes over empty files and those that seem to be gone, so they are found by what is missing.
    # On a mounted file system, Java takes any failure to open a file for its absence: hence a second try.
    missing = [row.uri for row in read(files, "errorifexists").collect()]
    if not missing:
        return
    # A condition on this column is applied to the listing, so the other files are not read again.
    failed = read(files.where(files["_metadata.file_path"].isin(missing)), "append")
    sized = failed.join(files.select("path", "length"), "path", "left").repartition(1)
    write(spark, sized.rdd.map(partial(failure, arguments.max_size)), arguments, "append")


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
        run(spark, arguments)


if __name__ == "__main__":
    main()
