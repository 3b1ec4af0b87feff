import http.client
import json
import re
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from drivers.jupyterlab import running_lab
from rasterlib.cli import main
from rasterlib.course.source import chapter_paths, notebook_paths

# Each of these would open the server up. The address is wrong, yet still within this machine.
CARELESS = {"ip": "127.0.0.2", "token": "", "allow_remote_access": True, "allow_origin": "*"}
CONFIG = {
    "ServerApp": CARELESS | {"open_browser": False, "default_url": "/tree"},
    "NotebookApp": CARELESS,
    "LabApp": CARELESS,
    "IdentityProvider": {"token": ""},
    "PasswordIdentityProvider": {"token": ""},
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    browser = home / "browser.py"  # it notes where it was sent
    browser.write_text(
        "import sys, urllib.request\nprint(urllib.request.urlopen(sys.argv[1]).read())"
    )
    with running_lab(home, config=CONFIG, BROWSER=f"{sys.executable} {browser} %s") as lab:
        yield lab


def get(lab, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", urlsplit(lab.address).port, timeout=60)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_it_serves_the_course_only_to_whoever_has_the_token(lab):
    query = urlsplit(lab.address).query
    assert re.fullmatch("token=[0-9a-f]{48}", query)
    assert get(lab, "/api/contents")[0].status == 403
    assert get(lab, f"/api/contents?{query}", Host="elsewhere.invalid")[0].status == 403
    assert get(lab, "/api")[0].getheader("Access-Control-Allow-Origin") is None
    _, body = get(lab, f"/api/contents?{query}")
    served = sorted(entry["name"] for entry in json.loads(body)["content"])
    assert served == [*(path.name for path in notebook_paths()), "my-renderer"]
    assert (lab.log.parent / "my-course" / served[0]).is_file()


def test_it_listens_on_loopback_alone(lab):
    port = urlsplit(lab.address).port
    get(lab, "/api")
    sockets = psutil.Process(lab.process.pid).net_connections()
    assert [tuple(s.laddr) for s in sockets if s.status == "LISTEN"] == [("127.0.0.1", port)]


def test_it_sends_the_browser_to_the_first_chapter(lab):
    assert lab.wait_for(r'href="(http\S+)"') == lab.address
    assert urlsplit(lab.address).path == f"/lab/tree/{min(chapter_paths().values()).name}"


def test_it_compiles_the_kernels_and_says_so(lab):
    assert lab.wait_for("kernels are ready")


def test_a_bad_port_is_named_before_anything_is_written(tmp_path, capsys):
    assert main(["lab", str(tmp_path / "course"), "--port", "70000"]) == 1
    assert "--port" in capsys.readouterr().err
    assert not (tmp_path / "course").exists()
