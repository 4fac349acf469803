"""`zero_shot` through each interface, beside the stock way on the same frames."""

import json
import shutil
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

import av
import numpy as np

from benchmarks.speed.footage import ACTION_CAMERA, EXAMPLES, GLASSES, footage
from benchmarks.speed.timing import Cost, timed
from stepalign.core.csv_files import write_table
from stepalign.core.files import cache_dir
from stepalign.core.store import open_store
from stepalign.video.probe import probe
from stepalign.workflow.home import HOME

PROGRAM = Path(sys.executable).with_name("stepalign")
RECIPE = EXAMPLES / "recipe.txt"
USUAL_S = 600

Figures = dict[str, float]


def beside(ours: Cost, stock: Cost) -> Figures:
    return {"s": ours.wall_s, "stock_s": stock.wall_s, "ratio": stock.wall_s / ours.wall_s, "peak_gb": ours.peak_gb}


@dataclass
class Bench:
    """Each public method is a row."""

    work: Path
    cores: int

    def folder(self) -> Path:
        return Path(mkdtemp(dir=self.work, prefix="run_"))

    def align(self, inputs: list[Path], out: Path, *options: object, recipe: Path = RECIPE) -> Cost:
        return timed(PROGRAM, "align", recipe, *inputs, "--out", out, "--cores", self.cores, *options)

    def fresh(self, videos: list[Path], *options: object) -> tuple[Cost, Path]:
        """A run on videos that have never been seen, with the networks already converted."""
        _ = self.first_ever
        shutil.rmtree(cache_dir() / "memos", ignore_errors=True)
        return self.align(videos, out := self.folder(), *options), out

    def stock(self, videos: list[Path], out: Path) -> Cost:
        frames = {}
        for video in videos:
            with open_store(out / f"results/embeddings/inputs/{video.stem}.h5") as store:
                frames[str(video)] = np.round(store["time_s"][:] * probe(video).fps).astype(int).tolist()
        (out / "frames.json").write_text(json.dumps(frames))
        return timed(sys.executable, Path(__file__).with_name("stock.py"), self.cores, RECIPE, out / "frames.json")

    def compare(self, videos: list[Path], *options: object) -> Figures:
        ours, out = self.fresh(videos, *options)
        return beside(ours, self.stock(videos, out))

    @cached_property
    def first_ever(self) -> Cost:
        shutil.rmtree(cache_dir() / "networks", ignore_errors=True)
        return self.align([EXAMPLES / "videos/take1.mp4"], self.folder())

    @cached_property
    def video(self) -> Path:
        return footage(GLASSES, USUAL_S, self.work)

    @cached_property
    def usual(self) -> tuple[Cost, Path]:
        return self.fresh([self.video])

    def conversion(self) -> Figures:
        """The first run on a machine, on a 25 s video, which converts the networks."""
        return {"s": self.first_ever.wall_s, "peak_gb": self.first_ever.peak_gb}

    def default(self) -> Figures:
        return beside(self.usual[0], self.stock([self.video], self.usual[1]))

    def one_a_second(self) -> Figures:
        (config := self.folder() / "config.yaml").write_text("embeddings: {frames_per_s: 1}")
        return self.compare([self.video], "--config", config)

    def edited_recipe(self) -> Figures:
        first, out = self.usual
        store = next(out.glob("results/embeddings/inputs/*.h5"))
        written = store.stat().st_mtime_ns
        (recipe := self.folder() / RECIPE.name).write_text(RECIPE.read_text().replace("Whisk", "Beat"))
        again = self.align([self.video], out, recipe=recipe)
        assert store.stat().st_mtime_ns == written, "the video was decoded again"
        return {"s": again.wall_s, "first_s": first.wall_s, "ratio": first.wall_s / again.wall_s}

    def interfaces(self) -> Figures:
        """One minute of video through the command, the Python API and Snakemake."""
        video, project = footage(GLASSES, 60, self.work), self.folder()
        command, _ = self.fresh([video])
        call = "import sys, stepalign; stepalign.align(*sys.argv[1:4], cores=int(sys.argv[4]))"
        api = timed(sys.executable, "-c", call, RECIPE, video, self.folder(), self.cores)
        write_table(project / "sheet.csv", ["video", "recipe"], [[video, RECIPE]])
        (project / "config.yaml").write_text("datasets: {mine: {path: sheet.csv}}")
        options = ["-s", HOME / "Snakefile", "-d", project, "--configfile", project / "config.yaml", "--quiet", "all"]
        workflow = timed(PROGRAM.with_name("snakemake"), *options, "--cores", self.cores)
        return {"command_s": command.wall_s, "api_s": api.wall_s, "snakemake_s": workflow.wall_s}

    def action_camera(self) -> Figures:
        return self.compare([footage(ACTION_CAMERA, 120, self.work)])

    def short_clips(self) -> Figures:
        clip, folder = footage(GLASSES, 5, self.work), self.folder()
        return self.compare([Path(shutil.copy(clip, folder / f"clip{number}.mp4")) for number in range(20)])

    def segments(self) -> Figures:
        """Twenty tables of 200 actions."""
        rng, folder = np.random.default_rng(0), self.folder()
        verbs, things = ["take", "cut", "mix", "put", "wash"], ["cucumber", "bowl", "corn", "lettuce", "whisk", "knife"]
        for number in range(20):
            rows = [[3 * at, 3 * at + 2, rng.choice(verbs), "|".join(rng.choice(things, 2))] for at in range(200)]
            write_table(folder / f"table{number}.csv", ["start_s", "end_s", "verb", "objects"], rows)
        tables = sorted(folder.glob("*.csv"))
        self.align(tables[:1], self.folder())  # converts the sentence model
        return {"s": self.align(tables, self.folder()).wall_s}

    def nothing_to_do(self) -> Figures:
        """With 150 videos, of one frame each so that the first run is short."""
        folder, out = self.folder(), self.folder()
        videos = [folder / f"video{number}.mp4" for number in range(150)]
        with av.open(str(self.video)) as source, av.open(str(videos[0]), "w") as clip:
            packet = next(source.demux(video=0))
            packet.stream = clip.add_stream_from_template(source.streams.video[0])
            clip.mux(packet)
        for video in videos[1:]:
            shutil.copy(videos[0], video)
        first = self.align(videos, out)
        return {"first_s": first.wall_s, "s": self.align(videos, out).wall_s, "help_s": timed(PROGRAM, "--help").wall_s}

    def ten_times(self) -> Figures:
        usual, (long, _) = self.usual[0], self.fresh([footage(GLASSES, 10 * USUAL_S, self.work)])
        return {
            "s": long.wall_s,
            "ratio": long.wall_s / usual.wall_s,
            "peak_gb": long.peak_gb,
            "usual_gb": usual.peak_gb,
        }
