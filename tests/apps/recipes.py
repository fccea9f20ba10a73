#!/usr/bin/env python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs the commands of docs/recipes.md, and looks at what they make."""

import re
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
WIDTH, HEIGHT, FRAMES = 512, 320, 4
SIZE = f"width={WIDTH},height={HEIGHT}"

Test = Callable[..., None]

# Left, top, right and bottom in docs/elements/before.jpg.
Box = tuple[int, int, int, int]
FACE: Box = (190, 90, 260, 160)
ROCKET: Box = (370, 60, 450, 220)

RECIPES: dict[str, str] = dict(
    re.findall(
        r"^## ([^\n]+)\n(?:(?!^## ).)*?^```sh\n(.*?)^```",
        (DOCS / "recipes.md").read_text(),
        re.MULTILINE | re.DOTALL,
    )
)

# With an unlinked audio pad, decodebin now and then loses the end of the stream.
DECODE = "decodebin caps=video/x-raw expose-all-streams=false"

# What stands in for the devices.
CAMERA = f"videotestsrc num-buffers={FRAMES}"
SCREEN = "videoconvert ! matroskamux ! filesink location=output.mkv"


def needs(*elements: str) -> Callable[[Test], Test]:
    exists = ["gst-inspect-1.0", "--exists"]
    missing = [e for e in elements if subprocess.run([*exists, e]).returncode]
    return unittest.skipIf(missing, f"not installed: {missing}")


def detail(frame: bytes, box: Box) -> float:
    """The mean step between neighbouring pixels."""
    left, top, right, bottom = box
    at = [y * WIDTH + x for y in range(top, bottom) for x in range(left, right)]
    return sum(abs(frame[i + 1] - frame[i]) for i in at) / len(at)


class Recipes(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def shell(self, command: str) -> None:
        command = "exec " + command  # so that the timeout ends the program itself
        subprocess.run(command, shell=True, cwd=self.folder, check=True, timeout=120)

    def read(self, file: str, elements: str) -> bytes:
        self.shell(
            f"gst-launch-1.0 -q filesrc location={file} ! {elements} "
            "! filesink location=raw"
        )
        return (self.folder / "raw").read_bytes()

    def frames(self, file: str) -> list[bytes]:
        """The green of every frame, at the photo's size."""
        rgb = f"video/x-raw,format=RGB,{SIZE}"
        data = self.read(file, f"{DECODE} ! videoconvert ! videoscale ! {rgb}")[1::3]
        size = WIDTH * HEIGHT
        self.assertEqual(len(data), FRAMES * size)
        return [data[i : i + size] for i in range(0, len(data), size)]

    def make_input(self) -> bytes:
        (self.folder / "photo.jpg").symlink_to(DOCS / "elements/before.jpg")
        photo = self.read("photo.jpg", "jpegdec ! videoconvert ! video/x-raw,format=I420")
        (self.folder / "raw").write_bytes(photo * FRAMES)
        self.shell(
            "gst-launch-1.0 -q filesrc location=raw "
            f"! rawvideoparse width={WIDTH} height={HEIGHT} ! jpegenc "
            "! qtmux name=mux ! filesink location=input.mp4 "
            "audiotestsrc num-buffers=7 ! lamemp3enc ! mpegaudioparse ! mux."
        )
        return self.frames("input.mp4")[0]

    def assert_hidden(self, hidden: Box, kept: Box, before: bytes) -> None:
        for frame in self.frames("output.mkv"):
            self.assertLess(detail(frame, hidden), 0.4 * detail(before, hidden))
            self.assertGreater(detail(frame, kept), 0.9 * detail(before, kept))

    def run_without_devices(self, title: str, camera: str) -> None:
        command = re.sub(r"v4l2src \S+", camera, RECIPES[title])
        self.shell(re.sub(r"glimagesink|v4l2sink \S+", SCREEN, command))
        self.assertGreater(len(set(self.frames("output.mkv")[-1])), 16)

    def test_every_recipe_is_tested(self) -> None:
        for title in RECIPES:
            self.assertTrue(hasattr(self, "test_" + re.sub(r"\W+", "_", title.lower())))

    def test_webcam(self) -> None:
        self.run_without_devices("Webcam", CAMERA)

    def test_mjpeg_webcam(self) -> None:
        self.run_without_devices("MJPEG webcam", CAMERA + " ! jpegenc")

    def test_virtual_camera(self) -> None:
        self.run_without_devices("Virtual camera", CAMERA)

    def test_file_to_file_with_the_audio_kept(self) -> None:
        before = self.make_input()
        self.shell(RECIPES["File to file, with the audio kept"])
        self.assert_hidden(ROCKET, FACE, before)
        audio = self.read("input.mp4", "qtdemux ! audio/mpeg")
        self.assertTrue(audio)
        self.assertEqual(self.read("output.mkv", "matroskademux ! audio/mpeg"), audio)

    @needs("alphacombine")
    def test_background_blur_from_a_live_mask(self) -> None:
        before = self.make_input()
        self.shell(
            f"gst-launch-1.0 -q videotestsrc pattern=white num-buffers={FRAMES} "
            f"! video/x-raw,width=300,height={HEIGHT},framerate=25/1 "
            f"! videobox right={300 - WIDTH} ! video/x-raw,format=I420 "
            "! matroskamux ! filesink location=mask.mkv"
        )
        self.shell(RECIPES["Background blur from a live mask"])
        self.assert_hidden(ROCKET, FACE, before)

    @needs("facedetect")
    def test_face_redaction(self) -> None:
        before = self.make_input()
        self.shell(RECIPES["Face redaction"])
        self.assert_hidden(FACE, ROCKET, before)


if __name__ == "__main__":
    unittest.main()
