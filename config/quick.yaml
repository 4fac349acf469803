# A cheap pass over the paper's tables: snakemake --cores N --configfile config/quick.yaml
# It checks a set-up and shows the tables' shape. Its figures are no reproduction.
# Run it before the full pass: in one folder, each replaces the other's results.

folds:
  count: 2
stores:
  max_frames_per_s: 6 # a quarter of EGTEA's frames
appearance:
  side: 112
crops:
  size: 112
hand_network:
  max_steps: 1000
bilstm:
  epochs: 3
  learning_rate: 0.001
  min_frames: 3 # about as long as 10 frames at the full rate
daps:
  epochs: 10
  window_clips: 16
  stride_clips: 2
  bins: 16
objects:
  max_epochs: 2
bojanowski:
  interval_s: 2
  iterations: 50
  ridges: [0.01]
embeddings:
  frames_per_s: 0.5
models:
  objects: timm/resnet18.a1_in1k
tables:
  # These need stores that no other row uses: dense trajectories, and VGG16 on whole frames.
  leave_out: [idt, bojanowski_idt, frame, c3d_hands_frame]
