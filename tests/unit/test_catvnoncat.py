"""The published result, and the download, which is only ever tried against a loopback server."""

import hashlib
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO

import numpy as np
import pooch
import pytest

from helpers import LogisticRegression, flatten, load_cats, report
from helpers.datasets import catvnoncat as module

h5py = pytest.importorskip("h5py")


def test_the_published_costs_and_accuracies(catvnoncat):
    train, test = load_cats("catvnoncat")
    model = LogisticRegression(0.005).fit(flatten(train.images), train.labels, 2000)
    assert model.losses[[0, 100, 1900]] == pytest.approx([0.693147, 0.584508, 0.140872], abs=1e-6)
    right = [(model.predict(flatten(s.images)) == s.labels).sum() for s in (train, test)]
    assert right == [207, 35] and not model.diverged
    assert [len(train), train.labels.sum(), len(test), test.labels.sum()] == [209, 72, 50, 33]


def test_the_pixel_model_has_learned_something_but_may_not_beat_the_baseline(catvnoncat):
    result = report(*load_cats("catvnoncat"))
    assert (result.right, len(result.test), result.leaked) == (35, 50, 1)
    assert result.learned and not result.beats_baseline and "too few to tell" in str(result)
    measures = [result.balanced_accuracy, result.auc, 10 * result.p_value]
    assert measures == pytest.approx([0.70, 0.71, 0.15], abs=0.005)


def test_without_h5py_only_these_photographs_are_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "h5py", None)
    assert len(load_cats()[0]) == 180
    with pytest.raises(ValueError, match="package h5py"):
        load_cats("catvnoncat")


@pytest.fixture
def mirrors(tmp_path, monkeypatch):
    """Returns a function that sets which kinds of mirror exist, and gives the list of requests."""
    file, requests = BytesIO(), []
    with h5py.File(file, "w") as stand_in:
        for part in ("train", "test"):
            stand_in[f"{part}_set_x"] = np.full((2, 64, 64, 3), 7, np.uint8)
            stand_in[f"{part}_set_y"] = [0, 1]
    good = file.getvalue()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(404 if "gone" in self.path else 200)
            self.send_header("Content-Length", str(len(good)))
            self.end_headers()
            body = good[::-1] if "corrupt" in self.path else good
            self.wfile.write(body[:1000] if "cut" in self.path else body)

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.delenv("COURSE_DATA_DIR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(pooch, "os_cache", lambda _: tmp_path)
    checksum = hashlib.sha256(good).hexdigest()
    monkeypatch.setattr(module, "CHECKSUMS", {"train": checksum, "test": checksum})

    def use(*kinds):
        copies = [f"http://127.0.0.1:{server.server_port}/{kind}" for kind in kinds]
        monkeypatch.setattr(module, "COPIES", copies)
        return requests

    yield use
    server.shutdown()
    server.server_close()


def test_bad_mirrors_are_passed_over_and_the_files_are_kept(mirrors):
    requests = mirrors("gone", "cut", "corrupt", "good")
    train, _ = load_cats("catvnoncat")
    assert train.labels.tolist() == [0, 1] and (train.images == 7).all() and len(requests) == 8
    load_cats("catvnoncat")
    assert len(requests) == 8


@pytest.mark.parametrize("kind", ["gone", "cut", "corrupt"])
def test_a_failed_download_leaves_nothing_and_says_where_to_put_the_files(mirrors, tmp_path, kind):
    mirrors(kind)
    with pytest.raises(OSError, match="COURSE_DATA_DIR") as error:
        load_cats("catvnoncat")
    assert str(tmp_path) in str(error.value) and not list(tmp_path.iterdir())


def test_a_wrong_file_in_the_data_folder_is_named_and_kept(mirrors, tmp_path, monkeypatch):
    requests = mirrors("good")
    (tmp_path / "train_catvnoncat.h5").write_bytes(b"mine")
    monkeypatch.setenv("COURSE_DATA_DIR", str(tmp_path))
    with pytest.raises(ValueError, match="checksum is wrong"):
        load_cats("catvnoncat")
    assert (tmp_path / "train_catvnoncat.h5").read_bytes() == b"mine" and not requests
