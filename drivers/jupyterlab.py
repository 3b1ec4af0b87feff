"""Start `rasterlib lab` as a learner does, with Jupyter settings that belong to the test."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from drivers.chromium import opened

NOTEBOOK = "jupyterapp.shell.currentWidget"
COMMAND = [sys.executable, "-c", "import sys, rasterlib.cli; sys.exit(rasterlib.cli.main())"]
FOLDERS = ("SETTINGS", "user-settings"), ("WORKSPACES", "workspaces")


class Lab(NamedTuple):
    process: subprocess.Popen
    log: Path

    def wait_for(self, pattern, seconds=240):
        """The first match in what the command has printed."""
        deadline = time.monotonic() + seconds
        while not (found := re.search(pattern, self.log.read_text())):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.1)
        return found[1] if found.groups() else found[0]

    @property
    def address(self):
        return self.wait_for(r"JupyterLab is at (\S+)\n")


@contextmanager
def running_lab(home, *arguments, config=None, **environment):
    settings = home / "jupyter"
    settings.mkdir(exist_ok=True)
    (settings / "jupyter_config.json").write_text(json.dumps(config or {}))
    places = {"JUPYTER_CONFIG_DIR": str(settings), "JUPYTER_RUNTIME_DIR": str(settings / "run")}
    places |= {f"JUPYTERLAB_{name}_DIR": str(settings / "lab" / folder) for name, folder in FOLDERS}
    log = home / "lab.log"
    with log.open("w") as stream:
        process = subprocess.Popen(
            [*COMMAND, "lab", "--port", "0", *arguments], cwd=home, stdin=subprocess.DEVNULL,
            stdout=stream, stderr=subprocess.STDOUT, env=os.environ | places | environment,
        )  # fmt: skip
    try:
        yield Lab(process, log)
    finally:
        process.terminate()
        process.wait(60)


def browser_lab(home):
    """A running Lab whose page a script can drive."""
    # Lab keeps only the cells that are in view in the page, unless it is told otherwise.
    tracker = home / "jupyter/lab/user-settings/@jupyterlab/notebook-extension"
    tracker.mkdir(parents=True)
    (tracker / "tracker.jupyterlab-settings").write_text(json.dumps({"windowingMode": "none"}))
    config = {"LabApp": {"expose_app_in_browser": True}}
    return running_lab(home, "--no-browser", config=config, RASTERLIB_FIGURES="")


def notebook_address(lab, name):
    return re.sub(r"[^/]+\.ipynb\?", f"{name}?reset&", lab.address)


def command(page, name):
    page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)


@contextmanager
def run_through(browser, address, name):
    """The page at an address, once the notebook that it should open has run to its end."""
    with opened(browser, address, f"lab-{Path(name).stem}") as page:
        page.wait_for_function(
            f"name => window.jupyterapp && {NOTEBOOK}?.context?.path === name && {NOTEBOOK}"
            ".sessionContext.session?.kernel?.connectionStatus === 'connected'",
            arg=name,
        )
        command(page, "notebook:run-all-cells")
        assert "Traceback" not in page.locator(".jp-Notebook:visible").inner_text()
        yield page
        assert not [fault for fault in page.faults if "outside" in fault]
