"""A Java that Neo4j runs on, and Neo4j's jars."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from graphwsd.downloads.cache import cached, unreachable
from graphwsd.errors import SetupError
from graphwsd.home import downloads
from graphwsd.progress import bar, log

NEO4J_VERSION = "5.26.30"
JAVA_VERSIONS = ("17", "21")
# Piped output is otherwise in the system's code page. Java 17 reads the names with "sun.", and 21 the others.
UTF_8 = tuple(f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr", "sun.stdout", "sun.stderr"))
COPY_DEPENDENCIES = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphwsd</groupId><artifactId>server</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{NEO4J_VERSION}</version>
  </dependency></dependencies>
</project>"""


def java_home() -> Path:
    """The Java of JAVA_HOME or of the path if its version fits, else conda-forge's."""
    for folder in (Path(os.environ.get("JAVA_HOME") or os.devnull, "bin"), None):
        if found := _fitting(shutil.which("java", path=folder)):
            return found
    from graphwsd.downloads import conda

    prefix = cached("openjdk-21", lambda folder: conda.install("openjdk=21", folder))
    if found := _fitting(_program("java", prefix)):
        return found
    raise SetupError(f"The Java in {prefix} does not run here. Install Java 17 or 21, and set JAVA_HOME.")


def neo4j_jars() -> Path:
    """The folder of Neo4j Community's jars."""
    return cached(f"neo4j-{NEO4J_VERSION}", _resolve)


def _fitting(java: str | None) -> Path | None:
    if not java:
        return None
    try:
        shown = subprocess.run([java, *UTF_8, "-XshowSettings:properties", "-version"], capture_output=True).stderr
    except OSError:
        return None
    properties = dict(re.findall(r"(java\.\S+) = ([^\r\n]*)", shown.decode(errors="replace")))
    fits = properties.get("java.specification.version") in JAVA_VERSIONS
    return Path(properties["java.home"]) if fits else None


def _program(name: str, prefix: Path) -> str | None:
    folders = ("bin", "lib/jvm/bin", "Library/bin", "Library/lib/jvm/bin")
    return shutil.which(name, path=os.pathsep.join(str(prefix / folder) for folder in folders))


def _maven() -> str:
    from graphwsd.downloads import conda

    found = shutil.which("mvn") or _program(
        "mvn", cached("maven-3.9", lambda folder: conda.install("maven=3.9", folder, dependencies=False))
    )
    if not found:
        raise SetupError("conda-forge's Maven has no `mvn` for this platform. Install Maven 3 on the path.")
    return found


def _system_trust_store() -> bytes:
    """The certificate authorities that this machine trusts, in Java's JKS format."""
    import ssl
    import struct

    certificates = ssl.create_default_context().get_ca_certs(binary_form=True)
    entries = b"".join(
        struct.pack(">IH6sQH5sI", 2, 6, b"%06d" % number, 0, 5, b"X.509", len(certificate)) + certificate
        for number, certificate in enumerate(certificates)
    )
    return entries and struct.pack(">III", 0xFEEDFEED, 2, len(certificates)) + entries


def _resolve(folder: Path) -> None:
    log.info("Neo4j Community is licensed under the GPL, version 3. It runs as a separate process.")
    work = downloads() / "maven-work"  # outlives an interruption, so that the next try resumes
    work.mkdir(exist_ok=True)
    (work / "pom.xml").write_text(POM)
    command = [_maven(), "--batch-mode", "--quiet", "--strict-checksums", "--update-snapshots"]
    command += [f"-Dmaven.repo.local={work / 'repository'}", f"-DoutputDirectory={folder}"]
    command += ["-DincludeScope=runtime", COPY_DEPENDENCIES]
    java, options = java_home(), "-XX:TieredStopAtLevel=1"
    if java.resolve().is_relative_to(downloads().resolve()) and (trusted := _system_trust_store()):
        (work / "trusted.jks").write_bytes(trusted)  # conda-forge's Java knows no company's own authority
        options += " -Djavax.net.ssl.trustStore=trusted.jks"
    options += " " + os.environ.get("MAVEN_OPTS", "")
    environment = os.environ | {"JAVA_HOME": str(java), "MAVEN_OPTS": options}
    with (
        (work / "output").open("wb") as output,
        subprocess.Popen(command, cwd=work, env=environment, stdout=output, stderr=output) as maven,
        bar(f"Neo4j {NEO4J_VERSION}", "jars") as progress,
    ):
        while maven.poll() is None:
            time.sleep(0.5)
            progress.update(sum(1 for _ in work.rglob("*.jar")) - progress.n)
    if maven.returncode:
        said = (work / "output").read_text(errors="replace")
        cause = re.search(r"Could not transfer artifact .*?\): (.+)", said) or re.search(r"ERROR\S* (.+)", said)
        raise unreachable(f"org.neo4j:neo4j:{NEO4J_VERSION} with Maven", cause[1] if cause else said)
    shutil.rmtree(work)
