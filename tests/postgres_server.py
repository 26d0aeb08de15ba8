"""A PostGIS server on loopback, for the tests."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg2


@dataclass(frozen=True)
class PostgresServer:
    port: int
    password: str

    def get_connection_info(self, host="127.0.0.1"):
        return f"dbname='postgres' host={host} port={self.port} user='planner' password='{self.password}'"

    def execute_sql(self, sql):
        """Return the rows of the last statement of ``sql``, or None if it has no result."""
        with closing(psycopg2.connect(self.get_connection_info())) as connection, connection:
            cursor = connection.cursor()
            cursor.execute(sql)
            return cursor.fetchall() if cursor.description else None


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_executable_by(user, path):
    return subprocess.run(["test", "-x", path], user=user).returncode == 0


def copy_installation(prefix, destination):
    """Copy the server's programs, libraries and data files from the conda environment at ``prefix``."""
    binaries = [prefix / "bin" / name for name in ("initdb", "pg_ctl", "postgres")]
    binaries += [path for name in ("plpgsql", "dict_snowball", "postgis-*") for path in prefix.glob(f"lib/{name}.so")]
    linker_output = subprocess.run(["ldd", *binaries], capture_output=True, text=True, check=True).stdout
    libraries = [Path(os.path.normpath(path)) for path in re.findall(r"=> (/.*) \(0x", linker_output)]
    patterns = (
        "*",
        "extension/plpgsql*",
        "extension/postgis.control",
        "extension/postgis--*",
        "timezonesets/*",
        "zoneinfo/UTC",
        "tsearch_data/*",
    )
    data_files = [path for pattern in patterns for path in prefix.glob(f"share/{pattern}") if path.name.count("--") < 2]
    for path in {*binaries, *libraries, *data_files}:
        if path.is_file() and path.is_relative_to(prefix):
            copy_path = destination / path.relative_to(prefix)
            copy_path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy_path)

    def replace_prefix(match):
        c_string = os.fsencode(destination) + match[1]
        assert len(c_string) < len(match[0]), f"{destination} is too long"
        return c_string.ljust(len(match[0]), b"\0")

    # conda writes its prefix into each program, padded with NUL bytes.
    directory_pattern = re.escape(os.fsencode(prefix)) + rb"(/(?:bin|lib|share)[\w/]*)\x00+"
    for path in (destination / "bin").iterdir():
        path.write_bytes(re.sub(directory_pattern, replace_prefix, path.read_bytes()))


@contextmanager
def start_postgres_server():
    """Yield a new server. PostgreSQL refuses to run as root, so root starts it as nobody."""
    user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
    server = PostgresServer(find_free_port(), secrets.token_hex(8))
    # Not pytest's temporary directory, which only its owner can enter.
    with tempfile.TemporaryDirectory(prefix="gridrisk-postgres-") as directory:
        Path(directory, "password").write_text(server.password)
        prefix = Path(shutil.which("initdb")).resolve().parents[1]
        if user and not is_executable_by(user, prefix / "bin" / "initdb"):  # such as in a clone under /root
            copy_installation(prefix, Path(directory))
            prefix = Path(directory)
        if user:
            shutil.chown(directory, user)
            shutil.chown(Path(directory, "password"), user)

        def run_command(program, *arguments):
            command = [prefix / "bin" / program, "-D", "data", *arguments]
            result = subprocess.run(command, cwd=directory, user=user, capture_output=True, text=True)
            assert result.returncode == 0, result.stdout + result.stderr

        run_command(
            "initdb", "-U", "planner", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "-N"
        )
        with Path(directory, "data", "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {server.port}\n")
            settings.write("unix_socket_directories = ''\nfsync = off\njit = off\n")
        run_command("pg_ctl", "-l", "server.log", "--wait", "start")
        try:
            server.execute_sql("CREATE EXTENSION postgis")
            yield server
        finally:
            run_command("pg_ctl", "-m", "immediate", "stop")
