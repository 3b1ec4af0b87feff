"""`import rasterlib` changes nothing in the process that hosts it."""

import subprocess
import sys

PROGRAM = """
import gc, logging, os, pickle, random, signal, sys, threading, warnings

# What these libraries do when they are imported is not ours to choose.
import numba, numba.cpython.hashing, numba.extending, numpy as np, PIL.Image, PIL.ImageFile
from numpy._core.multiarray import get_handler_name

def settings(module):
    return {name: repr(value) for name, value in vars(module).items() if name.isupper()}

def state():
    return {
        "environment": dict(os.environ),
        "folder": os.getcwd(),
        "threads": threading.enumerate(),
        "signals": [signal.getsignal(number) for number in sorted(signal.valid_signals())],
        "warnings": (list(warnings.filters), warnings.showwarning),
        "logging": (logging.root.level, list(logging.root.handlers)),
        "import system": (list(sys.path), list(sys.meta_path)),
        "streams": (sys.stdout, sys.stderr),
        "hooks": (sys.excepthook, threading.excepthook, sys.gettrace(), sys.getprofile()),
        "limits": (sys.getrecursionlimit(), sys.getswitchinterval()),
        "collector": (gc.isenabled(), gc.get_threshold()),
        "generators": (random.getstate(), pickle.dumps(np.random.get_state())),
        "NumPy": (np.geterr(), np.get_printoptions(), np.getbufsize(), get_handler_name()),
        "Numba": settings(numba.config),
        "Pillow": (PIL.Image.MAX_IMAGE_PIXELS, PIL.ImageFile.LOAD_TRUNCATED_IMAGES),
    }

def note(event, arguments):  # the C library's settings, such as mallopt's, cannot be read back
    if event == "ctypes.dlsym" and arguments[0]._name is None:
        changed.append(f"the C function {arguments[1]}")

before, changed = state(), []
sys.addaudithook(note)
import rasterlib
print([*changed, *(name for name, now in state().items() if now != before[name])])
"""


def test_importing_changes_no_setting_and_starts_no_thread():
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], text=True).strip() == "[]"
