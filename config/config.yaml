# Every setting at its default. `snakemake` reads this file; --configfile FILE is laid over it.
# Paths are relative to the file that holds them. `make config` writes this file from src/stepalign/config.

# Where networks run. Each `auto` is settled on a project's first run and kept in results/runtime.json.
runtime:
  # auto takes a GPU if the machine that starts the project has one. Say cuda when only compute nodes do.
  device: auto
  # auto takes the quickest that the hardware has. Only the frame embeddings are ever quantised to int8.
  precision: auto

# Cross-validation, for everything that is fitted to labels.
folds:
  # Fewer are used when there are fewer labelled videos, or people.
  count: 5
  # person keeps all of someone's videos in one fold; a sheet then needs its `person` column.
  by: video
  seed: 0

# The frame embeddings of `zero_shot` and `trained`.
embeddings:
  # More gives finer boundaries, and costs time in proportion.
  frames_per_s: 2.0

# Add your own under any name. null leaves one out, as does a built-in one's not being in place.
datasets:
  example:
    # A sheet, or for the paper's data sets their folder.
    path: ../examples/sheet.csv
    layout: sheet
    # What the default target runs. The paper's data sets get the paper's tables as well.
    methods: [zero_shot]
    # A folder with Images/ and Masks/ to train the hand network on.
    hand_masks: ../examples/hands
    # For the egtea layout: score only the part of each video that the authors' start_stop_frames.csv gives.
    start_stop: false
  egtea:
    path: ../data/egtea
    layout: egtea
    methods: []
    hand_masks: null
    start_stop: false
  beoid:
    path: ../data/beoid
    layout: beoid
    methods: []
    hand_masks: null
    start_stop: false

# What the targets download_egtea and download_beoid fetch. Change an address to use a mirror.
downloads:
  # The authors' recipes and step labels. A checksum covers an archive's CSV files and recipes; null checks none.
  egtea_steps:
    address: 'https://github.com/meera1hahn/ego_centric_vision/archive/d5d3da2c3d3109e625dc1c817e6db146899096e3.zip'
    checksum: e690bd12478c78e2088410fccc3028ed24c0c795e7b24f65d4aa23ffb25637ef
  egtea_actions:
    address: 'https://www.dropbox.com/s/ksro6eqa6v59859/action_annotation.zip?dl=1'
    checksum: null
  egtea_gaze:
    address: 'https://www.dropbox.com/s/2aryvztw044w9ih/gaze_data.zip?dl=1'
    checksum: null
  egtea_hands:
    address: 'https://www.dropbox.com/s/ysi2jv8qr9xvzli/hand14k.zip?dl=1'
    checksum: null
  # A list of links, one for each video; 28 GB in all.
  egtea_videos:
    address: 'https://www.dropbox.com/s/uwwj6wb1j4rsm02/video_links.txt?dl=1'
    checksum: null
  beoid_steps:
    address: 'https://github.com/meera1hahn/ego_centric_vision/archive/d5d3da2c3d3109e625dc1c817e6db146899096e3.zip'
    checksum: e8d62a17cf0b1aca06eeb4c7f03c8f0888f9c76451ad415de96fabb6ba80db90
  beoid_actions:
    address: 'https://raw.githubusercontent.com/dimadamen/dimadamen.github.io/6a218238bbb3130fa2c76f34aa67a96937206447/BEOID/BEOID_action_annotations2016.zip'
    checksum: a4f959a1b740836a1151f6110859e4629b3ce82c8147a9c1a23939882dc91514
  # Videos and gaze; 5 GB.
  beoid_videos:
    address: 'https://data.bris.ac.uk/datasets/tar/o4hx7jnmfqt01lyzf2n4rchg6.zip'
    checksum: null

# Pretrained weights: each a Hugging Face name (optionally NAME@REVISION), an address or a path.
models:
  # A SigLIP 2 model of fixed resolution, for frames and step text.
  embeddings: google/siglip2-base-patch16-224
  # A sentence-transformers model, for segments tables.
  sentences: sentence-transformers/all-mpnet-base-v2

# Each method is a choice of parts.
methods: {}
