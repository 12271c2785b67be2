"""Two workers behind their own sshd on loopback, each with its own home, give what one machine does."""

import contextlib
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

root, here = Path(sys.argv[1]), Path.cwd()


def run(*command, status=0):
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == status, result
    return result.stdout + result.stderr


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


class Worker:
    def __init__(self, name):
        self.home = here / name
        self.home.mkdir()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        variables = {"HOME": str(self.home), "PATH": os.environ["PATH"]}
        exports = shlex.join(f"{key}={value}" for key, value in variables.items())
        (self.home / "login").write_text(f'export {exports}; cd; eval "$SSH_ORIGINAL_COMMAND"\n')
        (self.home / "config").write_text(
            f'ListenAddress 127.0.0.1:{self.port}\nHostKey "{here}/key"\n'
            f'AuthorizedKeysFile "{here}/key.pub"\n'
            f"PasswordAuthentication no\nKbdInteractiveAuthentication no\nStrictModes no\nPidFile none\n"
            f'SetEnv "HOME={self.home}"\n'  # A kill must not catch the user's own start-up files at work.
            f"KexAlgorithms curve25519-sha256\nForceCommand bash {shlex.quote(str(self.home))}/login\n"
        )
        with Path("ssh_config").open("a") as config:
            config.write(
                f'Host {name}\nHostName 127.0.0.1\nPort {self.port}\nIdentityFile "{here}/key"\n'
                "BatchMode yes\n"
                f'IdentitiesOnly yes\nIdentityAgent none\nUserKnownHostsFile "{here}/known"\nLogLevel error\n'
            )
        with Path("known").open("a") as known:
            known.write(f"[127.0.0.1]:{self.port} {Path('key.pub').read_text()}")
        self.start()

    def start(self):
        log = self.home / "log"
        log.write_text("")
        self.server = subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", self.home / "config", "-E", log])
        wait_until(lambda: "Server listening" in log.read_text() or self.server.poll() is not None)
        assert self.server.poll() is None, log.read_text()

    def kill(self):
        family = [self.server.pid] if self.server.poll() is None else []
        for process in family:
            with contextlib.suppress(OSError):
                os.kill(process, signal.SIGSTOP)
                family += map(int, Path(f"/proc/{process}/task/{process}/children").read_text().split())
        for process in family:
            with contextlib.suppress(OSError):
                os.kill(process, signal.SIGKILL)
        self.server.wait()


def check_batch(spread, first, second):
    Path("my models").mkdir()
    model = run(sys.executable, root / "corpus/generate.py", "encoder", "--sequence", "777")
    for size in range(8, 20):
        Path(f"my models/{size}.mlir").write_text(model.replace("777", str(size)))
    shutil.copy(root / "tests/lit/tune/Inputs/format-1.json", "p.json")
    batch = ["batch", "my models", "--profile", "p.json", "-o"]
    run("packsat", *batch, "alone", "--db", "alone.db")

    command = [*spread, "--send", "my models", "--send", "p.json", *batch, "many"]

    def outputs():
        return len(list(first.home.glob(".cache/*/*/many/*.mlir")))

    def interrupt(*victims):
        before = outputs()
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as job:
            wait_until(lambda: job.poll() is not None or outputs() > before)
            for victim in victims:
                victim.kill()
            return job.communicate()[1], job.wait()

    messages, status = interrupt(first, second)
    assert status == 1 and "did not finish" in messages, messages
    # A kill leaves such drafts only now and then.
    (folder,) = second.home.glob(".cache/*/*/many")
    (folder / ".draft-0123456789abcdef").touch()
    (folder / "summary.csv.4321-0.tmp").touch()
    first.start()
    second.start()
    messages, status = interrupt(first)
    assert status == 0 and "0 optimized, 12 unchanged" in messages, messages
    run("diff", "-r", "alone", "many")
    graphs = [run("sqlite3", name, "SELECT hash FROM graphs ORDER BY 1") for name in ("alone.db", "all.db")]
    assert graphs[0] == graphs[1] and len(graphs[0].split()) == 12


run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
if os.geteuid() == 0:
    Path("/run/sshd").mkdir(exist_ok=True)  # Where sshd drops root's privileges.
os.environ["PARALLEL_HOME"] = str(here)
with contextlib.ExitStack() as servers:
    workers = []
    for name in "first", "second":
        workers.append(Worker(name))
        servers.callback(workers[-1].kill)
    spread = [root / "packaging/packsat-spread", "--db", "all.db"]
    spread += ["-S", "ssh -F ssh_config first,ssh -F ssh_config second"]
    check_batch(spread, *workers)

    # The first worker is still down.
    assert run(*spread, "tune", "--samples", "2").count("Timed 1 kernels") == 2
    assert "Timed 0 kernels; 2 were known" in run("packsat", "tune", "--samples", "2", "--db", "all.db")
    workers[0].start()
    assert run(*spread, "diff", "--random", "4", "--no-greedy").count(": 2 agree") == 2
    assert not any(here.glob(".packsat-spread-*"))
