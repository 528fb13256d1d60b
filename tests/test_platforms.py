"""What libraries and other systems do by default, and Sayward must not."""

import os
import socket
import subprocess
import sys

from sayward.live.port import claim_port


def python(*arguments, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=inherited | environment, capture_output=True, check=True, timeout=120).stdout


def test_onnx_runtime_is_told_not_to_report_before_it_is_imported():
    script = "import os, sys, sayward; print('onnxruntime' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY'])"
    assert python("-c", script).split() == [b"False", b"1"]


def test_small_messages_are_sent_at_once():
    with claim_port(0) as port, socket.create_connection(port.getsockname()), port.accept()[0] as accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_letters_that_the_output_lacks_are_replaced(tmp_path):
    (page := tmp_path / "form.html").write_text("<meta charset=utf-8><label>Łódź <input></label>", encoding="utf-8")
    assert "?ód?" in python("-m", "sayward", "fields", page, PYTHONIOENCODING="cp1252").decode("cp1252")
