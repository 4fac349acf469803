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

# Pretrained weights: each a Hugging Face name (optionally NAME@REVISION), an address or a path.
models:
  # A SigLIP 2 model of fixed resolution, for frames and step text.
  embeddings: google/siglip2-base-patch16-224
  # A sentence-transformers model, for segments tables.
  sentences: sentence-transformers/all-mpnet-base-v2

# Each method is a choice of parts.
methods: {}
