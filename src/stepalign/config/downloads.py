"""Where the paper's data sets are fetched from."""

from stepalign.config.section import Section

AUTHORS = "https://github.com/meera1hahn/ego_centric_vision/archive/d5d3da2c3d3109e625dc1c817e6db146899096e3.zip"
BEOID_PAGE = "https://raw.githubusercontent.com/dimadamen/dimadamen.github.io/6a218238bbb3130fa2c76f34aa67a96937206447"


class Source(Section):
    address: str
    checksum: str | None = None


class Downloads(Section):
    egtea_steps: Source = Source(
        address=AUTHORS, checksum="e690bd12478c78e2088410fccc3028ed24c0c795e7b24f65d4aa23ffb25637ef"
    )
    """The authors' recipes and step labels. A checksum covers an archive's CSV files and recipes; null checks none."""
    egtea_actions: Source = Source(address="https://www.dropbox.com/s/ksro6eqa6v59859/action_annotation.zip?dl=1")
    egtea_gaze: Source = Source(address="https://www.dropbox.com/s/2aryvztw044w9ih/gaze_data.zip?dl=1")
    egtea_hands: Source = Source(address="https://www.dropbox.com/s/ysi2jv8qr9xvzli/hand14k.zip?dl=1")
    egtea_videos: Source = Source(address="https://www.dropbox.com/s/uwwj6wb1j4rsm02/video_links.txt?dl=1")
    """A list of links, one for each video; 28 GB in all."""
    beoid_steps: Source = Source(
        address=AUTHORS, checksum="e8d62a17cf0b1aca06eeb4c7f03c8f0888f9c76451ad415de96fabb6ba80db90"
    )
    beoid_actions: Source = Source(
        address=f"{BEOID_PAGE}/BEOID/BEOID_action_annotations2016.zip",
        checksum="a4f959a1b740836a1151f6110859e4629b3ce82c8147a9c1a23939882dc91514",
    )
    beoid_videos: Source = Source(address="https://data.bris.ac.uk/datasets/tar/o4hx7jnmfqt01lyzf2n4rchg6.zip")
    """Videos and gaze; 5 GB."""


class Settings(Section):
    downloads: Downloads = Downloads()
    """What the targets download_egtea and download_beoid fetch. Change an address to use a mirror."""
