"""The private server's folder: its settings, its password, and its data, kept usable through any crash."""

import hashlib
import os
import re
import secrets
import shutil
from pathlib import Path

from graphwsd.files import write_private

USERNAME = DATABASE = "neo4j"
ROOM = 32 << 20  # bytes that must be free for the server to start
SETTINGS = """\
# graphwsd rewrites this file at every start.
server.default_listen_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.bolt.telemetry.enabled=false
server.http.enabled=false
server.https.enabled=false
server.memory.pagecache.size={page_cache}
dbms.security.auth_enabled=true
dbms.security.allow_csv_import_from_file_urls=false
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0
dbms.usage_report.enabled=false
client.allow_telemetry=false
db.tx_log.rotation.retention_policy=keep_none
db.tx_log.rotation.size=32m
db.tx_log.preallocate=false
db.checkpoint.iops.limit=-1
internal.dbms.dump_diagnostics=false
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
"""


class Store:
    """Every method that changes a file expects the server to be stopped, and its lock held."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.password_file = folder / "password"
        self.settings_file = folder / "conf" / "neo4j.conf"
        self.log_file = folder / "logs" / "console.log"
        self.debug_log = folder / "logs" / "debug.log"
        self.staging = folder / "staging"  # the home in which a restored graph is tried
        self.data = folder / "data"
        self._old_data = folder / "data.old"
        self._unfinished = self.data / "unfinished"  # the graph was never handed to anyone
        self._login = self.data / "login"  # a digest of the password that the system database accepts

    def password(self) -> str:
        return self.password_file.read_text(encoding="utf-8").strip() if self.password_file.exists() else ""

    def has_graph(self) -> bool:
        stored = (self.data / "databases" / DATABASE).exists() or self._old_data.exists()
        return stored and not self._unfinished.exists()

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.folder).free

    def has_room(self, besides: int = 0) -> bool:
        return self.free_bytes() >= ROOM + besides

    def last_port(self) -> int:
        settings = self.settings_file.read_text(errors="replace") if self.settings_file.exists() else ""
        found = re.search(r"bolt\.listen_address=.*:(\d+)", settings)
        return int(found[1]) if found else 0

    def configure(self, port: int) -> None:
        page_cache = os.environ.get("GRAPHWSD_PAGE_CACHE") or "512m"
        write_private(self.settings_file, SETTINGS.format(port=port, page_cache=page_cache))
        self.log_file.parent.mkdir(exist_ok=True)

    def recover(self) -> None:
        """Undo what a killed restore or a killed first start left behind."""
        if self._old_data.exists() and not self.data.exists():
            self._old_data.rename(self.data)
        _remove(self._old_data)
        _remove(self.staging)
        if self._unfinished.exists():
            self._drop(DATABASE)
            self.forget_login()

    def prepare(self) -> None:
        """Get ready for a start. The system database holds only the login, so it can be made anew."""
        if not self.has_graph():
            write_private(self._unfinished, "")
        if not self.password():
            write_private(self.password_file, secrets.token_urlsafe(24) + "\n")
        if not self._login.exists() or self._login.read_text() != self._password_digest():
            self.forget_login()
            self._drop("system")
            write_private(self.data / "dbms" / "auth.ini", _initial_login(self.password()))

    def confirm(self) -> None:
        """Record that the server answered a query under this password."""
        write_private(self._login, self._password_digest())
        self._unfinished.unlink(missing_ok=True)

    def forget_login(self) -> None:
        self._login.unlink(missing_ok=True)

    def adopt(self, other: "Store") -> None:
        """Take another store's data. The second rename is the moment at which it counts."""
        if self.data.exists():
            self.data.rename(self._old_data)
        other.data.rename(self.data)

    def _drop(self, database: str) -> None:
        _remove(self.data / "databases" / database)
        _remove(self.data / "transactions" / database)

    def _password_digest(self) -> str:
        return hashlib.sha256(self.password().encode()).hexdigest()


def _initial_login(password: str) -> str:
    """The line that `neo4j-admin dbms set-initial-password` writes, which wants the password in argv."""
    salt, rounds = secrets.token_bytes(32), 1024
    digest = salt + password.encode()
    for _ in range(rounds):
        digest = hashlib.sha256(digest).digest()
    return f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{rounds}:\n"


def _remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
