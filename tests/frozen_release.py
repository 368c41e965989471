"""What release 0.2.0 stored, put where today's code can open it. frozen/README.md describes the files."""

import base64
import hashlib
import json
import lzma
import shutil
import tarfile
from functools import cache
from pathlib import Path

from safetensors.numpy import load_file

from graphwsd.downloads.models import english_parser_path
from graphwsd.encoder.info import MINILM

FOLDER = Path(__file__).parent / "frozen" / "0.2.0"
TAGS = json.loads((FOLDER / "tags.json").read_bytes())


def unpack_model(folder):
    """The exported model, byte for byte."""
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(FOLDER / "model.tar.xz") as archive:
        for member in archive:
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    shutil.copytree(english_parser_path(), folder / "parser")
    gaps, base = json.loads((FOLDER / "encoder.json").read_bytes()), MINILM.download()
    table = load_file(base / "model.safetensors")["embeddings.word_embeddings.weight"] + 0  # which ends -0.0
    missing = {"embeddings": table.astype("<f2").tobytes(), "tokenizer": (base / "tokenizer.json").read_bytes()}
    with (folder / gaps["file"]).open("rb+") as encoder:
        for name, content in missing.items():
            encoder.seek(gaps[name])
            encoder.write(content)
    assert hashlib.sha256((folder / gaps["file"]).read_bytes()).hexdigest() == gaps["sha256"]
    return folder


@cache
def graphs():
    return json.loads(lzma.decompress((FOLDER / "graphs.json.xz").read_bytes()))


def put_graph(world, name):
    """Replace all that the world's database holds with a frozen graph."""
    nodes = [
        (labels, own | {"parameters": base64.b64decode(own["parameters"])} if "Staged" in labels else own)
        for labels, own in graphs()[name]["nodes"]
    ]
    world.cypher("MATCH (n) DETACH DELETE n")
    made = world.cypher("UNWIND $nodes AS row CREATE (n:$(row[0])) SET n = row[1] RETURN elementId(n)", nodes=nodes)
    world.cypher(
        """UNWIND $links AS row MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[3]
           CREATE (a)-[link:$(row[1])]->(b) SET link = row[2]""",
        links=[(made[start][0], kind, own, made[end][0]) for start, kind, own, end in graphs()[name]["links"]],
    )
